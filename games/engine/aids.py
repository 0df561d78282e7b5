"""The fog aids as the JSON that the API sends. They are made from one side's view and tracker, and nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from games.engine import threats
from games.engine.goals import Place
from games.engine.hexes import Hex
from games.engine.legality import retreat_options
from games.engine.tracking import Tracker, Whereabouts
from games.engine.view import View
from games.engine.wire import plan_to_json
from games.wording import Translate

# An enemy who may be on more than this share of the field is "almost anywhere".
ANYWHERE = 1 / 3


def whereabouts_to_json(tracker: Tracker) -> dict[str, list[list[int]]]:
    known = tracker.whereabouts()
    return {child: [list(at) for at in tracker.field.hexes_in(known[child].hexes)] for child in known}


def aids_to_json(tracker: Tracker, view: View | None) -> dict[str, Any]:
    """The aids of one side. For an earlier turn `view` is None, and the odds are left out."""
    field, known, sight = tracker.field, tracker.whereabouts(), tracker.sight
    hidden = 0
    for enemy in known.values():
        hidden |= 0 if enemy.in_sight else enemy.hexes
    enemies = {
        child: {
            "hexes": field.draw(enemy.hexes),
            "count": enemy.hexes.bit_count(),
            "anywhere": enemy.hexes.bit_count() > ANYWHERE * field.walkable.bit_count(),
            "may_carry": bool(enemy.laden[0]),
        }
        for child, enemy in known.items()
    }
    return {
        "enemies": enemies,
        "sight": field.draw(sight),
        "doubtful_bushes": [list(at) for at in field.hexes_in(hidden & sight & field.bushes)],
        "thieves": [
            {**asdict(thief), "odds": thief.odds._asdict()} for thief in (threats.thieves(view, known) if view else ())
        ],
        "retreats": _retreats(view, known) if view else [],
    }


def aided_plan(
    view: View,
    tracker: Tracker,
    child: str,
    via: Sequence[Hex],
    to: Place | None = None,
    translate: Translate = str,
    *,
    with_reach: bool = True,
) -> dict[str, Any]:
    """In your own turn, a plan with its danger. In the enemy's, one for your next, with the odds of paying for it."""
    plan = plan_to_json(planning_view(view), child, via, to, translate, with_reach=with_reach)
    if view.to_move != view.you:
        return {**plan, "odds": threats.odds_of(view, view.you, lambda points, _: points >= plan["cost"])._asdict()}
    if not (via or to):
        return plan
    danger = threats.danger_at(view, tracker.whereabouts(), child, tuple(plan["path"][-1])) if plan["path"] else None
    return {**plan, "danger": _danger_to_json(danger)}


def planning_view(view: View) -> View:
    """The view on which a player with the aids plans: in the enemy's turn, that of his own next one."""
    return view if view.to_move == view.you else threats.view_ahead(view)


def _retreats(view: View, known: Mapping[str, Whereabouts]) -> list[dict[str, Any]]:
    if view.retreat is None:
        return []
    dangers = {at: threats.danger_at(view, known, view.retreat.child, at) for at in retreat_options(view)}
    return [{"at": list(at), "danger": _danger_to_json(danger)} for at, danger in dangers.items()]


def _danger_to_json(danger: threats.Danger | None) -> dict[str, Any] | None:
    if danger is None:
        return None
    return {"odds": danger.odds._asdict(), "seen": list(danger.seen), "unseen": list(danger.unseen)}
