"""The check on all text that players type."""

from games.engine import Malformed


def checked_text(text: str, name: str, longest: int) -> str:
    """Refuses what a database cannot store. Everything else is kept exactly as typed."""
    if len(text) > longest:
        raise Malformed(f"{name} can hold {longest:,} characters, and this has {len(text):,}.")
    if any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in text):
        raise Malformed(f"{name} cannot hold a NUL or half of a surrogate pair.")
    return text
