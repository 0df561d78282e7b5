"""A match as frames for the replay viewer. They hold both sides' secrets: the caller decides who may see them."""

import base64
from collections.abc import Iterator
from typing import Any

from games.display.bonuses import words_for_scripts
from games.engine import SIDES, Change, Event, Field, Rules, Side, State, other
from games.engine.hexes import distance
from games.engine.record import replay
from games.engine.rules import ZONE_RADIUS
from games.engine.wire import unfogged_to_json
from games.matches import reading
from games.models import Match
from games.study import dice_log, records

SHOWN_KEYS = ("turn", "to_move", "dice", "points", "children", "stolen", "command_points", "bonuses", "result")


def replay_of(match: Match) -> dict[str, Any]:
    """Any started match's replay. Frame 0 is the start, frame N follows action N, and each has only what changed."""
    frames = []
    previous: dict[str, Any] = {}
    before: State | None = None
    for change in _changes(match):
        position = _position(change.state)
        frame = {key: value for key, value in position.items() if key not in previous or value != previous[key]}
        mover = before.to_move if before else "red"
        frame["events"] = {**change.events, "lifted": _lifted_events(change, mover)}
        if before and (missed := _near_miss(before, change)):
            frame["missed"] = missed
        frames.append(frame)
        previous, before = position, change.state
    setting = {"field": match.field, "zone_radius": ZONE_RADIUS, "players": reading.players_of(match)}
    return {**setting, **words_for_scripts(match.field_and_rules[1]), **reading.result_of(match), "frames": frames}


def _changes(match: Match) -> Iterator[Change]:
    actions = records.recorded_actions(match)
    # Read after the actions, so that a turn that begins meanwhile has its throw. The seed is never touched.
    throws = [(roll.first, roll.second) for roll in dice_log.rolls_of(match)]
    field, rules = Field.from_json(match.field), Rules.from_json(match.rules)
    return (change for _, change in replay(field, rules, actions, lambda turn, lucky: throws[turn - 1]))


def _position(state: State) -> dict[str, Any]:
    whole = unfogged_to_json(state)
    position = {key: whole[key] for key in SHOWN_KEYS}
    for side in SIDES:
        position[f"{side}_sees"] = list(state.seen_by(side))
        position[f"{side}_sight"] = _packed(state.field.draw(state.sight_of(side)))
    return position


def _packed(rows: list[str]) -> str:
    """Rows of 0 and 1 as base64, eight hexes to a byte."""
    bits = "".join(rows)
    size = (len(bits) + 7) // 8
    return base64.b64encode(int(bits.ljust(8 * size, "0"), 2).to_bytes(size)).decode()


def _lifted_events(change: Change, mover: Side) -> list[Event]:
    """What an onlooker sees: the mover's events, with what only the other side was told filled in."""
    told = change.events[other(mover)]
    lifted = []
    for event in change.events[mover]:
        twins = [twin for twin in told if twin["type"] == event["type"]]
        if event["type"] == "start":
            lifted.append({**event, "children": event["children"] + twins[0]["children"]})
        elif event["type"] == "snatch" and event["child"] is None:
            lifted.append(twins[0])
        elif event["type"] == "returned" and event["at"] is None:
            lifted.append(next(twin for twin in twins if twin["child"] == event["child"]))
        elif event["type"] not in ("seen", "lost"):
            lifted.append(event)
    return lifted


def _near_miss(before: State, change: Change) -> dict[str, Any] | None:
    """Finds a child who walked right next to an enemy and never saw him, if this action has one."""
    events = change.events[before.to_move]
    steps = [event for event in events if event["type"] == "step"]
    noticed = {*before.seen_by(before.to_move), *(event["child"] for event in events if event["type"] == "seen")}
    for enemy in before.teams[other(before.to_move)]:
        if enemy.at and enemy.id not in noticed and any(distance(step["at"], enemy.at) <= 1 for step in steps):
            return {"by": steps[0]["child"], "child": enemy.id, "at": list(enemy.at)}
    return None
