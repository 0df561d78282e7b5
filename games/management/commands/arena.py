import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games.bots import player_class
from games.bots.roster import BUILT_IN
from games.engine import SIDES, SIZES, Side, other
from games.lab.batch import play_all
from games.lab.match import Fixture, Result
from games.lab.stats import rate
from games.management.lab_command import LabCommand, add_rules_argument, whole_number


class Command(LabCommand):
    help = "Plays two computer players against each other, on the same fields and dice with the sides swapped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("first", help=f"{', '.join(BUILT_IN)}, file.py:Class or package.module:Class")
        parser.add_argument("second", help="the same")
        parser.add_argument("--matches", type=whole_number(2, even=True), default=100, help="default: 100")
        parser.add_argument("--size", choices=SIZES, default="standard")
        parser.add_argument("--save", type=Path, metavar="FOLDER", help="writes each match's record there")
        add_rules_argument(parser)
        super().add_arguments(parser)

    def handle(self, *args: Any, first: str, second: str, size: str, save: Path | None, **options: Any) -> None:
        for name in (first, second):
            player_class(name)
        if save:
            save.mkdir(parents=True, exist_ok=True)
        seeds = range(options["seed"], options["seed"] + options["matches"] // 2)
        fixtures = [
            Fixture(red, blue, size, seed, options["rules"](size), keep_record=bool(save))
            for seed in seeds
            for red, blue in ((first, second), (second, first))
        ]
        results: list[Result] = []
        try:
            for result in play_all(fixtures, workers=options["workers"], label=f"{first} v {second}"):
                if save:
                    name = f"{size}-{result.fixture.seed}-first-{'blue' if len(results) % 2 else 'red'}.json"
                    (save / name).write_text(json.dumps(result.record) + "\n", encoding="utf-8")
                results.append(result)
        finally:
            # Print the summary after Ctrl-C or a player's crash too, because the matches so far may have taken long.
            if results:
                self.stdout.write(_summary(first, second, results))


def _summary(first: str, second: str, results: list[Result]) -> str:
    """`first` is red in every other match, beginning with the first."""
    seats: list[Side] = [SIDES[number % 2] for number in range(len(results))]
    draws = sum(result.winner is None for result in results)
    turns = sum(result.turns for result in results) / len(results)
    lines = [f"{len(results)} matches, {turns:.1f} turns on average, {draws} drawn. Wins, with 95% intervals:"]
    for name, sides in ((first, seats), (second, list(map(other, seats)))):
        played = list(zip(results, sides, strict=True))
        wins = sum(result.winner == side for result, side in played)
        seconds = sum(result.seconds[side] for result, side in played)
        own_turns = max(1, sum(result.counts[side]["turns"] for result, side in played))
        lines.append(f"  {name}: {wins}, {rate(wins, len(results)).as_rate()}; {seconds / own_turns:.3f} s a turn")
    return "\n".join(lines)
