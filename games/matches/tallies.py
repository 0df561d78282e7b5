"""The sums of a player's finished matches: by kind, by opponent, and of his dice.

The sums of old matches are stored as they are read, so that a page adds up only the latest few.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from accounts.models import User
from games.models import Seat, StoredTally
from games.models.results import Result
from games.models.terms import BETWEEN_FRIENDS, Clock, MatchKind, Terms

STORED_EVERY = 30
# By then, the transaction that ended a match has long been committed.
SETTLED = timedelta(minutes=5)
# A match counts for a rating once each side has had a turn.
FIRST_RATED_TURN = 3
# Two players' usual terms are the commonest of this many latest.
TERMS_KEPT = 3
TERMS = ("size", "clock_seconds", "increment_seconds", "rated", "aids")
OF_THE_MATCH = ("kind", "origin", "turn", "winner", "reason", "annulled", "ruleset", *TERMS)


class Score(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0


@dataclass
class Tally:
    # By "all", a side, a size or a pace, against people. Against the computer, by "level" and the level's id.
    scores: dict[str, list[int]] = field(default_factory=dict)
    # By each opponent's id, as text: the `score`, and of the latest matches `at`, `terms` and `as_friends`.
    rivals: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The throws, their pips and their doubles: first of plain dice, and then of dice with no ones.
    dice: list[list[int]] = field(default_factory=lambda: [[0, 0, 0], [0, 0, 0]])

    def score(self, key: str = "all") -> Score:
        return Score(*self.scores.get(key, ()))

    def against(self, player_id: int) -> Score:
        return Score(*self.rivals.get(str(player_id), {}).get("score", ()))

    def usual_terms(self, player_id: int) -> Terms:
        if not (latest := self.rivals.get(str(player_id), {}).get("terms")):
            return Terms()
        size, seconds, increment, rated, aids = Counter(map(tuple, latest)).most_common(1)[0][0]
        return Terms(size, Clock(seconds, increment), rated, aids)

    def are_friends(self, player_id: int) -> bool:
        return bool(self.rivals.get(str(player_id), {}).get("as_friends"))


def tally_of(player: User, *, with_dice: bool = False) -> Tally:
    """Without `with_dice`, the latest matches' dice are left out."""
    stored = StoredTally.objects.filter(player=player).first()
    tally, seats = Tally(**stored.data) if stored else Tally(), Seat.objects.filter(player=player)
    seats = seats.filter(finished_at__gt=stored.until) if stored and stored.until else seats.exclude(finished_at=None)
    rows, settled = _rows(seats, most=None if stored else STORED_EVERY), timezone.now() - SETTLED
    if not stored and len(rows) == STORED_EVERY:
        # The row must be there before the count begins, for its edition to guard the count.
        StoredTally.objects.bulk_create([StoredTally(player=player)], ignore_conflicts=True)
        return tally_of(player, with_dice=with_dice)
    if stored and len(old := [row for row in rows if row.finished_at <= settled]) >= STORED_EVERY:
        _add_results(tally, old)
        _add_dice(tally, seats.filter(finished_at__lte=settled))
        StoredTally.objects.filter(player=player, edition=stored.edition).update(until=settled, data=vars(tally))
        rows, seats = rows[len(old) :], seats.filter(finished_at__gt=settled)
    _add_results(tally, rows)
    if with_dice and rows:
        _add_dice(tally, seats)
    return tally


def forget(player_ids: Iterable[int | None]) -> None:
    """Call it in the transaction that changes a finished match of theirs."""
    rows = [StoredTally(player_id=pk) for pk in sorted(set(filter(None, player_ids)))]
    columns = ["until", "data", "edition"]
    StoredTally.objects.bulk_create(rows, update_conflicts=True, unique_fields=["player"], update_fields=columns)


def pace_of(clock: Clock) -> str:
    return "live" if clock.is_live else "slow" if clock else "no_clock"


def _rows(seats: QuerySet[Seat], most: int | None) -> list[Any]:
    other = Seat.objects.filter(match=OuterRef("match")).exclude(side=OuterRef("side"))
    named: dict[str, Any] = {"rival": Subquery(other.values("player")), "level": Subquery(other.values("computer"))}
    named |= {name: F(f"match__{name}") for name in OF_THE_MATCH}
    found = seats.annotate(**named).order_by("finished_at", "pk")
    return list(found.values_list("side", "finished_at", *named, named=True)[:most])


def _add_results(tally: Tally, rows: Iterable[Any]) -> None:
    for row in rows:
        scores = []
        if row.kind == MatchKind.COMPUTER and row.turn >= FIRST_RATED_TURN and not row.ruleset:
            scores = [tally.scores.setdefault(f"level {row.level}", [0, 0, 0])]
        elif row.kind == MatchKind.PEOPLE and row.turn:
            rival = tally.rivals.setdefault(str(row.rival), {"score": [0, 0, 0], "terms": []})
            rival["terms"] = [[getattr(row, name) for name in TERMS], *rival["terms"]][:TERMS_KEPT]
            rival["at"] = int(row.finished_at.timestamp())
            rival["as_friends"] = rival.get("as_friends") or row.origin in BETWEEN_FRIENDS
            keys = ("all", row.side, row.size, pace_of(Clock(row.clock_seconds)))
            scores = [rival["score"], *(tally.scores.setdefault(key, [0, 0, 0]) for key in keys)]
        for score in scores if Result(None, row.reason, row.annulled).counts else ():
            score[0 if row.winner == row.side else 2 if row.winner else 1] += 1


def _add_dice(tally: Tally, seats: QuerySet[Seat]) -> None:
    """Practice is left out, because it copies throws and takes them back."""
    own = seats.filter(match__kind__in=(MatchKind.PEOPLE, MatchKind.COMPUTER), match__turns__side=F("side"))
    first, second = (F(f"match__turns__roll__{die}") for die in ("first", "second"))
    sums = (Count("pk"), Sum(first + second), Count("pk", filter=Q(match__turns__roll__first=second)))
    by_kind = own.values_list("match__turns__roll__lucky_luke").annotate(**dict(zip("abc", sums, strict=True)))
    for has_no_ones, *figures in by_kind.order_by():
        tally.dice[has_no_ones] = [old + new for old, new in zip(tally.dice[has_no_ones], figures, strict=True)]
