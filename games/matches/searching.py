"""Narrows the list of a player's own matches."""

from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from typing import Literal

from django.db.models import Exists, F, OuterRef, Q

from accounts.models import User
from accounts.names import name_key
from games.matches import listing, tallies
from games.models import Seat
from games.models.match import COMPUTER_NAMES, computer_as_shown
from games.models.results import counted
from games.models.terms import MatchKind, Origin

Outcome = Literal["won", "lost", "drawn"]
Kind = Literal["rated", "casual", "league", "tournament", "computer", "practice", "one_device"]
# On one device the player has both sides, and practice counts for nothing.
_SCORED = counted("match__") & Q(match__kind__in=(MatchKind.PEOPLE, MatchKind.COMPUTER))
OUTCOMES: dict[Outcome, Q] = {
    "won": _SCORED & Q(match__winner=F("side")),
    "lost": _SCORED & ~Q(match__winner=F("side")) & ~Q(match__winner=""),
    "drawn": _SCORED & Q(match__winner=""),
}
KINDS: dict[Kind, Q] = {
    "rated": Q(match__rated=True),
    "casual": Q(match__rated=False, match__kind=MatchKind.PEOPLE),
    "league": Q(match__origin=Origin.LEAGUE),
    "tournament": Q(match__origin=Origin.TOURNAMENT),
    "computer": Q(match__kind=MatchKind.COMPUTER),
    "practice": Q(match__kind=MatchKind.PRACTICE),
    "one_device": Q(match__kind=MatchKind.ONE_DEVICE),
}
BY_NAME = (Origin.NAME, Origin.REMATCH, Origin.FRIENDS)
EARLIEST, LATEST = date(2000, 1, 1), date(2999, 12, 31)
NAME_COLUMNS = ("username", "nickname", "is_guest", "made_by_club", "deleted_at")


@dataclass(frozen=True)
class Search:
    # A part of a name, as the player is shown it.
    opponent: str = ""
    result: Outcome | None = None
    kind: Kind | None = None
    # The first and the last day on which a match ended.
    since: date | None = None
    until: date | None = None

    def condition(self, player: User, zone: tzinfo) -> Q:
        """On the player's seats."""
        wanted = _against(player, self.opponent) if self.opponent.strip() else Q()
        wanted &= (OUTCOMES[self.result] if self.result else Q()) & (KINDS[self.kind] if self.kind else Q())
        for day, lookup, moment in ((self.since, "gte", time.min), (self.until, "lte", time.max)):
            if day:
                wanted &= Q(
                    **{f"finished_at__{lookup}": datetime.combine(min(max(day, EARLIEST), LATEST), moment, zone)}
                )
        return wanted


def _against(player: User, text: str) -> Q:
    """Only names that he has been shown are searched, so that nothing is learnt of anyone else."""
    key, invited = name_key(text), player.seats.filter(finished_at=None, match__origin__in=BY_NAME).values("match")
    ids = {*map(int, tallies.tally_of(player).rivals), *listing.running_opponents(player)}
    ids.update(filter(None, Seat.objects.filter(match__in=invited).values_list("player", flat=True)))
    known = User.objects.filter(pk__in=ids - {player.pk}).only(*NAME_COLUMNS)
    meant = [one.pk for one in known if key in name_key(one.display_name) or key in name_key(one.shown_name)]
    levels = [level for level, name in COMPUTER_NAMES.items() if key in name_key(f"{name} {computer_as_shown(level)}")]
    found = Q(match__in=Seat.objects.filter(player__in=meant).values("match"))
    return found | Q(Exists(Seat.objects.filter(match=OuterRef("match"), computer__in=levels))) if levels else found
