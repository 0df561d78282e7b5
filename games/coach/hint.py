"""What the coach advises in a practice match, and why."""

from collections.abc import Sequence
from typing import Any

from games.bots.master.player import Master
from games.coach.advice import Advice, advice_on, starts_of
from games.coach.reasons import reason_for
from games.engine import Event, View, action_to_json


def hint(view: View, events: Sequence[Event]) -> dict[str, Any]:
    """The steps as `actions` and `starts`, and the `reason` to take them. No steps advise ending the turn."""
    outlook = Master(0).outlook(view, events)
    advice = advice_on(outlook, outlook)
    reason = reason_for(view, advice, Advice([], outlook.imagined), view) if advice.steps else None
    actions = [action_to_json(step) for step in advice.steps]
    return {"actions": actions, "starts": starts_of(view, advice.steps), "reason": reason}
