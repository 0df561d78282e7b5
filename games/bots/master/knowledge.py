"""What one side knows of its enemy, and what it can tell of what the enemy knows of it."""

from collections import deque
from dataclasses import dataclass
from typing import Self

import numpy as np

from games.bots.belief import THEORIES, Belief
from games.bots.ground import FAR, ground_of
from games.bots.judge.features import lines_of_sight
from games.bots.judge.knowledge import TracedScenes
from games.bots.judge.scenes import Scenes
from games.bots.master.footsteps import Footsteps
from games.bots.master.habits import GUARD, RAIDER, THIEF, Setting, learnt
from games.bots.tables import Flags, Floats, Ints, Tables, number_of, tables_of
from games.engine import Event, Field, Rules, Side, View
from games.engine.tracking import SightEffects

# An enemy in a bush may have watched so many of a child's latest steps.
STEPS_REMEMBERED = 16


@dataclass(frozen=True, slots=True)
class Trace:
    cell: int
    # The points that the child's side had thrown in all, when he was there.
    thrown: int


class Knowledge(Belief):
    """A `Belief` whose maps follow the learnt habits, and that also keeps each child's trace."""

    change_of_plan = 0.1

    def __init__(self, tables: Tables, side: Side, rules: Rules) -> None:
        super().__init__(tables, side, rules)
        self.their_effects = SightEffects(rules, self.foe)
        # Our thief, and the enemy children whom we have caught since their last turn.
        self.thief: str | None = None
        self.held: set[int] = set()
        self.thrown = {self.me: 0, self.foe: 0}
        self.enemy_traces = [Trace(post, 0) for post in self.routes.posts[:3]]
        # Where the flag last gave a thief away, and the enemies who have not been seen since.
        self.at_the_flag, self.suspects = Trace(self.routes.flag, 0), set[int]()
        # By own child: where he was last certainly seen, and where he has been since.
        self.own_traces = [Trace(post, 0) for post in tables.routes[side].posts[:3]]
        self.since = [deque[Trace](maxlen=STEPS_REMEMBERED) for _ in range(3)]

    @classmethod
    def of(cls, field: Field, side: Side, rules: Rules) -> Self:
        return cls(tables_of(ground_of(field)), side, rules)

    def imagine(self, view: View, count: int, random: np.random.Generator) -> TracedScenes:
        scenes = TracedScenes.traced(Scenes.imagined(view, *self.sample(count, random)))
        us, them = scenes.us, scenes.them
        them.last_known[:], them.unseen_for[:] = self.traces_of_enemies(them.thief)
        # Whoever sees our child from the open is seen himself, so only the enemies in bushes are in doubt.
        lurkers = np.where(self.tables.bush[them.cells], them.cells, self.tables.nowhere)
        for child, (certain, since) in enumerate(zip(self.own_traces, self.since, strict=True)):
            cells, thrown = np.array([(trace.cell, trace.thrown) for trace in (certain, *since)]).T
            is_seen = scenes.is_seen(them, lurkers, us, cells[:, None])
            last = (is_seen * np.arange(len(cells))[:, None]).max(axis=0)
            us.last_known[child], us.unseen_for[child] = cells[last], self.thrown[self.me] - thrown[last]
        scenes.look()
        return scenes

    def traces_of_enemies(self, thieves: Ints) -> Ints:
        """The last known cells and the points thrown since, by child, and by which of them is the thief."""
        traces = np.array([(trace.cell, trace.thrown) for trace in self.enemy_traces]).T[:, :, None]
        is_given_away = np.array([(thieves == child) & (child in self.suspects) for child in range(3)])
        cells = np.where(is_given_away, self.at_the_flag.cell, traces[0])
        return np.array([cells, self.thrown[self.foe] - np.where(is_given_away, self.at_the_flag.thrown, traces[1])])

    def setting(self) -> Setting:
        """For the enemy's turn that is under way."""
        to_flag, nobody = self.tables.routes[self.me].to_flag, [self.tables.nowhere]
        team = sorted(self.mine, key=lambda child: (child != self.thief, to_flag[self.mine[child]]))
        ours, last_seen = [self.mine[one] for one in team], [self.own_traces[number_of(one)].cell for one in team]
        flags = bool(self.thief), self.stolen
        return Setting(self.tables, self.foe, self.points, ours or nobody, last_seen or nobody, *flags, self._watched())

    def _move_maps(self, hidden: Flags) -> Floats:
        habits = learnt()
        footsteps = Footsteps(habits, self.setting(), hidden & ~self.routes.own_zone & (self.routes.to_flag < FAR))
        runners = [child for child in range(3) if self.weights[child]]
        as_guards = {
            (runner, child): ends
            for child in range(3)
            if (theories := [runner for runner in runners if runner != child])
            for runner, ends in zip(theories, self._ends(footsteps, theories, child).swapaxes(0, 1), strict=True)
        }
        # Nobody is the runner only while all three are out.
        fits = np.full(len(THEORIES), 1e-200)
        for runner in runners:
            guards = [child for child in range(3) if child != runner]
            own = self._ends(footsteps, [runner], runner)[0, 0]
            first, second = (as_guards[runner, child] for child in guards)
            totals = [ends.sum(axis=-1) + 1e-60 for ends in (own, first, second)]
            joint = habits.teamwork * np.einsum("r,ri,rj->rij", *totals) + 1e-250
            fits[runner] = joint.sum()
            joint /= fits[runner]
            self.maps[runner, runner] = (joint.sum(axis=(1, 2)) / totals[0]) @ own
            for child, ends, total, other_axis in zip(guards, (first, second), totals[1:], (2, 1), strict=True):
                self.maps[runner, child] = np.tensordot(joint.sum(axis=other_axis) / total, ends)
        return fits

    def _ends(self, footsteps: Footsteps, theories: list[int], child: int) -> Floats:
        """`Footsteps.endings` for one child, with a map for each of these theories."""
        trail, befores = self.trails[child], self.maps[theories, child]
        if child in self.out or (child in self.held and not trail.cells):
            return np.array([[np.outer([1, 0, 0], before) for before in befores]] * 3)
        if theories != [child]:
            return footsteps.endings(befores, GUARD, trail)
        snatched_after = self.snatched_after[child] if self.snatched_after else None
        return footsteps.endings(befores, THIEF if self.stolen else RAIDER, trail, snatched_after)

    def _read(self, event: Event) -> None:
        super()._read(event)
        self._note_who_is_held_or_carries(event)
        kind, name = event["type"], event.get("child") or ""
        match kind:
            case "throw":
                self.thrown[event["side"]] += event["points"]
                for child, cell in self.in_sight.items():
                    self._note_enemy(child, cell)
                for child_id in self.mine:
                    self._note_own(child_id, is_seen=False)
            case "seen" | "revealed" if name.startswith(self.foe):
                self._note_enemy(number_of(name), self.tables.ground.cell[tuple(event["at"])])
            case "returned" if name.startswith(self.foe):
                self._note_enemy(number_of(name), int(self.chances(number_of(name)).argmax()))
            case "snatch" if event["side"] == self.foe:
                self.at_the_flag = Trace(self.routes.flag, self.thrown[self.foe])
                self.suspects = {0, 1, 2} - self.in_sight.keys()
            case "handed" if event["side"] == self.foe:
                self.suspects = set()
            case "catch" | "tag":
                self._note_own(event["by"] if event["side"] == self.me else name, is_seen=True)
            case "bonus" | "expired":
                self.their_effects.follow(event)
            case "step" | "retreat" | "returned" | "snatch" | "recovered" | "revealed":
                self._note_own(name, is_seen=kind not in ("step", "retreat"))
        if self.in_sight and kind in ("throw", "seen", "step", "retreat", "bonus"):
            self._note_who_is_watched()

    def _note_who_is_held_or_carries(self, event: Event) -> None:
        match event["type"], event.get("side") == self.me:
            case "snatch" | "handed", True:
                self.thief = event["child"]
            case "tag", False:
                self.thief = None
            case "catch", True:
                self.held.add(number_of(event["child"]))
            case "recovered", _ if event["child"].startswith(self.foe):
                self.held.discard(number_of(event["child"]))
            case "end_turn", False:
                self.held = set()

    def _note_enemy(self, child: int, cell: int) -> None:
        self.enemy_traces[child] = Trace(cell, self.thrown[self.foe])
        self.suspects.discard(child)

    def _note_own(self, child_id: str, *, is_seen: bool) -> None:
        if child_id in self.mine:
            trace, child = Trace(self.mine[child_id], self.thrown[self.me]), number_of(child_id)
            if is_seen:
                self.own_traces[child] = trace
                self.since[child].clear()
            else:
                self.since[child].append(trace)

    def _note_who_is_watched(self) -> None:
        lengths, effects = lines_of_sight(self.tables), self.their_effects
        for child_id, cell in self.mine.items():
            is_in_line = any(lengths[enemy, cell] <= (effects.stealth or FAR) for enemy in self.in_sight.values())
            if is_in_line and (effects.bush_sight or not self.tables.bush[cell]):
                self._note_own(child_id, is_seen=True)
