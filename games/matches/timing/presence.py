"""Who is at the screen, among the players whose time may soon run out. A page pings its socket every 5 seconds."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.matches import locks
from games.models import Match, Seat, Tournament
from games.models.clocks import Presence
from games.models.terms import FROM_THE_LOBBY

# Presence is tracked only for deadlines this near. It is longer than any bank, and later ones can spare a few seconds.
SOON = timedelta(hours=3)
GONE_AFTER = timedelta(seconds=15)
# A player with no socket is noted no more often than this.
NOTED_EVERY = timedelta(seconds=4)


def pressing_matches(now: datetime) -> QuerySet[Match]:
    return Match.objects.filter(deadline__lt=now + SOON)


def timed_rounds(now: datetime) -> QuerySet[Tournament]:
    return Tournament.objects.filter(status=Tournament.Status.RUNNING, round_ends_at__isnull=False)


def pressing_seats() -> list[QuerySet[Seat]]:
    """The seats whose turn or round may soon end, as two querysets because a single OR could use no index."""
    seats = Seat.objects.filter(player__isnull=False)
    return [
        seats.filter(match__deadline__lt=timezone.now() + SOON),
        seats.filter(match__tournament__round_ends_at__isnull=False, match__status=Match.Status.PLAYING),
    ]


def pressed_players() -> set[int]:
    return {player for seats in pressing_seats() for player in seats.values_list("player", flat=True)}


def note_sockets(heard: Mapping[int, str], left: Collection[int]) -> bool:
    """`heard` gives each player's network. Those who have `left` have closed their last socket in this process.

    Returns whether the lobby has changed, since it shows a live challenge only while its maker is there.
    """
    pressed, had_left = pressed_players(), dict(Presence.objects.values_list("pk", "has_left"))
    for player_id in had_left.keys() & (heard.keys() - pressed):
        Presence.objects.filter(pk=player_id).delete()
    if to_note := sorted(heard.keys() & pressed):
        _store([Presence(pk=player, heard_at=timezone.now(), network=heard[player]) for player in to_note])
    for player in pressed.intersection(left):
        Presence.objects.filter(pk=player).update(has_left=True)
    come_or_gone = pressed.intersection([*left, *filter(had_left.get, heard)])
    return bool(come_or_gone) and Match.objects.filter(listed=True, seats__player__in=come_or_gone).exists()


def note_arrival(player: User) -> None:
    """Marks a player as present when he starts to wait in the lobby, since he may have no socket yet."""
    _store([Presence(pk=player.pk, heard_at=timezone.now())])


def note_call(player: User, match: Match) -> None:
    """Counts an API request for the match as presence, because some networks block sockets."""
    if (
        match.clock.is_live
        and match.origin in FROM_THE_LOBBY
        and match.turn <= 2
        and match.status != Match.Status.FINISHED
    ):
        overdue = Presence.objects.filter(pk=player.pk, heard_at__lt=timezone.now() - NOTED_EVERY)
        # Check first, because on SQLite even an update of no rows takes the write lock.
        if overdue.exists():
            overdue.update(heard_at=timezone.now(), has_left=False, spared_until=None)


def has_gone() -> Q:
    """A condition on seats: the player was there since the match was made, and is there no longer."""
    away = Q(has_left=True) | Q(heard_at__lt=timezone.now() - GONE_AFTER)
    return Q(Exists(_heard_since_match_was_made().filter(away)))


def is_unheard_of() -> Q:
    """A condition on seats: nothing shows that the player has stayed since he made the challenge."""
    return Q(match__created_at__lt=timezone.now() - GONE_AFTER) & Q(~Exists(_heard_since_match_was_made()))


@transaction.atomic
def move_forward(start: datetime, end: datetime) -> None:
    """Shifts presence past an outage, during which nobody could be heard, so that nobody counts as gone."""
    rows = list(Presence.objects.filter(heard_at__lt=end).order_by("pk").select_for_update())
    for row in rows:
        row.heard_at = min(row.heard_at + (end - start), end)
        row.spared_until = row.spared_until and row.spared_until + (end - start)
    Presence.objects.bulk_update(rows, ["heard_at", "spared_until"], batch_size=500)


def prune() -> None:
    forget(Q(heard_at__lt=timezone.now() - SOON))


@transaction.atomic
def forget(which: Q) -> None:
    locks.in_order(Presence.objects.filter(which)).delete()


def _heard_since_match_was_made() -> QuerySet[Presence]:
    return Presence.objects.filter(player=OuterRef("player"), heard_at__gte=OuterRef("match__created_at"))


def _store(rows: list[Presence]) -> None:
    columns = ["heard_at", "has_left", "network", "spared_until"]
    Presence.objects.bulk_create(rows, update_conflicts=True, unique_fields=["player"], update_fields=columns)
