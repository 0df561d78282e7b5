from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.bots.master.habits import WEIGHTS
from games.lab.batch import work_through
from games.lab.habit_training import Choices, choices_in, learn_habits
from games.management.lab_command import LabCommand
from games.management.record_files import record_in


class Command(LabCommand):
    help = "Learns from match records where children like to walk, for the maps of Master and the coach."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--out", type=Path, default=Path("judge"), metavar="FOLDER", help="default: judge")
        super().add_arguments(parser)

    def handle(self, *args: Any, files: list[Path], seed: int, out: Path, workers: int, **options: Any) -> None:
        out.mkdir(parents=True, exist_ok=True)
        parts = list(work_through(_choices_of, sorted(files), workers=workers, label="reading", unit="record"))
        if not (count := sum(len(part.taken) for part in parts)):
            raise CommandError("These records hold no whole turn to learn from.")
        for number, (habits, surprise) in enumerate(learn_habits(parts, seed), 1):
            habits.save(out / WEIGHTS.name)
            self.stdout.write(f"Pass {number} over {count:,} walks: the mean surprise was {surprise:.3f} nats.")
        self.stdout.write(f"The weights are in {out / WEIGHTS.name}.")


def _choices_of(path: Path) -> Choices:
    with record_in(path) as record:
        return choices_in(record)
