"""Whether a name is free, the names that the site makes up, and changing a player's name."""

import re
import secrets
from functools import cache
from itertools import product

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.lookalikes import lookalike_key
from accounts.models import User
from accounts.names import checked_name, name_key

QUALITIES = (
    "Amber Bold Brave Bright Calm Clever Eager Golden Happy Jolly Keen Lucky Merry Nimble Quick Silver Swift Wise"
)
CREATURES = "Badger Deer Falcon Ferret Finch Hare Hawk Heron Lark Lynx Marten Moose Newt Otter Panda Raven Robin Wren"
TELEPHONE_NUMBER = re.compile(r"\d(?:[._-]*\d){8}")


def free_name(typed: str, *, may_be_official: bool = False, of: User | None = None) -> str:
    """A new name as it will be stored. `of` is the player who is being renamed."""
    name = checked_name(typed, may_be_official=may_be_official)
    if TELEPHONE_NUMBER.search(name) and not may_be_official:
        raise ValidationError(_("That name has too many digits. A name must not hold a telephone number."))
    key, others = name_key(name), User.objects.exclude(pk=of.pk) if of else User.objects.all()
    if others.filter(Q(name_key=key) | Q(login_name=key)).exists():
        raise ValidationError(_("That name is taken."))
    if _is_like_a_made_up_name(name) or others.filter(lookalike_key=lookalike_key(name)).exists():
        raise ValidationError(_("That name looks too much like another player’s. Please choose another."))
    return name


def _is_like_a_made_up_name(name: str) -> bool:
    """Parents allow a child's friends by these, so nobody may choose one."""
    return name[-3:].isdigit() and lookalike_key(name[:-3]).replace(" ", "") in _made_up_keys()


@cache
def _made_up_keys() -> frozenset[str]:
    return frozenset(lookalike_key("".join(pair)) for pair in product(QUALITIES.split(), CREATURES.split()))


def made_up_name() -> str:
    """A free name that says nothing of its bearer. Its number has three digits, so that nobody reads an age in it."""
    while True:
        words = (secrets.choice(words.split()) for words in (QUALITIES, CREATURES))
        name = f"{''.join(words)}{100 + secrets.randbelow(900)}"
        if not User.objects.filter(Q(lookalike_key=lookalike_key(name)) | Q(login_name=name_key(name))).exists():
            return name


def show_as(player: User, name: str) -> list[str]:
    """Gives him another name, and returns the fields to save. He still logs in with his first, which nobody sees."""
    player.login_name, player.username = player.login_name or name_key(player.username), name
    return ["login_name", "username", "name_key", "lookalike_key"]
