"""Where the enemies probably are, as a careful player would remember it: one guess each."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from games.bots.position import Position
from games.engine import Event, Move, View

TURNS_REMEMBERED = 10


@dataclass(frozen=True, slots=True)
class Guess:
    cell: int
    # From 0 to 1; 1 for an enemy in sight, or just revealed.
    trust: float
    carrying: bool
    # He is caught, and will miss his next turn.
    held: bool = False


class Memory:
    def __init__(self, position: Position, events: Sequence[Event]) -> None:
        self.position = position
        view, ground = position.view, position.ground
        first = bisect_left(events, view.turn - TURNS_REMEMBERED, key=itemgetter("turn"))
        last_seen: dict[str, tuple[int, int]] = {}
        # Where the enemy thief was last known to be, and the points thrown for him since.
        trail, thrown, thief_id = ground.home[position.me], 7 * TURNS_REMEMBERED // 2, None
        self.turns_carried = TURNS_REMEMBERED // 2
        # The cells that our children entered in this turn. Nobody can be hiding on them.
        self.trodden: set[int] = set()
        # Where a bonus has shown the thief to be in this turn.
        self.revealed: int | None = None
        for event in events[first:]:
            kind = event["type"]
            if kind == "step":
                if event["turn"] == view.turn:
                    self.trodden.add(ground.cell[tuple(event["at"])])
            elif kind == "seen":
                cell = ground.cell[tuple(event["at"])]
                last_seen[event["child"]] = cell, event["turn"]
                if event["carrying"]:
                    trail, thrown, thief_id = cell, 0, event["child"]
            elif kind == "revealed" and event["side"] == position.me:
                trail, thrown, thief_id = ground.cell[tuple(event["at"])], 0, event["child"]
                self.revealed = trail if event["turn"] == view.turn and view.stolen[position.me] else None
            elif kind == "handed" and event["side"] == position.foe:
                thief_id = event["child"]
            elif kind == "throw" and event["side"] == position.foe:
                thrown += event["points"]
            elif kind == "snatch" and event["side"] == position.foe:
                trail, thrown, thief_id = ground.home[position.me], 0, event["child"]
            elif kind == "snatch":
                self.turns_carried = (view.turn - event["turn"]) // 2
            elif kind == "tag":
                last_seen.pop(event["child"], None)
        self.enemies = {
            enemy.id: Guess(position.cells[enemy.id], 1, enemy.carrying, (enemy.recovers_on or 0) > view.turn + 1)
            for enemy in view.enemies
            if enemy.at
        }
        if view.stolen[position.me] and not self.thief:
            name = thief_id if thief_id and thief_id not in self.enemies else "thief"
            cell, trust = (self._follow(trail, thrown), 0.5) if self.revealed is None else (self.revealed, 1)
            self.enemies[name] = Guess(cell, trust, carrying=True)
        for name, (cell, turn) in last_seen.items():
            if name not in self.enemies and (place := self._hiding_place(cell)) is not None:
                self.enemies[name] = Guess(place, 0.9 ** (view.turn - turn + 1), carrying=False)

    @property
    def thief(self) -> Guess | None:
        return next((guess for guess in self.enemies.values() if guess.carrying), None)

    def tagging_move(self) -> Move | None:
        """Onto the thief, if he is in sight or has been revealed."""
        position = self.position
        return position.tagging_move() or (None if self.revealed is None else position.cheapest_move(self.revealed))

    def _could_hide_on(self, cell: int) -> bool:
        view, ground = self.position.view, self.position.ground
        if cell in self.trodden or cell in self.position.cells.values():
            return False
        covered = cell in ground.bushes and not view.has(view.you, "bush_sight")
        return covered or not view.sight >> view.field.index(ground.hexes[cell]) & 1

    def _hiding_place(self, cell: int) -> int | None:
        return next((at for at in (cell, *self.position.ground.exits[cell]) if self._could_hide_on(at)), None)

    def _follow(self, trail: int, thrown: int) -> int:
        """Where an unseen thief has got to: in a bush beside where he vanished, or else on the straight way home."""
        ground = self.position.ground
        to_camp = ground.to_camp[self.position.foe]
        bushes = [cell for cell in ground.exits[trail] if cell in ground.bushes and self._could_hide_on(cell)]
        if bushes and not thrown:
            return min(bushes, key=to_camp.__getitem__)
        way = ground.downhill(to_camp, trail)[:-1] or [trail]
        return way[min(thrown + 2, len(way) - 1)]


def lull_of(view: View, events: Sequence[Event]) -> int:
    """How many turns have passed since either flag changed hands."""
    return view.turn - next((event["turn"] for event in reversed(events) if event["type"] in ("snatch", "tag")), 0)
