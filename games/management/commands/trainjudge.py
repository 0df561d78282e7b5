from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games.bots.lab.batch import work_through
from games.bots.lab.self_play import Experience, Series, Wavering, play_series
from games.bots.lab.training import race_trial, train, trial_of
from games.management.lab_command import LabCommand, load_plots, whole_number

# A trial's fields are played only a few times each, so that its figures do not hang on a few fields.
TRIAL_MATCHES_A_FIELD = 8


class Command(LabCommand):
    help = "Trains the judge of positions from self-play, and tries it on other fields. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--fields", type=whole_number(1), default=240, help="to learn on; default: 240")
        add("--matches", type=whole_number(1), default=25, help="on each of them; default: 25")
        add("--trial-fields", type=whole_number(1), default=160, help="to try it on; default: 160")
        add("--passes", type=whole_number(1), default=16, help="through all the positions; default: 16")
        add("--out", type=Path, default=Path("judge"), metavar="FOLDER", help="default: judge")
        super().add_arguments(parser)

    def handle(self, *args: Any, seed: int, fields: int, out: Path, workers: int, **options: Any) -> None:
        def play(label: str, player: str, seeds: range, matches: int) -> Experience:
            series = [Series(player, number, matches) for number in seeds]
            return Experience.joined(work_through(play_series, series, workers=workers, label=label, unit="field"))

        plots = load_plots()
        out.mkdir(parents=True, exist_ok=True)
        lessons = play("self-play", f"{Wavering.__module__}:Wavering", range(seed, seed + fields), options["matches"])
        network = train(lessons, seed=seed, passes=options["passes"])
        network.save(out / "weights.npz")
        new_fields = range(seed + fields, seed + fields + options["trial_fields"])
        unseen = play("trial", "normal", new_fields, TRIAL_MATCHES_A_FIELD)
        trials = {
            "the judge": trial_of(network.chances(unseen.rows), unseen.scores),
            "counting the race": race_trial(lessons, unseen),
        }
        plots.draw_judge(out / "judge.png", trials)
        self.stdout.write(f"It learnt from {len(lessons.rows):,} positions, and was tried on {len(unseen.rows):,}.")
        for name, trial in trials.items():
            figures = f"Brier score {trial.brier:.4f}, favourite won {trial.right:.1%}"
            self.stdout.write(f"  {name}: {figures}, widest gap in a tenth {100 * trial.widest_gap:.1f} points")
        self.stdout.write(f"The weights and the plot are in {out}.")
