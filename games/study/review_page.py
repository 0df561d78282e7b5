"""A review as the page shows it to one side. Every figure on it is that side's chance, by what it knew."""

from collections.abc import Mapping
from typing import Any

from games.display import coaching
from games.display.swings import CAUSES, swings_of
from games.matches import reading
from games.models import Seat

TURNS_SHOWN = 3


def page_of(review: Mapping[str, Any], seat: Seat, *, is_own: bool) -> dict[str, Any]:
    """`is_own` says that the reader played this side, and no other."""
    side, rules = seat.colour, seat.match.field_and_rules[1]
    swings, view = swings_of(review, side), {"you": side, "players": reading.players_of(seat.match)}
    own = sorted((one for one in review["mistakes"] if one["side"] == side), key=lambda one: -one["loss"])
    turns = [turn for turn in review["turns"] if turn["side"] == side]
    mistakes = [
        {
            **mistake,
            "before": coaching.per_cent(swings[mistake["turn"] - 1].before),
            "after": coaching.per_cent(swings[mistake["turn"] - 1].after),
            "advice": coaching.steps_in_words(mistake["better"], rules, view, mistake["reason"]),
            "why": coaching.reason_in_words(mistake["reason"], rules),
        }
        for mistake in own[:TURNS_SHOWN]
    ]
    return {
        "side": side,
        "is_own": is_own,
        "summary": coaching.summary(review, side, None if is_own else seat.shown_name),
        "marks": {cause: sum(swing.cause == cause for swing in swings) for cause in CAUSES},
        "mistakes": mistakes,
        "costliest_turn": max(turns, key=lambda turn: turn["loss"])["turn"] if turns else 1,
        "chances": [*(swing.before for swing in swings), swings[-1].after],
        "swings": [
            {"text": coaching.swing_in_words(swing, None if is_own else side), "cause": swing.cause} for swing in swings
        ],
    }
