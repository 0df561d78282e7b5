"""The record of a stored match."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from games.engine import SIDES
from games.engine.record import write_record
from games.errors import Refusal
from games.matches.reading import instant
from games.models import Action, DiceRoll, Match
from games.wording import gettext_noop


def record_of(match: Match) -> dict[str, Any]:
    if match.status != Match.Status.FINISHED:
        raise Refusal(
            "not_over", gettext_noop("The record shows the dice's seed, so it opens only when the match is over.")
        )
    if match.started_at is None:
        raise Refusal("not_found", gettext_noop("This match never started, so it has no record."))
    return records_of([match])[match.pk]


def records_of(matches: Collection[Match]) -> dict[str, dict[str, Any]]:
    """By id, the records of those matches that were played and are over, in two queries."""
    over = {match.pk: match for match in matches if match.started_at and match.status == Match.Status.FINISHED}
    throws, actions, records = defaultdict(list), defaultdict(list), {}
    rolls = DiceRoll.objects.filter(turn__match__in=over).order_by("turn__number")
    for match_id, first, second in rolls.values_list("turn__match", "first", "second"):
        throws[match_id].append((first, second))
    for match_id, data in _taken().filter(match__in=over).values_list("match", "data"):
        actions[match_id].append(data)
    for pk, match in over.items():
        record = write_record(state=match.load_state(), dice=match.load_dice(), throws=throws[pk], actions=actions[pk])
        # Use the commitment that the players were shown, not one worked out again from the stored seed.
        record["dice"]["commitment"] = match.commitment
        records[pk] = {**record, "match": _label_of(match)}
    return records


def recorded_actions(match: Match) -> list[dict[str, Any]]:
    """Both sides' actions, which are secret while the match is running."""
    return list(_taken().filter(match=match).values_list("data", flat=True))


def _taken() -> QuerySet[Action]:
    return Action.objects.filter(number__gt=0).order_by("number")


def _label_of(match: Match) -> dict[str, Any]:
    """The record's `match` part. No fingerprint covers it, because names can change and a result can be overruled."""
    return {
        "id": match.pk,
        "players": {side: match.sides[side].name for side in SIDES},
        "started_at": instant(match.started_at),
        "finished_at": instant(match.finished_at),
        "annulled": match.annulled,
        **({"ruling": match.result.to_json()} if match.result and match.result.is_ruling else {}),
        **({"practice": True} if match.practice else {}),
    }
