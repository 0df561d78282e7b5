"""A vacation freezes a player's correspondence clocks with the time that they had."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.preferences import time_zones
from games import policy
from games.errors import Refusal
from games.matches.happenings import VacationBegan, VacationRanOut, announce
from games.matches.timing import clocks
from games.models import Match, Seat, Vacation
from games.models.terms import on_a_live_clock
from games.models.tournaments import IN_ROUNDS
from games.wording import gettext_noop, ngettext_lazy

YEARLY_ALLOWANCE = timedelta(days=30)


def current(player: User) -> Vacation | None:
    return Vacation.objects.filter(player=player, active=True).first()


def not_stopped(player: User) -> QuerySet[Seat]:
    """The player's seats in the matches whose clocks keep running during a vacation."""
    running = player.seats.filter(match__status=Match.Status.PLAYING, match__clock_seconds__isnull=False)
    seats = running.filter(on_a_live_clock("match__") | Q(match__tournament__system__in=IN_ROUNDS))
    return seats.select_related("match__tournament").prefetch_related("match__seats").order_by("match__deadline")


def allowance_left(player: User) -> timedelta:
    """The vacation left in this calendar year, by the player's own time zone."""
    now = timezone.now()
    new_year = _new_year(player)
    taken = Vacation.objects.filter(player=player, started_at__lt=now, ends_at__gt=new_year)
    used = sum((min(one.ends_at, now) - max(one.started_at, new_year) for one in taken), timedelta())
    return max(YEARLY_ALLOWANCE - used, timedelta())


@transaction.atomic
def start(*, player: User) -> Vacation:
    """Lasts until `end`, or until the allowance is used up."""
    player = _lock(player)
    if not policy.can(player, "play"):
        raise Refusal("forbidden", gettext_noop("You cannot start a vacation while your account is suspended."))
    if running := current(player):
        return running
    now = timezone.now()
    ends_at, new_year = now + allowance_left(player), _new_year(player, years_ahead=1)
    if ends_at >= new_year:
        ends_at = new_year + YEARLY_ALLOWANCE
    if ends_at - now < timedelta(hours=1):
        raise Refusal(
            "not_possible",
            ngettext_lazy(
                "You have used this year's %(count)s day of vacation.",
                "You have used this year's %(count)s days of vacation.",
                YEARLY_ALLOWANCE.days,
            ),
        )
    vacation = Vacation.objects.create(player=player, started_at=now, ends_at=ends_at)
    for match in _matches_on_the_clock(player):
        if clocks.time_left(match) > timedelta():
            clocks.freeze(match=match)
    announce(VacationBegan(player))
    return vacation


@transaction.atomic
def end(*, player: User) -> None:
    _lock(player)
    if vacation := current(player):
        vacation.ends_at, vacation.active = min(vacation.ends_at, timezone.now()), False
        vacation.save()
        for match in _matches_on_the_clock(player):
            if match.deadline is None:
                clocks.thaw(match=match)


def end_spent_vacations() -> int:
    """Ends vacations that have run out, and those of suspended players, who must not keep their opponents waiting."""
    over = Vacation.objects.filter(Q(ends_at__lte=timezone.now()) | ~policy.able_to("play", "player__"), active=True)
    spent = list(over.select_related("player")[:100])
    for vacation in spent:
        with transaction.atomic():
            _lock(vacation.player)
            # The player, or another worker, may have ended this vacation since it was read.
            if over.filter(pk=vacation.pk).exists():
                end(player=vacation.player)
                announce(VacationRanOut(vacation.player))
    return len(spent)


def _new_year(player: User, years_ahead: int = 0) -> datetime:
    zone = ZoneInfo(player.time_zone if player.time_zone in time_zones() else "UTC")
    return datetime(timezone.localdate(timezone=zone).year + years_ahead, 1, 1, tzinfo=zone).astimezone(UTC)


def _lock(player: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=player.pk)


def _matches_on_the_clock(player: User) -> list[Match]:
    """The matches where the player's slow clock runs. All his are locked first, in case a turn is passing to him."""
    own = Seat.objects.filter(player=player).values("match")
    live = Match.objects.filter(pk__in=own).exclude(status=Match.Status.FINISHED).order_by("pk")
    return [
        match
        for match in live.select_for_update(no_key=True)
        if match.status == Match.Status.PLAYING and clocks.stops_for_vacation(match) and match.mover.player == player
    ]
