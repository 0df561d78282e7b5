"""Reads a record that a command is given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management.base import CommandError

from games.engine.record import BadRecord, decode_record

# A 200-turn match takes well under 1 MB, so no real record comes near this limit.
LARGEST_FILE = 20 * 1024 * 1024


def read_record(path: Path) -> object:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadRecord(f"The file cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise BadRecord(f"The file is over {LARGEST_FILE // 1024 // 1024} MB, far too large for a record.")
    return decode_record(content)


@contextmanager
def record_in(path: Path) -> Iterator[object]:
    """Gives the record. Whatever is then found wrong with it ends the command, and names the file."""
    try:
        yield read_record(path)
    except BadRecord as fault:
        raise CommandError(printable(f"{path}: {fault}")) from None


def printable(line: str) -> str:
    """Escapes whatever could steer a terminal, begin a line or turn the text around."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
