"""A short Workshop match in which red passes the flag unseen, and blue then whistles."""

from dataclasses import replace
from functools import cache

from games.engine import Bonus, Dice, Field, Handicap, action_to_json, apply, start
from games.engine.actions import parse_recorded_action
from games.engine.record import write_record
from games.engine.rule_sets import WORKSHOP, check
from tests.support.maps import field_with, seed_throwing

OWL = Bonus("<b>Owl</b> at 100%(s)", {"bush_sight": 1, "extra_point": 3}, turns=2)
# Red's handicap lets the match come to the point in two turns.
RULES = check(
    replace(
        WORKSHOP,
        costs={**WORKSHOP.costs, "owl": 1},
        bonuses={**WORKSHOP.bonuses, "owl": OWL},
        sight=12,
        handicap=Handicap("red", command_points=3, steps=2),
    )
)
HOMES = {"red": (1, 2), "blue": (23, 14)}
POSTS = {
    "red": [(19, 14), (20, 16), (1, 9), (7, 3), (3, 7), (6, 4)],
    "blue": [(10, 29), (12, 29), (14, 29), (16, 29), (18, 29), (8, 29)],
}
ACTIONS = [
    {"type": "move", "child": "red1", "path": [[20, 14], [21, 14], [22, 14], [23, 14], [24, 14], [24, 15]]},
    {"type": "bonus", "bonus": "false_trail"},
    {"type": "bonus", "bonus": "smoke_screen"},
    {"type": "bonus", "bonus": "owl"},
    {"type": "end_turn"},
    {"type": "bonus", "bonus": "whistle"},
    {"type": "end_turn"},
    {"type": "move", "child": "red2", "path": [[20, 15], [20, 14], [20, 13], [20, 12], [20, 11], [20, 10], [20, 9]]},
    {"type": "end_turn"},
    {"type": "resign", "side": "blue"},
]


@cache
def workshop_record():
    dice = Dice(seed_throwing([(4, 3)]), "aa", "bb")
    changes, actions = [start(Field(field_with({}).rows, HOMES, POSTS), RULES, dice.throw)], []
    for data in ACTIONS:
        state = changes[-1].state
        actions.append(parse_recorded_action(data, state.to_move))
        changes.append(apply(state, state.to_move, actions[-1], dice.throw))
    throws = [change.throw.dice for change in changes if change.throw]
    return write_record(state=changes[-1].state, dice=dice, throws=throws, actions=map(action_to_json, actions))
