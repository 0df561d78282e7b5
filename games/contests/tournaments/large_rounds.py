"""The work on a round of hundreds, in steps so short that no move waits long for one. `rounds` decides what to do."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from games.contests.tournaments import pairings, results
from games.matches.happenings import TournamentChanged, announce
from games.matches.locks import MATCHES_A_STEP, in_short_steps, let_moves_in
from games.matches.timing import outages
from games.models import Match, Tournament


def lock(tournament: Tournament) -> Tournament | None:
    """The tournament as it is now. None if it is over, or has been deleted."""
    unfinished = Tournament.objects.exclude(status=Tournament.Status.FINISHED)
    return unfinished.select_for_update(no_key=True).filter(pk=tournament.pk).first()


def time_is_up(tournament: Tournament) -> bool:
    return bool(tournament.round_ends_at and (up_until := outages.up_until()) and tournament.round_ends_at <= up_until)


def prepare(tournament: Tournament) -> None:
    """Does the slow parts of what comes next beforehand, so that its own transaction has little left to do."""
    if time_is_up(tournament):
        end_most_matches(tournament, _decide_if_time_is_up)
    if tournament.is_swiss and tournament.entries.count() > 2 * MATCHES_A_STEP:
        pairings.rehearse(tournament)


def _decide_if_time_is_up(tournament: Tournament, most: int) -> None:
    # Time may have been given back since the last step.
    if time_is_up(tournament):
        results.decide_by_the_race(tournament, most)


def end_most_matches(tournament: Tournament, end: Callable[[Tournament, int], None]) -> None:
    """The last few are left to the caller's own transaction, so that no worker sees a round that is over."""
    undecided = tournament.pairings.filter(result="", match__status=Match.Status.PLAYING)

    def step() -> bool:
        if not (locked := lock(tournament)) or (count := undecided.count()) <= MATCHES_A_STEP:
            return False
        end(locked, MATCHES_A_STEP)
        return undecided.count() < count

    if undecided.count() > MATCHES_A_STEP:
        in_short_steps(step)


def start_some(tournament: Tournament) -> None:
    """One step, on a locked tournament. A round's time runs from when its last match begins."""
    if tournament.unstarted:
        pairings.start_some(tournament)
    if tournament.round_minutes and not tournament.unstarted:
        tournament.round_ends_at = timezone.now() + timedelta(minutes=tournament.round_minutes)
    tournament.save()
    announce(TournamentChanged(tournament.pk))


def start_the_rest(tournament: Tournament) -> Tournament:
    """Begins the matches that the first step had no room for. If this process dies meanwhile, a worker does."""

    def step() -> object:
        if (locked := lock(tournament)) and locked.unstarted:
            start_some(locked)
        return locked and locked.unstarted

    if not tournament.unstarted:
        return tournament
    let_moves_in()
    in_short_steps(step)
    return Tournament.objects.filter(pk=tournament.pk).first() or tournament
