"""The hats that a player earns: by beating the computer's animals, and by feats."""

from accounts.models import User
from games.contests import ladder
from games.display.outfits import FREE_HATS
from games.engine import Event
from games.matches import reading
from games.models import Match, Seat
from games.models.terms import MatchKind

CATCHES_FOR_A_WIZARD = 3


def award(*, match: Match) -> None:
    """For a locked match that has just ended. Nothing is earned before, so that a new hat tells nothing of the fog."""
    if match.reason != "flag" or match.kind not in (MatchKind.PEOPLE, MatchKind.COMPUTER):
        return
    for seat in match.sides.values():
        if seat.player and (hats := _deserved(seat)) and (new := sorted(hats - _earned_by(seat.player))):
            seat.earned = new
            Seat.objects.filter(pk=seat.pk).update(earned=new)


def hats_of(player: User) -> set[str]:
    """A win on the ladder counts even if it is older than the hats. What he wears he keeps, whatever is annulled."""
    beaten = {rung.level for rung in ladder.rungs_of(player) if rung.won}
    return {*FREE_HATS, *_earned_by(player), *beaten, *(one["hat"] for one in player.outfits if one["hat"])}


def _earned_by(player: User) -> set[str]:
    earned = player.seats.filter(earned__isnull=False).values_list("earned", flat=True)
    return {hat for hats in earned for hat in hats or ()}


def _deserved(seat: Seat) -> set[str]:
    match, events = seat.match, reading.events_of(seat=seat)
    has_won, field = match.winner == seat.side, match.position.field

    def own(kind: str) -> list[Event]:
        return [event for event in events if event["type"] == kind and event["side"] == seat.side]

    snatchers = [event["side"] for event in events if event["type"] == "snatch"]
    feats = {
        "wreath": any(field.bushes >> field.index(tuple(tag["at"])) & 1 for tag in own("tag")),
        "crown": has_won and snatchers[:1] == [seat.opponent.side],
        "wizard": len(own("catch")) >= CATCHES_FOR_A_WIZARD,
    }
    beaten = {seat.opponent.computer} if has_won and seat.opponent.computer and not match.ruleset else set()
    return {hat for hat, is_done in feats.items() if is_done} | beaten
