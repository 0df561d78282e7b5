"""A probability map of each enemy child, kept up from one side's events.

The maps cannot be kept apart, because a throw that one child spends is lost to the others. So there is a set of three
maps for each theory of who the enemy's runner is, and a weight for each theory. A thief is always the runner.
"""

import copy
from collections.abc import Sequence
from functools import cached_property
from itertools import permutations
from typing import Self

import numpy as np

from games.bots.enemy_turn import OTHERS_PURPOSE, RUNNERS_PURPOSE, Gait, Trail, endings, spending_habits
from games.bots.ground import ground_of
from games.bots.player import Player
from games.bots.tables import Flags, Floats, Ints, Tables, tables_of
from games.engine import Event, Rules, Side, View, other
from games.engine.tracking import SightEffects

# Each of the three children, or nobody.
THEORIES = (0, 1, 2, None)
# How much likelier than a bluff it is that a thief who could pass the flag did so.
HANDS_OVER = 4


class Belief:
    # The chance, in each turn, that the enemy changes his runner.
    change_of_plan = 0.06

    def __init__(self, tables: Tables, side: Side, rules: Rules) -> None:
        self.rules = rules
        self.tables, self.me, self.foe = tables, side, other(side)
        self.routes = tables.routes[self.foe]
        self.read = 0
        self.weights = np.array([0.32, 0.32, 0.32, 0.04])
        # By theory, child and cell.
        self.maps = np.zeros((len(THEORIES), 3, tables.size))
        for child in range(3):
            self._place(child, self.routes.posts[child])
        self.mine: dict[str, int] = {}
        self.in_sight: dict[int, int] = {}
        self.out: set[int] = set()
        self.stolen, self.effects = False, SightEffects(rules, side)
        # The enemy's turn under way: its points (0 in our own turn), and what it has shown.
        self.points = 0
        self.trails = [Trail() for _ in range(3)]
        # If he took the flag in it: how long each child's trail was then.
        self.snatched_after: list[int] | None = None
        # Our own turn: the cells looked at, and the enemies found, who cannot have moved since.
        self.searched = np.zeros(tables.size, bool)
        self.found: set[int] = set()

    @cached_property
    def gaits(self) -> tuple[Gait, Gait, Gait]:
        """Those of a runner, a thief and the others. Master has habits instead, and never needs them."""
        tables, routes = self.tables, self.routes
        return (
            Gait(tables, routes.to_flag, routes.own_zone, RUNNERS_PURPOSE),
            Gait(tables, routes.to_camp, routes.own_zone, RUNNERS_PURPOSE),
            Gait(tables, routes.to_flag, routes.own_zone, OTHERS_PURPOSE),
        )

    def follow(self, events: Sequence[Event]) -> None:
        """Takes all of the side's events. It keeps its place, so that none is read twice."""
        for event in events[self.read :]:
            self._read(event)
        self.read = len(events)

    def catch_up(self, events: Sequence[Event]) -> Self:
        """The belief after all of the events, which must end in the side's own turn."""
        self.follow(events)
        now = copy.copy(self)
        now.maps, now.weights = self.maps.copy(), self.weights.copy()
        now._rule_out(self.searched | self._watched(), but=self.found)
        return now

    def chances(self, child: int) -> Floats:
        """By cell, the chance that this enemy (0 to 2) is there."""
        return np.asarray(self.weights @ self.maps[:, child])

    def thief_chances(self) -> Floats:
        return np.asarray(sum(self.weights[child] * self.maps[child, child] for child in range(3)) * self.stolen)

    def sample(self, count: int, random: np.random.Generator) -> tuple[Ints, Ints]:
        """Imagined enemies: their cells by child, and who the runner is."""
        theories = _draw(self.weights, count, random)
        cells = np.empty((3, count), np.intp)
        for theory in np.unique(theories):
            chosen = np.flatnonzero(theories == theory)
            for child in range(3):
                cells[child, chosen] = _draw(self.maps[theory, child], len(chosen), random)
        return cells, theories

    def _read(self, event: Event) -> None:
        name = event.get("child") or ""
        enemy = int(name[-1]) - 1 if name.startswith(self.foe) else None
        cell = self.tables.ground.cell[tuple(event["at"])] if event.get("at") else self.tables.nowhere
        theirs = event.get("side") == self.foe
        match event["type"]:
            case "start":
                self.mine = {c["id"]: self.tables.ground.cell[tuple(c["at"])] for c in event["children"]}
            case "step" | "retreat" | "returned" if enemy is None:
                # The sightings from a cell follow the step onto it, so it counts as searched only now.
                self.searched |= self._watched() if event["type"] != "returned" else False
                self.mine[name] = cell
            case "returned" if enemy is not None:
                self._bring_back(enemy)
            case "seen" if enemy is not None:
                self._see(enemy, cell, event["carrying"])
            case "lost" if enemy is not None:
                del self.in_sight[enemy]
            case "catch" | "tag" as kind if theirs:
                self.trails[int(event["by"][-1]) - 1].ended_by = kind
                if kind == "tag":
                    del self.mine[name]
            case "tag" if enemy is not None:
                del self.in_sight[enemy]
                self.out.add(enemy)
                self.stolen = False
                self._place(enemy, self.tables.nowhere)
            case "snatch" if theirs:
                self._lose_flag(enemy)
            case "bonus" | "expired" as kind:
                self.effects.follow(event)
                if kind == "bonus" and theirs and self.stolen:
                    self._allow_hand_over(self.rules.bonuses[event["bonus"]].effects.get("hand_over", 0))
            case "handed" if theirs:
                suspects = set(range(3)) - self.out - self.in_sight.keys() if enemy is None else {enemy}
                self._change_thief(np.array([[theory in suspects] * len(THEORIES) for theory in THEORIES], float))
            case "revealed" if enemy is not None:
                self._see(enemy, cell, carrying=True)
                del self.in_sight[enemy]
            case "throw" if theirs:
                self.points = event["points"]
            case "end_turn" if theirs:
                self._end_enemy_turn()
            case "end_turn":
                self._rule_out(self.searched | self._watched(), but=self.found)

    def _watched(self) -> Flags:
        cells = list(self.mine.values())
        watched = self.tables.watched_from(cells, self.effects.bush_sight > 0, self.effects.stealth)
        watched[cells] = True
        return watched

    def _place(self, child: int, cell: int) -> None:
        self.maps[:, child] = 0
        self.maps[:, child, cell] = 1

    def _see(self, child: int, cell: int, carrying: bool) -> None:
        self.in_sight[child] = cell
        if self.stolen:
            self._weigh(np.array([(theory == child) == carrying for theory in THEORIES]))
        if not self.points:
            self._weigh(self.maps[:, child, cell] + 1e-30)
            self._place(child, cell)
            self.found.add(child)
        elif not self.trails[child].ended_by:
            self.trails[child].cells.append(cell)

    def _lose_flag(self, thief: int | None) -> None:
        self.stolen = True
        unseen = set(range(3)) - self.out - self.in_sight.keys()
        suspects = unseen if thief is None else {thief}
        self.weights += 1e-12
        self._weigh(np.array([theory in suspects for theory in THEORIES]))
        if self.points:
            self.snatched_after = [len(trail.cells) for trail in self.trails]
            return
        # He snatched the flag without moving, because it returned to the hex on which he stood.
        self._weigh(np.array([*(self.maps[child, child, self.routes.flag] + 1e-30 for child in range(3)), 0]))
        for child in suspects:
            self.maps[child, child] = np.arange(self.tables.size) == self.routes.flag

    def _allow_hand_over(self, within: int) -> None:
        """Between two unseen enemies the flag may have passed, and the likelier the nearer they were to each other."""
        if not within:
            return
        flows = np.eye(len(THEORIES))
        unseen = sorted(set(range(3)) - self.out - self.in_sight.keys())
        for giver, taker in permutations(unseen, 2):
            # The maps are those of the turn's start, so either may have walked half the throw since.
            gaps = self.routes.distance[self.maps[giver, giver].argmax()]
            near = self.maps[giver, taker] @ (gaps <= within + self.points)
            flows[taker, giver] = HANDS_OVER * near + 1e-6
        self._change_thief(flows)

    def _change_thief(self, flows: Floats) -> None:
        """`flows` says, by new theory and old, how the old one's weight is shared out."""
        self._mix(flows / np.maximum(flows.sum(axis=0), 1e-30))
        # The walk through the flag's home may have been another's.
        self.snatched_after = None

    def _bring_back(self, child: int) -> None:
        self.out.remove(child)
        posts = self.routes.posts
        taken = np.clip(self.maps[:, :, posts].sum(axis=1), 0.02, 0.98)
        taken[:, [post in self.mine.values() for post in posts]] = 1
        self.maps[:, child] = 0
        self.maps[:, child, posts] = (1 - taken) * np.cumprod(taken, axis=1) / taken
        self._rule_out(np.zeros(self.tables.size, bool), but=set())

    def _end_enemy_turn(self) -> None:
        hidden = ~self._watched()
        if not self.stolen:
            hidden[self.routes.flag] = False
        for child, trail in enumerate(self.trails):
            trail.in_sight = self.in_sight.get(child)
        if not self.stolen or self.snatched_after:
            self._allow_change_of_plan()
        self._weigh(self._move_maps(hidden))
        self.found = set(self.in_sight)
        self._rule_out(~hidden, but=self.found)
        self.points, self.trails, self.snatched_after = 0, [Trail() for _ in range(3)], None
        self.searched = np.zeros(self.tables.size, bool)

    def _move_maps(self, hidden: Flags) -> Floats:
        """Moves the maps on by the enemy's turn, and returns how well each theory fits what was seen of it."""
        fits = np.zeros(len(THEORIES))
        for number, runner in enumerate(THEORIES):
            if not self.weights[number]:
                continue
            ends = [self._endings(number, child, hidden) for child in range(3)]
            totals = [end.sum(axis=1) + 1e-60 for end in ends]
            joint = spending_habits(self.points, runner) * np.einsum("i,j,k->ijk", *totals) + 1e-250
            fits[number] = joint.sum()
            for child, end in enumerate(ends):
                spent = joint.sum(axis=tuple({0, 1, 2} - {child})) / fits[number]
                self.maps[number, child] = (spent / totals[child]) @ end
        return fits

    def _endings(self, theory: int, child: int, hidden: Flags) -> Floats:
        if child in self.out:
            return np.outer(np.arange(self.points + 1) == 0, self.maps[theory, child])
        runners_gait, thiefs_gait, others_gait = self.gaits
        trail, running = self.trails[child], thiefs_gait if self.stolen else runners_gait
        first = then = running if THEORIES[theory] == child else others_gait
        if self.snatched_after and THEORIES[theory] == child:
            first, split = runners_gait, self.snatched_after[child]
            cells = [*trail.cells[:split], self.routes.flag, *trail.cells[split:]]
            trail = Trail(cells, trail.ended_by, trail.in_sight)
        return endings(self.maps[theory, child], trail, self.points, (first, then), hidden, self.routes)

    def _allow_change_of_plan(self) -> None:
        """The enemy may change his runner, and is most likely to when the runner is out."""
        able = np.array([theory not in self.out for theory in THEORIES])
        keeps = np.where(able, 1 - self.change_of_plan, 0)
        takes_over = able * (self.weights > 0 if self.stolen else np.array([1, 1, 1, 0.3]))
        self._mix(np.diag(keeps) + np.outer(takes_over / takes_over.sum(), 1 - keeps))

    def _mix(self, shares: Floats) -> None:
        flows = shares * self.weights
        self.weights = flows.sum(axis=1)
        live = self.weights > 0
        self.maps[live] = np.einsum("ij,jkl->ikl", flows[live] / self.weights[live, None], self.maps)

    def _rule_out(self, empty: Flags, but: set[int]) -> None:
        """No enemy is on these cells, but for those named."""
        for child in set(range(3)) - but:
            self.maps[:, child, empty] = 0
        totals = self.maps.sum(axis=2)
        for theory, child in zip(*np.nonzero(totals < 1e-200), strict=True):
            # The evidence rules this theory out. It loses its weight, but its maps must stay valid.
            self.maps[theory, child, :-1] = ~(empty | self.routes.own_zone)[:-1]
        self.maps /= self.maps.sum(axis=2, keepdims=True)
        self._weigh(totals.prod(axis=1) + 1e-100)

    def _weigh(self, fits: Floats) -> None:
        weights = self.weights * (fits / fits.max())
        self.weights = weights / weights.sum() if weights.any() else fits / fits.sum()


class Believer(Player):
    """A player that keeps a `Belief` from one choice to the next."""

    _belief: Belief | None = None

    def belief_after(self, view: View, events: Sequence[Event]) -> Belief:
        self._belief = self._belief or Belief(tables_of(ground_of(view.field)), view.you, view.rules)
        return self._belief.catch_up(events)


def _draw(chances: Floats, count: int, random: np.random.Generator) -> Ints:
    """Evenly spaced through the chances and then shuffled, which wastes fewer samples than independent draws."""
    bounds = np.cumsum(chances)
    marks = (np.arange(count) + random.random()) / count * bounds[-1]
    return random.permutation(np.minimum(np.searchsorted(bounds, marks, side="right"), np.flatnonzero(chances)[-1]))
