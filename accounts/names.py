"""Names that differ only in letter case or Unicode form are the same name."""

import unicodedata


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).strip()
