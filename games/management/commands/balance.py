from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.bots import player_class
from games.engine import SIZES
from games.lab.balance import BONUS_SIZE, BonusFigures, Lab, SizeFigures
from games.lab.report import write_report
from games.management.lab_command import LabCommand, add_rules_argument, load_plots, whole_number


class Command(LabCommand):
    help = "Measures the game in simulated matches, and writes a report with plots. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--player", default="normal", help="who plays both sides, named as for arena; default: normal")
        add("--matches", type=whole_number(1), default=1000, help="for each size and head start; default: 1000")
        add("--sizes", nargs="*", choices=SIZES, default=list(SIZES), help="default: all")
        add("--head-starts", nargs="+", type=whole_number(0), default=[None], metavar="N", help="default: the size's")
        add("--bonus-matches", type=whole_number(4, even=True), default=400, help="for each trial; default: 400")
        add("--bonuses", nargs="*", metavar="BONUS", help="default: all that are on offer")
        add("--costs", nargs="+", type=_cost, default=[], metavar="BONUS=N", help="in place of the set's costs")
        add("--less-luck", action="store_true", help="takes each match's luck, by the judge, off its result")
        add("--out", type=Path, default=Path("balance-report"), metavar="FOLDER", help="default: balance-report")
        add_rules_argument(parser)
        super().add_arguments(parser)

    def handle(self, *args: Any, player: str, out: Path, **options: Any) -> None:
        plots = load_plots()
        offer = options["rules"](BONUS_SIZE).costs
        tried = list(offer) if options["bonuses"] is None else options["bonuses"]
        for bonus in (*tried, *dict(options["costs"])):
            if bonus not in offer:
                raise CommandError(f"{bonus!r} is not on offer. The bonuses are {', '.join(offer)}.")
        if not options["sizes"] and not tried:
            raise CommandError("--sizes and --bonuses are both empty, so there is nothing to measure.")
        player_class(player)
        out.mkdir(parents=True, exist_ok=True)
        lab = Lab(
            player, options["seed"], options["workers"], dict(options["costs"]), options["less_luck"], options["rules"]
        )
        rules = lab.rules(BONUS_SIZE)
        costs = ", ".join(f"{rules.bonuses[bonus].name} {cost}" for bonus, cost in rules.costs.items())
        intro = f"Simulated matches of `{player}` against itself, from seed {lab.first_seed}, with 95% intervals."
        intro += f" Costs: {costs}."
        intro += " Each match's luck is taken off its result." if lab.less_luck else ""
        sizes: list[SizeFigures] = []
        bonuses: list[BonusFigures] = []
        try:
            for size in options["sizes"]:
                sizes.extend(lab.measure_size(size, points, options["matches"]) for points in options["head_starts"])
            bonuses.extend(lab.measure_bonus(bonus, options["bonus_matches"]) for bonus in tried)
        finally:
            # Write the report after Ctrl-C too, from the batches that were finished.
            if sizes or bonuses:
                self.stdout.write(write_report(out, intro, rules, sizes, bonuses))
                plots.draw_plots(out, sizes, bonuses)
                self.stdout.write(f"The report and its plots are in {out}.")


def _cost(text: str) -> tuple[str, int]:
    bonus, _, cost = text.partition("=")
    if not cost.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not like rescue=2.")
    return bonus, int(cost)
