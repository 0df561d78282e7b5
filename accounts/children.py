"""A child's account, and the parent's PIN that locks it. `games.policy` says what a child can do."""

import secrets
from itertools import pairwise

from django.contrib.auth.hashers import check_password, make_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import usernames
from accounts.models import Audience, User
from accounts.names import isolated, plain_code

PIN_LENGTHS = range(4, 13)


def checked_pin(typed: str) -> str:
    """Spaces, dashes and the script of its digits make no difference."""
    pin = plain_code(typed)
    if not (pin.isascii() and pin.isdecimal() and len(pin) in PIN_LENGTHS):
        lengths = {"least": PIN_LENGTHS[0], "most": PIN_LENGTHS[-1]}
        raise ValidationError(_("A PIN has from %(least)s to %(most)s digits.") % lengths)
    if {int(later) - int(earlier) for earlier, later in pairwise(pin)} in ({0}, {1}, {-1}):
        raise ValidationError(_("A child would guess that PIN. Please choose another."))
    return pin


def new_pin() -> str:
    return f"{secrets.randbelow(10**6):06}"


def set_pin(child: User, pin: str) -> None:
    child.parent_pin = make_password(pin)


def is_pin_of(child: User, typed: str) -> bool:
    return check_password(plain_code(typed), child.parent_pin)


def make_child(player: User, pin: str) -> list[str]:
    """Returns the fields to save."""
    player.is_child, player.hides_presence = True, True
    if player.challenged_by == Audience.ANYONE:
        player.challenged_by = Audience.HIS_PEOPLE
    set_pin(player, pin)
    renamed = usernames.show_as(player, usernames.made_up_name())
    return ["is_child", "hides_presence", "challenged_by", "parent_pin", *renamed]


def shown_as(child: User) -> str:
    words = _("Other players see you as %(shown)s. You log in as %(name)s, which nobody else is shown.")
    return words % {"shown": child.shown_name, "name": isolated(child.login_name or "")}
