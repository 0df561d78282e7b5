"""Finds a tournament, and decides in the same step whether the player may see it or run it."""

from accounts.models import User
from games import policy
from games.errors import Refusal
from games.matches.access import MATCH_ID
from games.models import Tournament
from games.wording import gettext_noop


def visible(tournament_id: str, reader: User | None, *, lock: bool = False) -> Tournament:
    found = policy.tournaments_for(reader).select_related("maker", "club")
    found = found.select_for_update(no_key=True, of=["self"]) if lock else found
    tournament = found.filter(pk=tournament_id).first() if MATCH_ID.fullmatch(tournament_id) else None
    if tournament is None:
        raise Refusal("not_found", gettext_noop("There is no such tournament, or it is not yours to see."))
    return tournament


def run_by(tournament_id: str, player: User, *, lock: bool = True) -> Tournament:
    policy.require(player, "play")
    tournament = visible(tournament_id, player, lock=lock)
    if not policy.runs(player, tournament):
        raise Refusal("forbidden", gettext_noop("Only the tournament’s organiser can do that."))
    return tournament


def require_unfinished(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.FINISHED:
        raise Refusal("not_possible", gettext_noop("This tournament is over."))
