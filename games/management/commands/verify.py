from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.record import BadRecord, decode_record, verify

# A 200-turn match takes well under 1 MB.
LARGEST_FILE = 20 * 1024 * 1024


class Command(BaseCommand):
    help = "Replays match records, and checks their dice, actions and result. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        failed = 0
        for path in files:
            try:
                state = verify(decode_record(_read(path)))
            except BadRecord as fault:
                failed += 1
                self.stderr.write(f"{path}: FAILED. {fault}")
            else:
                assert state.outcome is not None
                winner = f"{state.outcome.winner} wins" if state.outcome.winner else "no winner"
                self.stdout.write(f"{path}: ok, {state.turn} turns, {winner} ({state.outcome.reason})")
        if failed:
            raise CommandError(f"{failed} of {len(files)} records did not verify.")


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadRecord(f"The file cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise BadRecord(f"The file is over {LARGEST_FILE // 1024 // 1024} MB, far too large for a record.")
    return content
