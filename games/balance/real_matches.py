"""Keeps the sums of finished matches up to date, a few matches at a time. A live match is never read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from games.balance.sums import Sums, digest_of, sums_of
from games.engine import SIDES, Rules
from games.matches.tallies import FIRST_RATED_TURN
from games.models import Action, BalanceSums, Match
from games.models.match import BALANCE_IS_BEHIND
from games.models.terms import MatchKind

MATCHES_A_STEP = 50


def behind(now: datetime | None = None) -> QuerySet[Match]:
    """The finished matches that have not been looked at, and those that were added and then annulled."""
    return Match.objects.filter(BALANCE_IS_BEHIND)


def catch_up() -> int:
    matches = list(behind().defer("field")[:MATCHES_A_STEP])
    if not matches:
        return 0
    # Read before the transaction, because a finished match's history never changes.
    sums = _sums_by_match([match for match in matches if _was_played_out(match)])
    with transaction.atomic():
        locked = behind().filter(pk__in=[match.pk for match in matches]).order_by("pk").select_for_update(no_key=True)
        now = {pk: (was_in, annulled) for pk, was_in, annulled in locked.values_list("pk", "in_balance", "annulled")}
        added = {pk for pk, (was_in, annulled) in now.items() if pk in sums and not annulled}
        changes: defaultdict[tuple[str, str, bool], Sums] = defaultdict(Counter)
        for match in matches:
            if match.pk in added:
                changes[_row_of(match)].update(sums[match.pk])
            elif match.pk in sums and now.get(match.pk, (False,))[0]:
                changes[_row_of(match)].subtract(sums[match.pk])
        for (digest, size, with_the_computer), change in sorted(changes.items()):
            rows = BalanceSums.objects.select_for_update()
            row = rows.get_or_create(digest=digest, size=size, with_the_computer=with_the_computer)[0]
            change.update(row.sums)
            rows.filter(pk=row.pk).update(sums=+change)
        Match.objects.filter(pk__in=added).update(in_balance=True)
        Match.objects.filter(pk__in=now.keys() - added).update(in_balance=False)
    return len(matches)


def sums_under(rules_by_size: Iterable[tuple[str, Rules]]) -> dict[bool, Sums]:
    """Of the matches with exactly these rules, by whether the computer played."""
    wanted = Q(*(Q(size=size, digest=digest_of(rules)) for size, rules in rules_by_size), _connector=Q.OR)
    found: dict[bool, Sums] = {False: Counter(), True: Counter()}
    for with_the_computer, sums in BalanceSums.objects.filter(wanted).values_list("with_the_computer", "sums"):
        found[with_the_computer].update(sums)
    return found


def _was_played_out(match: Match) -> bool:
    """The engine's ending counts, and not a tournament's ruling. Practice and one device say little of the rules."""
    outcome = match.state and match.state["outcome"]
    is_a_contest = match.kind in (MatchKind.PEOPLE, MatchKind.COMPUTER)
    return bool(is_a_contest and outcome and outcome["reason"] != "abort" and match.turn >= FIRST_RATED_TURN)


def _row_of(match: Match) -> tuple[str, str, bool]:
    return digest_of(Rules.from_json(match.rules)), match.size, match.kind == MatchKind.COMPUTER


def _sums_by_match(matches: Sequence[Match]) -> dict[str, Sums]:
    bought: defaultdict[str, dict[Any, Sums]] = defaultdict(lambda: {side: Counter() for side in SIDES})
    purchases = Action.objects.filter(match__in=matches, data__type="bonus")
    for match_id, side, action in purchases.values_list("match", "side", "data"):
        bought[match_id][side][action["bonus"]] += 1

    def facts_of(match: Match) -> dict[str, Any]:
        outcome = (match.state or {})["outcome"]
        ending = {"winner": outcome["winner"], "ending": outcome["reason"], "turns": match.turn}
        return {"first": SIDES[0], **ending, "purchases": bought[match.pk]}

    return {match.pk: sums_of(facts_of(match)) for match in matches}
