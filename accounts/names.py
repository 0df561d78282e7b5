"""Names that differ only in letter case or Unicode form are the same name."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import get_language_bidi, ngettext
from django.utils.translation import gettext as _

from accounts.lookalikes import lookalike_key, passes_for_the_site

LONGEST_NAME = 40
# Longer text is never normalised: NFKC takes quadratic time on combining marks, and can make text 18 times longer.
LONGEST_TYPED = 300
# What the site itself calls a seat that no player has.
SEATS = ("anyone", "computer")
# Letters and marks that draw nothing, with which one name could pass for another.
INVISIBLE = ("FILLER", "VARIATION SELECTOR", "GRAPHEME JOINER", "VOWEL INHERENT")
ISOLATE, END_OF_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def normalised(typed: str) -> str:
    """In Unicode's NFKC form. Text that is too long for any name or code is cut short, and stays too long."""
    text = typed.strip()
    return text[: LONGEST_TYPED + 1] if len(text) > LONGEST_TYPED else unicodedata.normalize("NFKC", text).strip()


def name_key(name: str) -> str:
    return normalised(normalised(name).casefold())


def keys_of(name: str) -> set[str]:
    """Two names share one of these if they are the same name, or look alike."""
    return {name_key(name), lookalike_key(name)}


def checked_name(typed: str, *, may_be_official: bool = False) -> str:
    """A new player's name as it will be stored. It can stand in a URL, and is never taken for an address."""
    name = normalised(typed)
    if len(name) > LONGEST_NAME:
        too_long = ngettext(
            "A name can have %(limit)s character at most.",
            "A name can have %(limit)s characters at most.",
            LONGEST_NAME,
        )
        raise ValidationError(too_long % {"limit": LONGEST_NAME})
    if not (name[:1].isalnum() and all(map(belongs_in_a_name, name))):
        raise ValidationError(_("A name starts with a letter or digit, and holds only letters, digits and . _ -"))
    if name_key(name) in SEATS or (passes_for_the_site(name) and not may_be_official):
        raise ValidationError(_("That name is reserved, because it could pass for the site or its staff."))
    return name


def checked_nickname(typed: str) -> str:
    """A guest's name, which may also be empty, and may have spaces and apostrophes between its words."""
    nickname = " ".join(normalised(" ".join(typed.split())).split())
    if nickname:
        checked_name(as_name(nickname))
    return nickname


def as_name(nickname: str) -> str:
    return re.sub("[ '’]", "_", nickname)


def belongs_in_a_name(letter: str) -> bool:
    if any(word in unicodedata.name(letter, "") for word in INVISIBLE):
        return False
    return letter.isalnum() or letter in "._-" or unicodedata.category(letter) in ("Mn", "Mc")


def isolated(text: str) -> str:
    """Wraps typed text in Unicode isolates if needed, so that it cannot reorder a sentence that runs the other way."""
    if not get_language_bidi() and (text.isascii() or not {"R", "AL"} & set(map(unicodedata.bidirectional, text))):
        return text
    return f"{ISOLATE}{text}{END_OF_ISOLATE}"


def plain_code(typed: str) -> str:
    """A code's letters and digits, in whatever case and with whichever digits they were typed."""
    kept = filter(str.isalnum, normalised(typed))
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in kept).upper()
