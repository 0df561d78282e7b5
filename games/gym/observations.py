"""One side's knowledge as planes. Nothing is given to this module but that side's views and events."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from games.bots.ground import FAR, FIELDS_REMEMBERED, ground_of
from games.engine import BONUSES, Event, Field, Rules, Side, View, other
from games.engine.bonuses import LASTING_EFFECTS
from games.engine.tracking import Tracker
from games.gym.actions import mask_of

Observation = dict[str, NDArray[np.uint8] | NDArray[np.int8]]
# Each of these planes is named after a bonus, and shows its effect, whichever bonus gives it.
LASTING = {key: effect for key, bonus in BONUSES.items() for effect in bonus.effects.keys() & LASTING_EFFECTS}
GROUND = ("tree", "bush", "fence", "own_zone", "enemy_zone", "own_home", "enemy_home", "way_to_flag", "way_home")
PIECES = (
    *("child_1", "child_2", "child_3", "own_caught", "own_thief", "sight"),
    *("enemy_1", "enemy_2", "enemy_3", "enemy_in_sight", "enemy_caught", "enemy_thief"),
)
NUMBERS = (
    *("points_left_1", "points_left_2", "points_left_3", "throw", "turn", "own_turn", "must_retreat"),
    *("own_flag_stolen", "enemy_flag_stolen", "own_command_points", "enemy_command_points"),
    *(f"{whose}_{bonus}" for whose in ("own", "enemy") for bonus in LASTING),
)
PLANES = (*GROUND, *PIECES, *NUMBERS)
HIGHEST = 255


class Observer:
    """Follows one side of one match."""

    def __init__(self, field: Field, side: Side, rules: Rules) -> None:
        self._tracker, self._followed = Tracker(field, side, rules), 0
        self._bytes_a_set = field.stride * field.height // 8 + 1
        self._bit_of_each_hex = np.array([field.index(at) for at in field.hexes()])
        self._ground, self._shape = _ground_planes(field, side).tobytes(), (len(PLANES), field.height, field.width)
        self._filled = _filled_planes(field.height * field.width)

    def observe(self, view: View, events: Sequence[Event]) -> Observation:
        """`events` is all that the side has perceived."""
        self._tracker.follow(events[self._followed :])
        self._followed = len(events)
        packed = b"".join([hexes.to_bytes(self._bytes_a_set, "little") for hexes in self._pieces(view)])
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").reshape(len(PIECES), -1)
        pieces = bits.take(self._bit_of_each_hex, axis=1, mode="clip")
        # Joining bytes is quicker than filling an array in three steps.
        planes = bytearray().join([self._ground, pieces.data, *[self._filled[number] for number in _numbers(view)]])
        return {
            "observation": np.ndarray(self._shape, np.uint8, planes),
            "action_mask": np.frombuffer(mask_of(view), np.int8),
        }

    def _pieces(self, view: View) -> list[int]:
        bit, enemies = view.field.bit, self._tracker.whereabouts().values()
        own, caught, thief, in_sight, caught_enemies, enemy_thief = [], 0, 0, 0, 0, 0
        for child in view.team:
            own.append(here := bit(child.at) if child.at else 0)
            caught |= here if child.state == "caught" else 0
            thief |= here if child.carrying else 0
        for child in view.enemies:
            in_sight |= (here := bit(child.at) if child.at else 0)
            caught_enemies |= here if child.state == "caught" else 0
        for enemy in enemies:
            enemy_thief |= enemy.laden[0]
        anywhere = [enemy.hexes for enemy in enemies]
        return [*own, caught, thief, view.sight, *anywhere, in_sight, caught_enemies, enemy_thief]


def _numbers(view: View) -> list[int]:
    sides = you, enemy = view.you, other(view.you)
    return [
        *[child.points_left for child in view.team],
        view.points,
        min(view.turn, HIGHEST),
        view.to_move == you,
        view.retreat is not None,
        view.stolen[you],
        view.stolen[enemy],
        *[min(view.command_points[side], HIGHEST) for side in sides],
        *[view.has(side, effect) for side in sides for effect in LASTING.values()],
    ]


@lru_cache(maxsize=FIELDS_REMEMBERED)
def _ground_planes(field: Field, side: Side) -> NDArray[np.uint8]:
    ground, sides = ground_of(field), (side, other(side))
    sets = [field.trees, field.bushes, field.fences, *(field.zones[one] for one in sides)]
    sets += [field.bit(field.homes[one]) for one in sides]
    marks = [np.frombuffer("".join(field.draw(hexes)).encode(), np.uint8) == ord("1") for hexes in sets]
    cells = [ground.cell.get(at) for at in field.hexes()]
    ways = [[FAR if cell is None else way[side][cell] for cell in cells] for way in (ground.to_flag, ground.to_camp)]
    return np.array([*marks, *ways], np.uint8)


@cache
def _filled_planes(hexes: int) -> list[bytes]:
    return [bytes([number]) * hexes for number in range(HIGHEST + 1)]
