"""A tournament's way from its start to its end, on the organiser's word or the worker's.

Each step locks the tournament, looks at where it stands, and commits as a whole. So a round is paired once, however
many workers there are and wherever one of them dies.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import policy
from games.contests.tournaments import (
    access,
    entries,
    large_rounds,
    making,
    pairings,
    results,
    round_robin,
    series,
    standings,
)
from games.errors import Refusal
from games.matches.happenings import LeagueEnded, TournamentChanged, TournamentEnded, announce
from games.matches.timing import outages
from games.models import Pairing, Tournament
from games.models.tournaments import IN_ROUNDS
from games.wording import gettext_noop

logger = logging.getLogger(__name__)
Status = Tournament.Status
# Between live rounds, for the last two players to see their result.
BREATHER = timedelta(seconds=10)
# The longest that a round waits for the organiser's word.
PATIENCE = timedelta(days=14)
# How long a slow tournament waits for a no-show, if he would forfeit his next match or a Swiss would end without him.
GRACE = timedelta(days=1)
BATCH = 20


def start_round(*, tournament_id: str, player: User, number: int | None = None) -> Tournament:
    """`number` is the round that the organiser meant, so that an old page cannot start a later one."""
    tournament = access.run_by(tournament_id, player, lock=False)
    if number is None or number > tournament.round:
        large_rounds.prepare(tournament)
        tournament = _start_round(tournament_id, player, number)
    return large_rounds.start_the_rest(tournament)


@transaction.atomic
def _start_round(tournament_id: str, player: User, number: int | None) -> Tournament:
    tournament = access.run_by(tournament_id, player)
    if number is not None and number <= tournament.round:
        return tournament
    access.require_unfinished(tournament)
    _catch_up(tournament)
    if tournament.status == Status.OPEN and not _open_play(tournament):
        raise Refusal("not_possible", gettext_noop("A tournament needs at least two entrants who can play."))
    if tournament.status == Status.RUNNING and not tournament.round_is_running:
        _next_round(tournament)
    return tournament


def end_early(*, tournament_id: str, player: User) -> Tournament:
    return end_as_it_stands(access.run_by(tournament_id, player, lock=False))


def due(now: datetime) -> QuerySet[Tournament]:
    undecided = Pairing.objects.filter(tournament=OuterRef("pk"), result="")
    return Tournament.objects.filter(status__in=(Status.OPEN, Status.RUNNING), system__in=IN_ROUNDS).filter(
        Q(next_round_at__lte=now)
        | Q(round_ends_at__lte=now)
        | Q(unstarted__isnull=False)
        | (Q(round_is_running=True) & ~Exists(undecided))
        | Exists(entries.unable_to_play().filter(tournament=OuterRef("pk")))
        | _waits_in_vain()
        | Q(status=Status.OPEN, next_round_at=None, created_at__lt=now - making.LONGEST_WAIT)
    )


def advance_tournaments() -> int:
    """The worker's job. It waits after an outage, until rounds have been given that time back."""
    if not (outages.is_up() and (up_until := outages.up_until())):
        return 0
    # A round's time is up only if the site is known to have been up until then.
    ready = due(timezone.now()).exclude(round_ends_at__gt=up_until, round_ends_at__lte=timezone.now())
    advanced = 0
    for tournament in ready.order_by("?")[:BATCH]:
        try:
            large_rounds.prepare(tournament)
            with transaction.atomic():
                if locked := large_rounds.lock(tournament):
                    _advance(locked)
            large_rounds.start_the_rest(locked or tournament)
            advanced += 1
        except Exception:
            # One damaged tournament must not stop the others.
            logger.exception("Tournament %s could not be advanced", tournament.pk)
    return advanced


def _advance(tournament: Tournament) -> None:
    _catch_up(tournament)
    if Tournament.objects.filter(_waits_in_vain(), pk=tournament.pk).exists():
        if tournament.status == Status.OPEN:
            finish(tournament)
            return
        tournament.waits_for_maker, tournament.next_round_at = False, timezone.now()
    age = timezone.now() - tournament.created_at
    is_due = tournament.next_round_at is not None and tournament.next_round_at <= timezone.now()
    if tournament.status == Status.RUNNING and is_due:
        _next_round(tournament)
    elif tournament.status == Status.OPEN and is_due:
        _start_as_announced(tournament)
    elif not (tournament.next_round_at or tournament.round) and age > making.LONGEST_WAIT:
        finish(tournament)


def _waits_in_vain() -> Q:
    """It waits for the word of an organiser who has been suspended or deleted."""
    between_rounds = Q(status=Status.RUNNING, waits_for_maker=True, round_is_running=False)
    is_gone = Q(maker__isnull=False) & ~policy.able_to("organise", "maker__")
    is_deleted = Q(maker__isnull=False) & ~policy.able_to("log_in", "maker__")
    return (between_rounds & is_gone) | (Q(status=Status.OPEN, next_round_at=None) & is_deleted)


def _catch_up(tournament: Tournament) -> None:
    """Withdraws those who cannot play, and closes a round that is over."""
    for entry in entries.unable_to_play().filter(tournament=tournament):
        entry.tournament = tournament
        entries.withdraw(entry)
    if large_rounds.time_is_up(tournament):
        results.decide_by_the_race(tournament)
    if tournament.round_is_running and not tournament.unstarted and not tournament.pairings.filter(result="").exists():
        _close_round(tournament)


def _start_as_announced(tournament: Tournament) -> None:
    """A recurring one is followed by the next at once, or put off if it lacks entrants. So one is always open."""
    every, next_time = tournament.repeats_every, tournament.next_round_at
    if every and next_time:
        next_time = series.next_start(tournament.repeats_from or next_time, every, tournament.time_zone)
    plan = making.Plan.of(tournament)
    if _open_play(tournament):
        if every:
            making.save_new(replace(plan, next_round_at=next_time))
    elif every:
        tournament.next_round_at = next_time
        _save(tournament)
    else:
        finish(tournament)


def _open_play(tournament: Tournament) -> bool:
    count = tournament.entries.count()
    if count < 2 or not (pairs := pairings.next_pairs(tournament)):
        return False
    most = round_robin.rounds_for(count)
    # Enough to leave one entrant who has won every match, and one round more.
    usual = min(most, (count - 1).bit_length() + 1) if tournament.is_swiss else most
    tournament.status, tournament.rounds = Status.RUNNING, tournament.rounds or usual
    _play(tournament, pairs)
    return True


def _next_round(tournament: Tournament) -> None:
    pairs = pairings.next_pairs(tournament)
    if tournament.is_swiss and not pairs:
        finish(tournament)
    else:
        _play(tournament, pairs)


def _play(tournament: Tournament, pairs: list[pairings.Pair]) -> None:
    pairings.add_round(tournament, pairs)
    while tournament.all_at_once and entries.has_rounds_to_come(tournament):
        pairings.add_round(tournament, pairings.next_pairs(tournament))
    tournament.round_is_running, tournament.next_round_at = True, None
    large_rounds.start_some(tournament)


def _close_round(tournament: Tournament) -> None:
    if not entries.has_rounds_to_come(tournament):
        finish(tournament)
        return
    if tournament.waits_for_maker and policy.can(tournament.maker, "organise"):
        pause = PATIENCE
    else:
        tournament.waits_for_maker, pause = False, BREATHER if tournament.is_live else _grace_left(tournament)
    tournament.round_is_running, tournament.round_ends_at = False, None
    tournament.next_round_at = timezone.now() + pause
    _save(tournament)


def _grace_left(tournament: Tournament) -> timedelta:
    still_out = Q(result="red", blue__has_withdrawn=True) | Q(result="blue", red__has_withdrawn=True)
    missed = tournament.pairings.filter(still_out, round=tournament.round, cause=Pairing.Cause.NO_SHOW)
    goes_on = tournament.is_swiss and tournament.entries.filter(has_withdrawn=False).count() > 1
    latest = None if goes_on else missed.aggregate(at=Max("match__finished_at"))["at"]
    return max(latest + GRACE - timezone.now(), timedelta()) if latest else timedelta()


def end_as_it_stands(tournament: Tournament) -> Tournament:
    """`finish`, for a caller who holds no lock. A large tournament's matches are called off in short steps."""
    large_rounds.end_most_matches(tournament, results.call_off_matches)
    with transaction.atomic():
        if locked := large_rounds.lock(tournament):
            finish(locked)
    return locked or tournament


def finish(tournament: Tournament) -> None:
    """Ends a locked tournament with the standings that it has. Matches that are still being played count for nobody."""
    if tournament.status == Status.FINISHED:
        return
    results.call_off_matches(tournament)
    tournament.status, tournament.finished_at, tournament.round_is_running = Status.FINISHED, timezone.now(), False
    tournament.round_ends_at = tournament.next_round_at = tournament.unstarted = None
    _save(tournament)
    if tournament.is_league:
        announce(LeagueEnded(tournament))
        return
    rows = [row for row in standings.table_of(tournament).rows if policy.can(row.entry.player, "log_in")]
    announce(TournamentEnded(tournament, {row.entry.player_id: row.rank if tournament.round else None for row in rows}))


def _save(tournament: Tournament) -> None:
    tournament.save()
    announce(TournamentChanged(tournament.pk))
