"""Changes beside the play, which raise nobody's version, and what both players are told of them."""

from typing import Literal

from django.db import transaction
from django.db.models import F, Q, QuerySet

from accounts.models import User
from games.matches import locks
from games.matches.happenings import DetailsChanged, announce
from games.models import Match, Seat

Kind = Literal[
    "time_given", "time_extended", "time_spared", "draw_declined", "draw_withdrawn", "rematch_closed", "nudged"
]
KEPT = 10
LATEST_ON_SHOW = 50
FIELDS = ("remarks", "details_version")


def details_changed(match: Match) -> None:
    """Makes open boards look again. The match must be locked, and the caller then saves its `FIELDS`."""
    match.details_version += 1
    announce(DetailsChanged(match))


def add(match: Match, kind: Kind, side: str | None, **facts: int) -> None:
    """As `details_changed`, and also says what happened, such as that time was given."""
    details_changed(match)
    remark = {"n": match.details_version, "turn": match.turn, "type": kind, "side": side, **facts}
    match.remarks = [*match.remarks, remark][-KEPT:]


def on_show(*player_ids: int) -> QuerySet[Match]:
    """The matches of these players whose boards may be open: all that go on, and the latest of the rest."""
    seats = Seat.objects.filter(player__in=player_ids)
    going_on, latest = seats.filter(finished_at=None), seats.exclude(finished_at=None).order_by("-finished_at")
    return Match.objects.filter(
        Q(pk__in=going_on.values("match")) | Q(pk__in=latest.values("match")[: LATEST_ON_SHOW * len(player_ids)])
    )


@transaction.atomic
def opponent_changed(*players: User) -> None:
    """Makes the open boards of these players' matches look again. Each hub's next sweep tells them."""
    locks.in_order(on_show(*(player.pk for player in players))).update(details_version=F("details_version") + 1)
