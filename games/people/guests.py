"""A guest's coming and going: making one, handing his matches to an account, and clearing him away when idle."""

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import guests
from accounts.models import User
from config.plumbing.addresses import network_of
from games import limits, policy
from games.errors import Malformed
from games.matches import locks, play, remarks
from games.models import Match, Report, Seat
from games.models.terms import MatchKind
from games.people import personal_data

IDLE_AFTER = personal_data.GUESTS_ARE_IDLE_AFTER
# Guests, or their matches. One step holds SQLite's only write lock, and moves wait for it.
CLEARED_AT_ONCE = 20


def make_guest(*, nickname: str = "", address: str) -> User:
    """`address` is the client's IP address."""
    policy.require(None, "start_matches")
    limits.spend("new guests", network_of(address))
    try:
        return guests.new_guest(nickname)
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None


@transaction.atomic
def hand_over(*, guest: User, player: User) -> int:
    """Gives a guest's matches to the account that he logs in to. Returns how many live ones stay with the guest.

    Those between the two stay, because nobody may hold both sides.
    """
    User.objects.lock(guest.pk, player.pk)
    locks.hold(_matches_of(guest))
    for match in _matches_of(guest).filter(status=Match.Status.WAITING):
        if match.is_played_by(player):
            play.call_off(match=match)
    remarks.opponent_changed(guest)
    personal_data.hand_over(guest, player, _matches_of(guest).exclude(pk__in=player.seats.values("match")))
    # This ends his code and his other logins, and refuses a match that one of them is about to start.
    User.objects.filter(pk=guest.pk).update(password=make_password(None))
    if not (staying := _matches_of(guest).filter(status=Match.Status.PLAYING).count()):
        _close(guest)
    return staying


@transaction.atomic
def clear_idle_guests() -> int:
    """One short step. Deletes the matches that are nobody else's history; opponents keep theirs, with his nickname."""
    awaited = Seat.objects.filter(match__status=Match.Status.PLAYING, match__kind=MatchKind.PEOPLE)
    idle = User.objects.filter(is_guest=True, is_active=True, last_login__lt=timezone.now() - IDLE_AFTER)
    idle = idle.exclude(Exists(awaited.filter(player=OuterRef("pk"))))
    found = list(idle.order_by("last_login").select_for_update(no_key=True, skip_locked=True)[:CLEARED_AT_ONCE])
    seats = Seat.objects.filter(player__in=found)
    waiting = Match.objects.filter(pk__in=seats.values("match"), status=Match.Status.WAITING)
    for challenge in waiting.order_by("pk").select_for_update(no_key=True):
        play.call_off(match=challenge)
    others = Seat.objects.filter(match=OuterRef("match"), player__isnull=False).exclude(player=OuterRef("player"))
    alone = seats.exclude(Exists(others))
    Match.objects.filter(pk__in=list(alone.values_list("match", flat=True)[:CLEARED_AT_ONCE])).delete()
    unfinished = set(alone.values_list("player", flat=True))
    _close(*(guest for guest in found if guest.pk not in unfinished))
    return len(found)


def _close(*guests: User) -> None:
    """A guest's row stays, emptied, only where a match or a report names him."""
    rows, own = User.objects.filter(pk__in=[guest.pk for guest in guests]), OuterRef("pk")
    reports = Report.objects.filter(Q(reporter=own) | Q(reported=own))
    rows.exclude(Exists(Seat.objects.filter(player=own))).exclude(Exists(reports)).delete()
    for guest in rows:
        personal_data.erase(guest, keep=("is_guest", "nickname"))
        remarks.opponent_changed(guest)


def _matches_of(guest: User) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=guest.seats.values("match"))
