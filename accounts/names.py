"""Names that differ only in letter case or Unicode form are the same name."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

LONGEST_NAME = 40
# What the site itself calls a seat that no player has.
RESERVED = {"anyone", "computer"}
# Letters and marks that draw nothing, with which one name could pass for another.
INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).strip()


def checked_name(typed: str) -> str:
    """A new player's name as it will be stored. It can stand in a URL, and is never taken for an address."""
    name = unicodedata.normalize("NFKC", typed).strip()
    if len(name) > LONGEST_NAME:
        too_long = ngettext(
            "A name can have %(limit)s character at most.",
            "A name can have %(limit)s characters at most.",
            LONGEST_NAME,
        )
        raise ValidationError(too_long % {"limit": LONGEST_NAME})
    if not (name[:1].isalnum() and all(map(_belongs_in_a_name, name))):
        raise ValidationError(_("A name starts with a letter or digit, and holds only letters, digits and . _ -"))
    if name_key(name) in RESERVED:
        raise ValidationError(_("That name is reserved. Please choose another."))
    return name


def checked_nickname(typed: str) -> str:
    """A guest's name, which may also be empty, and may have spaces and apostrophes between its words."""
    nickname = " ".join(unicodedata.normalize("NFKC", typed).split())
    if nickname:
        checked_name(as_name(nickname))
    return nickname


def as_name(nickname: str) -> str:
    return re.sub("[ '’]", "_", nickname)


def _belongs_in_a_name(letter: str) -> bool:
    if any(word in unicodedata.name(letter, "") for word in INVISIBLE):
        return False
    return letter.isalnum() or letter in "._-" or unicodedata.category(letter) in ("Mn", "Mc")
