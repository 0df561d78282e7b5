from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games.bots.judge.network import KNOWING_WEIGHTS
from games.lab.training import KNOWING, train
from games.management.lab_command import LabCommand, whole_number


class Command(LabCommand):
    help = "Trains the judge of Master and the coach from self-play in the fog. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--rounds", type=whole_number(1), default=110, help="of playing and learning; default: 110")
        add("--matches", type=whole_number(1), default=400, help="on each of a round's four fields; default: 400")
        add("--out", type=Path, default=Path("judge"), metavar="FOLDER", help="default: judge")
        super().add_arguments(parser)

    def handle(self, *args: Any, seed: int, rounds: int, matches: int, out: Path, workers: int, **options: Any) -> None:
        out.mkdir(parents=True, exist_ok=True)
        positions, path = 0, out / KNOWING_WEIGHTS.name
        for number, (network, more) in enumerate(
            train(KNOWING, seed=seed, rounds=rounds, matches=matches, workers=workers), 1
        ):
            network.save(path)
            positions += more
            self.stdout.write(f"Round {number}: it has learnt from {positions:,} positions.")
        self.stdout.write(f"The weights are in {path}.")
