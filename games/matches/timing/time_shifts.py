"""Moves stored times when the site's time has jumped. `outages` calls these with the pulse locked.

Each moves the deadlines in one statement, so that a turn which begins meanwhile is neither missed nor moved twice.
"""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce, Greatest, Least

from accounts.models import User
from games import policy
from games.matches import remarks
from games.matches.happenings import DeadlineMoved, TournamentChanged, announce
from games.matches.locks import hold, in_order
from games.matches.timing import presence
from games.models import Mail, Match, StoredTally, Tournament, Vacation, leases
from games.models.terms import CLOCKS, on_a_live_clock

# The longest that the site is taken to run on a new clock before a beat notices.
UNNOTICED = timedelta(minutes=1)
# A time that is further ahead than this was set by a wrong clock, and not by a machine that merely disagrees.
FUTURE = timedelta(seconds=30)
TOLD = {"details_version": F("details_version") + 1}


@transaction.atomic
def add_time(by: timedelta) -> int:
    """For staff: adds to every running clock, bank and round. Returns how many matches got it."""
    for tournament in (
        Tournament.objects.filter(round_ends_at__isnull=False).order_by("pk").select_for_update(no_key=True)
    ):
        Tournament.objects.filter(pk=tournament.pk).update(round_ends_at=F("round_ends_at") + by)
        announce(TournamentChanged(tournament.pk))
    running = Match.objects.filter(status=Match.Status.PLAYING, clock_seconds__isnull=False, deadline__isnull=False)
    count = in_order(running).update(deadline=F("deadline") + by, **TOLD)
    # Whoever watches a live clock jump is told why, and at once.
    for match in running.filter(on_a_live_clock()).prefetch_related("seats"):
        remarks.add(match, "time_extended", match.to_move, seconds=int(by.total_seconds()))
        match.save(update_fields=remarks.FIELDS)
        announce(DeadlineMoved(match))
    return count


def forward(start: datetime, end: datetime) -> int:
    """Gives back the time between the two. Returns how many matches got it."""
    _move_rounds(start, end - start)
    _move_visits(end - start)
    _move_vacations(Q(started_at__lte=start, ends_at__gt=start), end - start)
    return _give_back(Match.objects.all(), start, end)


def forward_briefly(start: datetime, end: datetime) -> None:
    """A few seconds go only to deadlines that are near. Moving all of a big site's would make it miss the next beat."""
    _move_rounds(start, end - start)
    _give_back(Match.objects.filter(deadline__lt=end + presence.SOON), start, end)


def _give_back(matches: QuerySet[Match], start: datetime, end: datetime) -> int:
    # A turn that began in between lost only the rest of it.
    lost_from = Least(Greatest(Coalesce("turn_started_at", Value(start)), Value(start)), Value(end))
    running = in_order(matches.filter(deadline__gt=start))
    count = running.update(deadline=F("deadline") + (Value(end) - lost_from), **TOLD)
    presence.move_forward(start, end)
    return count


def back(was: datetime, now: datetime) -> None:
    """Leaves everyone the time that was left when the clock said `was`."""
    just_now = (now - UNNOTICED, now + FUTURE)
    _move_rounds(was, now - was)
    _move_visits(now - was)
    # Matches will now end before the time up to which these have counted.
    in_order(StoredTally.objects.filter(until__gt=now - UNNOTICED)).delete()
    _move_vacations(~Q(started_at__range=just_now), now - was)
    moved = F("deadline") - (was - now)
    # These may have been set by the new clock already. They keep their time, up to that of a whole turn.
    in_doubt = Q(turn_started_at__range=just_now) | Q(deadline__lte=was)
    kept = [
        When(in_doubt, clock_seconds=turn, then=Greatest(moved, Least("deadline", now + timedelta(seconds=turn))))
        for turn in CLOCKS
    ]
    running = Match.objects.filter(deadline__gt=now)
    hold(running)
    banked = running.filter(turn_started_at__range=just_now, increment_seconds__isnull=False)
    banks = list(banked.only("deadline", "banks", "to_move"))
    for match in banks:
        assert match.deadline and match.banks
        whole = now + timedelta(seconds=match.banks[match.to_move])
        by_the_old_clock = match.deadline - (was - now)
        is_old = match.deadline > whole and by_the_old_clock > now
        match.deadline = by_the_old_clock if is_old else min(match.deadline, whole)
    running.update(
        deadline=Case(*kept, default=moved),
        turn_started_at=Case(When(turn_started_at__gt=now, then=Value(now)), default="turn_started_at"),
        **TOLD,
    )
    Match.objects.bulk_update(banks, ["deadline"], batch_size=200)


def out_of_the_future(now: datetime) -> None:
    """What claims to have happened in the future happens now."""
    future, playing = now + FUTURE, Match.objects.filter(status=Match.Status.PLAYING)
    hold(playing.filter(Q(turn_started_at__gt=future) | Q(acted_at__gt=future) | Q(computer_due__gt=future)))
    playing.filter(turn_started_at__gt=future).update(
        deadline=F("deadline") - (F("turn_started_at") - Value(now)), turn_started_at=now, **TOLD
    )
    playing.filter(acted_at__gt=future).update(acted_at=now)
    for queue in (leases.COMPUTER_TURNS, leases.ORDERS, leases.REVIEWS, leases.TRIALS):
        queue.hasten(now, **{f"{queue.column}__gt": future + queue.lease})
    for news in (leases.NOTICES, leases.MAIL, leases.DELIVERIES):
        news.hasten(now, created_at__gt=future)
        news.model.objects.filter(due_at__isnull=False, created_at__gt=future).update(created_at=now)
    Mail.objects.filter(finished_at__gt=future).update(finished_at=now)
    presence.forget(Q(heard_at__gt=now + presence.NOTED_EVERY))


def hasten_messages(now: datetime) -> None:
    """Retries, digests and reminders were timed by the old clock, so each is looked at again."""
    for queue in (leases.NOTICES, leases.MAIL, leases.DELIVERIES, leases.RECEIVERS):
        queue.hasten(now)


def _move_rounds(after: datetime, by: timedelta) -> None:
    """A start that was announced for a time of day stays where it is."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    hold(running.filter(Q(round_ends_at__gt=after) | Q(next_round_at__gt=after)))
    for column in ("round_ends_at", "next_round_at"):
        running.filter(**{f"{column}__gt": after}).update(**{column: F(column) + by})


def _move_vacations(which: Q, by: timedelta) -> None:
    in_order(Vacation.objects.filter(which, active=True)).update(
        started_at=F("started_at") + by, ends_at=F("ends_at") + by
    )


def _move_visits(by: timedelta) -> None:
    """Without this, a clock that is months ahead would end every login, and have every guest cleared away as idle."""
    if abs(by) > timedelta(days=1):
        in_order(User.objects.filter(policy.able_to("sign_up"))).update(last_login=F("last_login") + by)
        in_order(Session.objects.all()).update(expire_date=F("expire_date") + by)
