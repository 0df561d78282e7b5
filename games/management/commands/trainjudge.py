from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games.bots import player_class
from games.engine.defaults import default_rules
from games.lab.batch import work_through
from games.lab.match import Fixture
from games.lab.self_play import Experience
from games.lab.training import FIRST, train
from games.lab.trial import play_trial, race_trial, trial_of
from games.management.lab_command import LabCommand, load_plots, whole_number


class Command(LabCommand):
    help = "Trains the judge of positions from self-play, and tries it on other fields. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--rounds", type=whole_number(1), default=60, help="of playing and learning; default: 60")
        add("--matches", type=whole_number(1), default=400, help="on each of a round's four fields; default: 400")
        add("--trial-matches", type=whole_number(1), default=1400, help="to try it on; default: 1400")
        add("--trial-player", default="expert", help="who plays those, named as for arena; default: expert")
        add("--out", type=Path, default=Path("judge"), metavar="FOLDER", help="default: judge")
        super().add_arguments(parser)

    def handle(self, *args: Any, seed: int, out: Path, workers: int, trial_player: str, **options: Any) -> None:
        plots = load_plots()
        player_class(trial_player)
        out.mkdir(parents=True, exist_ok=True)
        positions = 0
        for network, more in train(
            FIRST, seed=seed, rounds=options["rounds"], matches=options["matches"], workers=workers
        ):
            network.save(out / "weights.npz")
            positions += more
        seeds, rules = range(seed, seed + options["trial_matches"]), default_rules("standard")
        fixtures = [Fixture(trial_player, trial_player, "standard", number, rules) for number in seeds]
        unseen = Experience.joined(work_through(play_trial, fixtures, workers=workers, label="trial", unit="match"))
        trials = {
            "the judge": trial_of(network.chances(unseen.rows), unseen.scores),
            "counting the race": race_trial(unseen),
        }
        plots.draw_judge(out / "judge.png", trials)
        self.stdout.write(f"It learnt from {positions:,} positions, and was tried on {len(unseen.rows):,}.")
        for name, trial in trials.items():
            figures = f"Brier score {trial.brier:.4f}, favourite won {trial.right:.1%}"
            self.stdout.write(f"  {name}: {figures}, widest gap in a tenth {100 * trial.widest_gap:.1f} points")
        self.stdout.write(f"The weights and the plot are in {out}.")
