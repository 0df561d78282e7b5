"""What one side knows of its enemy, and what it can tell of what the enemy knows of it."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from games.bots.belief import Belief
from games.bots.enemy_turn import Habits
from games.bots.ground import FAR, ground_of
from games.bots.judge.features import lines_of_sight
from games.bots.judge.knowledge import TracedScenes
from games.bots.judge.scenes import Scenes
from games.bots.tables import Ints, Tables, number_of, tables_of
from games.engine import Event, Field, Rules, Side, View
from games.engine.tracking import SightEffects

# Fitted to simulated matches of Hard and Expert.
HABITS = Habits(
    change_of_plan=0.1,
    raiders_purpose=1.8,
    thiefs_purpose=1.0,
    others_purpose=1.2,
    runners_love_of_bushes=3,
    others_love_of_bushes=12,
    other_alone=(0.12, 0.4),
    wariness=0.8,
)
# An enemy in a bush may have watched so many of a child's latest steps.
STEPS_REMEMBERED = 16


@dataclass(frozen=True, slots=True)
class Trace:
    cell: int
    # The points that the child's side had thrown in all, when he was there.
    thrown: int


class Knowledge(Belief):
    """A `Belief` that also keeps each child's trace."""

    habits = HABITS

    def __init__(self, tables: Tables, side: Side, rules: Rules) -> None:
        super().__init__(tables, side, rules)
        self.their_effects = SightEffects(rules, self.foe)
        self.thrown = {self.me: 0, self.foe: 0}
        self.enemy_traces = [Trace(post, 0) for post in self.routes.posts[:3]]
        # Where the flag last gave a thief away, and the enemies who have not been seen since.
        self.at_the_flag, self.suspects = Trace(self.routes.flag, 0), set[int]()
        # By own child: where he was last certainly seen, and where he has been since.
        self.own_traces = [Trace(post, 0) for post in tables.routes[side].posts[:3]]
        self.since = [deque[Trace](maxlen=STEPS_REMEMBERED) for _ in range(3)]

    @classmethod
    def of(cls, field: Field, side: Side, rules: Rules) -> "Knowledge":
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

    def _read(self, event: Event) -> None:
        super()._read(event)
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
