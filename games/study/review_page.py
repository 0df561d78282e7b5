"""A review as the page shows it to one side: a sentence, a graph, and the costliest turns."""

from collections.abc import Mapping
from typing import Any

from games.display import coaching
from games.display.swings import Swing, main_cause, swings_of, totals_for
from games.engine import Rules, Side

TURNS_SHOWN = 3
# Smaller swings get no mark on the graph.
MARKED_SWING = 0.08


def page_of(review: Mapping[str, Any], side: Side, name: str, rules: Rules) -> dict[str, Any]:
    swings = swings_of(review)
    own = sorted((one for one in review["mistakes"] if one["side"] == side), key=lambda one: -one["loss"])
    return {
        "summary": coaching.summary(review, side, name),
        "totals": {cause: coaching.signed(total) for cause, total in totals_for(side, swings).items()},
        "mistakes": [_mistake(one, rules) for one in own[:TURNS_SHOWN]],
        "chances": [*(swing.before for swing in swings), review["end"]],
        "swings": [{"text": coaching.swing_in_words(swing), "cause": _marked_cause(swing)} for swing in swings],
    }


def _mistake(mistake: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    return {
        **mistake,
        "points": round(100 * mistake["loss"]),
        "advice": coaching.steps_in_words(mistake["better"], rules),
        "why": coaching.reason_in_words(mistake["reason"], rules),
    }


def _marked_cause(swing: Swing) -> str | None:
    return main_cause(swing.parts) if abs(swing.after - swing.before) >= MARKED_SWING else None
