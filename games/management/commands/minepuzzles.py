import json
from collections import Counter, defaultdict
from dataclasses import asdict
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.learn.puzzles.mining import puzzles_in
from games.learn.puzzles.puzzle import Puzzle
from games.management.lab_command import whole_number
from games.management.record_files import record_in


class Command(BaseCommand):
    help = "Finds puzzles in match records, such as those that arena --save writes. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--most", type=whole_number(1), default=18, help="of each kind and grade; default: 18")
        parser.add_argument("--out", type=Path, default=Path("puzzles.jsonl"), help="default: puzzles.jsonl")

    def handle(self, *args: Any, files: list[Path], most: int, out: Path, **options: Any) -> None:
        found: dict[tuple[int, str], list[Puzzle]] = defaultdict(list)
        for path in sorted(files):
            with record_in(path) as record:
                for puzzle in puzzles_in(record):
                    found[puzzle.grade, puzzle.kind].append(puzzle)
        # The shortest histories make the smallest file. The kinds then take turns, so that no two days are alike.
        groups = [sorted(found[key], key=lambda puzzle: len(puzzle.actions))[:most] for key in sorted(found)]
        chosen = [puzzle for puzzle in chain(*zip_longest(*groups)) if puzzle]
        try:
            out.write_text("".join(json.dumps(asdict(one), separators=(",", ":")) + "\n" for one in chosen), "utf-8")
        except OSError as error:
            raise CommandError(f"Cannot write {out}: {error.strerror}.") from None
        for (kind, grade), count in sorted(Counter((one.kind, one.grade) for one in chosen).items()):
            self.stdout.write(f"  {kind}, grade {grade}: {count}")
        self.stdout.write(f"Puzzles written to {out}: {len(chosen)}.")
