import json
import sys
from collections.abc import Iterator
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from games.engine.record import BadRecord, decode_record, fingerprint_of, turns_of, verify

# A 200-turn match takes well under 1 MB.
LARGEST_FILE = 20 * 1024 * 1024
LONGEST_CLAIM = 40
MEANING = """
"ok" means that a file holds a legal match, with dice that follow from its seed.
It does not show that the match was played: anyone can write such a file.
To know that, compare the fingerprint with the one on the match's dice page.
That page also has the true names and date, and says if the match was annulled."""


class Command(BaseCommand):
    help = "Replays match records, checks their dice, actions and result, and prints fingerprints. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            # A name may hold letters that the terminal's encoding lacks.
            sys.stdout.reconfigure(errors="backslashreplace")
        failed = 0
        for path in files:
            try:
                lines = _report_on(path)
            except BadRecord as fault:
                failed += 1
                self.stderr.write(_printable(f"{path}: FAILED. {fault}"))
            else:
                self.stdout.write("\n".join(map(_printable, lines)))
        if failed < len(files):
            self.stdout.write(MEANING)
        if failed:
            raise CommandError(f"{failed} of {len(files)} record{pluralize(len(files))} did not verify.")


def _report_on(path: Path) -> list[str]:
    record: Any = decode_record(_read(path))
    state = verify(record)
    assert state.outcome is not None
    winner = f"{state.outcome.winner} wins" if state.outcome.winner else "no winner"
    return [
        f"{path}: ok, {turns_of(state)}, {winner} ({state.outcome.reason})",
        f"  Fingerprint: {fingerprint_of(record)}",
        *(f"  Not checked: {claim}" for claim in _claims(record.get("match"))),
    ]


def _claims(label: object) -> Iterator[str]:
    """What the file says of its match. Anyone can have written anything there."""
    if not isinstance(label, dict):
        return
    match label.get("players"):
        case {"red": str(red), "blue": str(blue)}:
            yield f"the file names {_quoted(red)} as red and {_quoted(blue)} as blue."
    if isinstance(label.get("id"), str):
        yield f"the file gives the match's id as {_quoted(label['id'])}."
    if isinstance(label.get("finished_at"), str):
        yield f"the file says that the match ended at {_quoted(label['finished_at'])}."
    if label.get("annulled") is True:
        yield "the file says that staff annulled the match, so that its result does not count."


def _quoted(text: str) -> str:
    return json.dumps(text if len(text) <= LONGEST_CLAIM else f"{text[:LONGEST_CLAIM]}...", ensure_ascii=False)


def _printable(line: str) -> str:
    """Escapes whatever could steer a terminal, begin a line or turn the text around."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadRecord(f"The file cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise BadRecord(f"The file is over {LARGEST_FILE // 1024 // 1024} MB, far too large for a record.")
    return content
