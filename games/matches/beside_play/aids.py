"""The fog aids of one seat. Checkpoints keep their cost the same however long the match has lasted."""

from collections.abc import Sequence
from typing import Any

from games.display.refusals import translator
from games.engine import Hex
from games.engine.aids import aided_plan, aids_to_json, whereabouts_to_json
from games.engine.goals import Place
from games.engine.tracking import Tracker
from games.errors import Refusal
from games.matches.access import require_aids
from games.matches.beside_play import marks
from games.matches.reading import engine_view
from games.models import Checkpoint, Match, Seat
from games.wording import gettext_noop

TURNS_A_CHECKPOINT = 4


def whereabouts_of(*, seat: Seat) -> dict[str, Any]:
    tracker, version = tracker_of(seat)
    return {"version": version, "enemies": whereabouts_to_json(tracker)}


def aids_of(*, seat: Seat, turn: int | None = None) -> dict[str, Any]:
    """All that the board draws: now, or at the end of an earlier turn."""
    if turn is not None and turn >= seat.match.turn:
        require_aids(seat.match)
        raise Refusal("not_possible", gettext_noop("That turn has not ended yet."))
    tracker, version = tracker_of(seat, turn)
    return {"version": version, **aids_to_json(tracker, None if turn else engine_view(seat)), **marks.marks_of(seat)}


def aided_plan_of(*, seat: Seat, child: str, via: Sequence[Hex], to: Place | None = None) -> dict[str, Any]:
    plan = aided_plan(engine_view(seat), tracker_of(seat)[0], child, via, to, translator())
    return {"version": seat.match.version_of(seat.colour), **plan}


def forget(match: Match) -> None:
    if match.started_at:
        Checkpoint.objects.filter(seat__in=match.sides.values()).delete()


def tracker_of(seat: Seat, last_turn: int | None = None) -> tuple[Tracker, int]:
    """The tracker after the side's events, up to the end of `last_turn`, and the number of the last of them."""
    match, side = seat.match, seat.colour
    require_aids(match)
    field, rules = match.field_and_rules
    # Ignore later checkpoints, which another request may have stored since `match` was loaded.
    kept = seat.checkpoints.filter(turn__lte=last_turn or match.turn - 1).order_by("-turn").first()
    tracker = Tracker.from_json(kept.tracker, field, side, rules) if kept else Tracker(field, side, rules)
    rows = match.actions.filter(number__gte=kept.action if kept else 0, number__lt=match.action_count)
    rows = rows.filter(turn__lte=last_turn) if last_turn else rows
    version, passed = kept.event if kept else 0, []
    if kept and kept.turn == last_turn:
        return tracker, version
    for action, batch in rows.order_by("number").values_list("number", f"{side}_events"):
        for event in batch:
            if event["n"] <= version:
                continue
            tracker.follow([event])
            version = event["n"]
            if event["type"] != "end_turn":
                continue
            if (turn := event["turn"]) % TURNS_A_CHECKPOINT == 0:
                passed.append(Checkpoint(seat=seat, turn=turn, action=action, event=version, tracker=tracker.to_json()))
            if turn == last_turn:
                break
    if passed and match.status == Match.Status.PLAYING:
        Checkpoint.objects.bulk_create(passed, ignore_conflicts=True)
    return tracker, version
