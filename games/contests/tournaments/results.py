"""How a pairing gets its result: from the play, or by a ruling."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.bots.ground import FAR
from games.bots.position import Position
from games.contests.tournaments import access
from games.engine import SIDES, Abort, Resign, Side, Timeout, other, view_for
from games.engine import Action as Ending
from games.engine.shapes import as_choice
from games.errors import Refusal
from games.matches import locks, play, remarks
from games.matches.access import get_match, not_found
from games.matches.happenings import ResultRuled, TournamentChanged, announce
from games.models import Action, Entry, Match, Pairing, Tournament
from games.wording import gettext_noop

Result, Cause = Pairing.Result, Pairing.Cause
CORRECTIONS = (Result.RED, Result.BLUE, Result.DRAW, Result.VOID)


def note_ending(match: Match) -> None:
    """Gives a finished match's pairing its result, unless a ruling has already set one."""
    undecided = _with_players(Pairing.objects.filter(match=match, result=""))
    if not (match.tournament_id and (pairing := undecided.first())):
        return
    if match.reason != "abort":
        _set(pairing, match.winner or Result.DRAW)
    elif match.is_in_a_round and was_ended_by_the_clock(match):
        _rule(pairing, match, other(match.position.to_move), Cause.NO_SHOW)
    else:
        _set(pairing, Result.VOID, Cause.CALLED_OFF)


def was_ended_by_the_clock(match: Match) -> bool:
    return match.reason in ("abort", "timeout") and match.actions.latest("number").actor == Action.Actor.CLOCK


def note_annulment(match: Match) -> None:
    if match.tournament_id:
        for pairing in _with_players(Pairing.objects.filter(match=match)):
            _set(pairing, Result.VOID, Cause.ANNULLED)


@transaction.atomic
def correct(*, tournament_id: str, player: User, round_number: int, board: int, result: str) -> None:
    """Sets a pairing's result, and ends its match if it is still running. Rounds paired since stay as they are."""
    tournament = access.run_by(tournament_id, player)
    pairing = pairing_to_correct(tournament, player, round_number, board)
    match = get_match(str(pairing.match_id), lock=True)
    pairing.refresh_from_db(fields=["result", "cause"])
    if match.annulled:
        raise _annulled()
    if as_choice(result, "result", CORRECTIONS) != pairing.result:
        _rule(pairing, match, result, Cause.CORRECTED)


def pairing_to_correct(tournament: Tournament, player: User, round_number: int, board: int) -> Pairing:
    pairing = _with_players(tournament.pairings.exclude(match=None)).filter(round=round_number, board=board).first()
    if pairing is None:
        raise not_found()
    if pairing.cause == Cause.ANNULLED:
        raise _annulled()
    if not may_correct(player, pairing):
        raise Refusal("forbidden", gettext_noop("You cannot set the result of your own match."))
    return pairing


def _annulled() -> Refusal:
    return Refusal("not_possible", gettext_noop("The staff annulled the match, so it counts for nobody."))


def may_correct(player: User, pairing: Pairing) -> bool:
    """For the organiser. Outside a club he may not in his own match, because anyone can make an open tournament."""
    is_his_own = any(entry and player.answers_for(entry.player) for entry in (pairing.red, pairing.blue))
    return bool(pairing.tournament.club_id or not is_his_own) and pairing.cause != Cause.ANNULLED


def forfeit_matches_of(entry: Entry) -> None:
    for pairing, match in _undecided(entry.tournament, Q(red=entry) | Q(blue=entry)):
        forfeit(match, "red" if pairing.red == entry else "blue", pairing)


def forfeit(match: Match, side: Side, pairing: Pairing | None = None) -> None:
    """Ends a locked, running match of a tournament, because `side` is no longer in it."""
    pairing = pairing or _with_players(Pairing.objects.all()).get(match=match)
    _rule(pairing, match, other(side), Cause.WITHDRAWAL, Resign(side))


def decide_by_the_race(tournament: Tournament, most: int | None = None) -> None:
    """The side that needs fewer points to bring the flag home wins. Red began, so blue wins a tie."""
    for pairing, match in _undecided(tournament, most=most):
        winner = min(reversed(SIDES), key=lambda side: _points_to_go(match, side))
        _rule(pairing, match, winner, Cause.TIME_LIMIT, Timeout(other(winner)))


def call_off_matches(tournament: Tournament, most: int | None = None) -> None:
    for pairing, match in _undecided(tournament, most=most):
        _set(pairing, Result.VOID, Cause.CALLED_OFF)
        play.call_off(match=match)


def _points_to_go(match: Match, side: Side) -> int:
    position = Position(view_for(match.position, side))
    return min(map(position.to_go, position.team), default=FAR)


def _undecided(tournament: Tournament, which: Q | None = None, most: int | None = None) -> list[tuple[Pairing, Match]]:
    """The pairings with no result, each with its locked, running match."""
    if which:
        # Lock every running match now: one transaction may withdraw several entrants, and must lock in order.
        locks.hold(tournament.matches.filter(status=Match.Status.PLAYING))
    pairings = _with_players(tournament.pairings.filter(which or Q(), result="")).order_by("match")[:most]
    locked = [(pairing, get_match(str(pairing.match_id), lock=True)) for pairing in pairings]
    return [(pairing, match) for pairing, match in locked if match.status == Match.Status.PLAYING]


def _rule(pairing: Pairing, match: Match, result: str, cause: str, ending: Ending | None = None) -> None:
    """Gives the locked match and its pairing the same result. `ending` is how the engine is to end a running match."""
    match.winner, match.reason = result if result in SIDES else "", "voided" if result == Result.VOID else str(cause)
    _set(pairing, result, cause)
    if match.status == Match.Status.PLAYING:
        play.perform(
            match=match, side=getattr(ending, "side", None), action=ending or Abort(), actor=Action.Actor.SERVER
        )
    else:
        remarks.details_changed(match)
        match.save(update_fields=["winner", "reason", *remarks.FIELDS])


def _set(pairing: Pairing, result: str, cause: str = "") -> None:
    pairing.result, pairing.cause, pairing.decided_at = result, cause, pairing.decided_at or timezone.now()
    pairing.save(update_fields=["result", "cause", "decided_at"])
    announce(TournamentChanged(pairing.tournament_id))
    # A league makes no rulings: its table follows the matches, whose players are told of those.
    if cause and not pairing.tournament.is_league:
        announce(ResultRuled(pairing))


def _with_players(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    return pairings.select_related("tournament", "red__player", "blue__player")
