"""Where each enemy may be, worked out from one side's events alone.

Every set here holds the enemy's true hex. It may hold more: what cannot be ruled out simply stays in.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from games.engine.bonuses import BONUSES
from games.engine.change import Event
from games.engine.field import Field
from games.engine.hexes import Hex
from games.engine.rules import TEAMS, Rules, Side, other
from games.engine.spreading import spread


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Where one enemy may be, as sets of the field's hexes. They are empty while he is out."""

    hexes: int
    in_sight: bool
    # Entry `k` is where he may be with the flag, and with `k` points of this turn still to spend.
    laden: tuple[int, ...]


@dataclass(slots=True)
class Trace:
    """Where an enemy may be without the flag and with it, in layers by the points that he has spent in this turn."""

    empty: list[int]
    laden: list[int]
    in_sight: bool = False
    # He has caught or tagged in this turn.
    stopped: bool = False
    # The hex of his catch, until he is seen to have left it.
    retreats_from: int = 0

    @property
    def hexes(self) -> int:
        return self.empty[-1] | self.laden[-1]

    @property
    def least_spent(self) -> int:
        if self.empty[0] or self.laden[0]:
            return 0
        return next((spent for spent, laden in enumerate(self.laden) if laden or self.empty[spent]), 0)

    def copy(self) -> "Trace":
        return Trace(self.empty, self.laden, self.in_sight, self.stopped, self.retreats_from)

    def put(self, hexes: int, *, carrying: bool = False, spent: int = 0) -> None:
        nowhere = [0] * len(self.empty)
        layers = nowhere[:spent] + [hexes] * (len(nowhere) - spent)
        self.empty, self.laden = (nowhere, layers) if carrying else (layers, nowhere)

    def keep(self, empty: int, laden: int) -> None:
        self.empty, self.laden = [layer & empty for layer in self.empty], [layer & laden for layer in self.laden]


class SightEffects:
    """How many bonuses in force let the side `you` see into bushes, and the ranges of those that hide its enemy."""

    def __init__(self, rules: Rules, you: Side) -> None:
        self.rules, self.you = rules, you
        self.bush_sight, self.stealths = 0, list[int]()

    @property
    def stealth(self) -> int:
        """From how far an enemy can be seen, or 0 if no bonus hides him."""
        return min(self.stealths, default=0)

    def follow(self, event: Event) -> None:
        """Takes a `bonus` or `expired` event. A position that was set up may have the second without the first."""
        effects, is_bought = self.rules.bonuses[event["bonus"]].effects, event["type"] == "bonus"
        if event["side"] == self.you and "bush_sight" in effects:
            self.bush_sight = max(0, self.bush_sight + (1 if is_bought else -1))
        elif event["side"] != self.you and "stealth" in effects:
            if is_bought:
                self.stealths.append(effects["stealth"])
            elif effects["stealth"] in self.stealths:
                self.stealths.remove(effects["stealth"])


class Tracker:
    """Follows the three enemies of the side `you`. Give it all of that side's events, in order.

    >>> from games.engine import Rules, generate_field, start
    >>> change = start(generate_field("small", seed=1), Rules(), lambda turn, lucky: (3, 4))
    >>> tracker = Tracker(change.state.field, "red", Rules()).follow(change.events["red"])
    >>> change.state.field.hexes_in(tracker.whereabouts()["blue1"].hexes) == [change.state.child("blue1").at]
    True
    """

    def __init__(self, field: Field, you: Side, rules: Rules) -> None:
        field = field.with_sight(rules.sight)
        self.field, self.rules, self.you, self.enemy = field, rules, you, other(you)
        posts = zip(TEAMS[self.enemy], field.posts[self.enemy], strict=False)
        self.traces = {child: Trace([field.bit(post)], [0]) for child, post in posts}
        self.team: dict[str, Hex] = {}
        # A field from a record may have a post inside its own zone.
        self._outside_his_zone = ~field.zones[self.enemy] | sum(map(field.bit, field.posts[self.enemy]))
        self.effects = SightEffects(rules, you)
        self.stolen = self.brought_home = False

    @classmethod
    def midway(cls, field: Field, you: Side, rules: Rules, *, stolen: bool) -> "Tracker":
        """For a position that was set up, in which the enemies may have begun anywhere."""
        tracker = cls(field, you, rules)
        tracker.stolen, anywhere = stolen, tracker.field.walkable
        tracker.traces = {child: Trace([anywhere], [anywhere * stolen]) for child in tracker.traces}
        return tracker

    def follow(self, events: Iterable[Event]) -> "Tracker":
        for event in events:
            if handle := getattr(self, f"_on_{event['type']}", None):
                handle(event)
        return self

    def whereabouts(self) -> dict[str, Whereabouts]:
        """Where each enemy may be. Call it between two actions. In the enemy's turn it allows for his whole throw."""
        # `copy.copy` would take longer than all the rest.
        twin = Tracker.__new__(Tracker)
        vars(twin).update(vars(self), traces={child: trace.copy() for child, trace in self.traces.items()})
        twin._settle()
        return {
            child: Whereabouts(
                trace.hexes, trace.in_sight, tuple(trace.laden[-1:] if trace.stopped else trace.laden[::-1])
            )
            for child, trace in twin.traces.items()
        }

    @property
    def sight(self) -> int:
        sight = 0
        for at in self.team.values():
            sight |= self.field.sight_from(at)
        return sight

    def to_json(self) -> dict[str, Any]:
        """A checkpoint. It can be made only straight after an `end_turn` event, when each trace is one layer."""
        return {
            "team": self.team.copy(),
            "traces": {
                child: [f"{trace.empty[0]:x}", f"{trace.laden[0]:x}", trace.in_sight]
                for child, trace in self.traces.items()
            },
            "facts": [self.effects.bush_sight, self.effects.stealths.copy(), self.stolen],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], field: Field, you: Side, rules: Rules) -> "Tracker":
        tracker = cls(field, you, rules)
        tracker.team = {child: (q, r) for child, (q, r) in data["team"].items()}
        for child, (empty, laden, in_sight) in data["traces"].items():
            tracker.traces[child] = Trace([int(empty, 16)], [int(laden, 16)], in_sight)
        tracker.effects.bush_sight, stealths, tracker.stolen = data["facts"]
        # A checkpoint that an earlier release stored has only a count of Ninja Masters.
        ninja = BONUSES["ninja_master"].effects["stealth"]
        tracker.effects.stealths = [ninja] * stealths if isinstance(stealths, int) else list(stealths)
        return tracker

    def _on_start(self, event: Event) -> None:
        self.team = {child["id"]: tuple(child["at"]) for child in event["children"]}

    def _on_throw(self, event: Event) -> None:
        if event["side"] == self.enemy:
            for trace in self.traces.values():
                trace.empty, trace.laden = trace.empty * (event["points"] + 1), trace.laden * (event["points"] + 1)

    def _on_step(self, event: Event) -> None:
        # Sightings follow a step, so the hexes watched from the last one can be ruled out only at the next.
        self._strike_out()
        self.team[event["child"]] = tuple(event["at"])

    _on_retreat = _on_step

    def _on_seen(self, event: Event) -> None:
        trace, here, carrying = self.traces[event["child"]], self.field.bit(event["at"]), event["carrying"]
        if trace.stopped:
            spent = trace.least_spent
        else:
            passable = here if trace.in_sight else here | self._hiding_places()[carrying]
            layers = spread(self.field, trace.laden if carrying else trace.empty, passable)
            spent = next((spent for spent, layer in enumerate(layers) if layer & here), 0)
        if carrying:
            self._forget_thief()
        trace.put(here, carrying=carrying, spent=spent)
        trace.in_sight = True
        trace.retreats_from &= here

    def _on_lost(self, event: Event) -> None:
        trace = self.traces[event["child"]]
        trace.in_sight = False
        if trace.retreats_from:
            trace.put(self.field.around(trace.retreats_from), carrying=any(trace.laden), spent=trace.least_spent)

    def _on_catch(self, event: Event) -> None:
        if catcher := self.traces.get(event["by"]):
            catcher.stopped, catcher.retreats_from = True, self.field.bit(event["at"])

    def _on_tag(self, event: Event) -> None:
        if tagger := self.traces.get(event["by"]):
            self._spread()
            tagger.stopped = True
            del self.team[event["child"]]
        else:
            self.traces[event["child"]] = Trace([0], [0])
            self.stolen = False

    def _on_snatch(self, event: Event) -> None:
        if event["side"] != self.enemy:
            return
        self.stolen = True
        self._spread()
        home = self.field.bit(self.field.homes[self.you])
        for child, trace in self.traces.items():
            if child == event["child"]:
                trace.put(home, carrying=True, spent=trace.least_spent)
            elif event["child"] is None and not trace.in_sight:
                trace.laden = [layer & home for layer in trace.empty]

    def _on_bonus(self, event: Event) -> None:
        # The enemy may have walked before he bought it.
        self._spread()
        self.effects.follow(event)
        if event["side"] == self.enemy and (within := self.rules.bonuses[event["bonus"]].effects.get("hand_over")):
            self._allow_hand_over(within)

    def _on_expired(self, event: Event) -> None:
        self.effects.follow(event)

    def _allow_hand_over(self, within: int) -> None:
        """An unseen enemy may have got the flag, or got rid of it. Of one in sight, a `handed` event tells."""
        before = {child: (trace.empty[-1], trace.laden[-1]) for child, trace in self.traces.items()}
        for child, trace in self.traces.items():
            takers = givers = 0
            for empty, laden in (hexes for mate, hexes in before.items() if mate != child and not trace.in_sight):
                takers, givers = takers | empty, givers | laden
            takers, givers = self.field.widened(takers, within), self.field.widened(givers, within)
            layers = list(zip(trace.empty, trace.laden, strict=True))
            trace.empty = [empty | laden & takers for empty, laden in layers]
            trace.laden = [laden | empty & givers for empty, laden in layers]

    def _on_handed(self, event: Event) -> None:
        if event["side"] != self.enemy:
            return
        if giver := self.traces.get(event["by"]):
            giver.empty, giver.laden = giver.laden, giver.empty
        if taker := self.traces.get(event["child"]):
            self._forget_thief()
            taker.empty, taker.laden = taker.laden, taker.empty

    def _on_revealed(self, event: Event) -> None:
        if thief := self.traces.get(event["child"]):
            self._forget_thief()
            thief.put(self.field.bit(event["at"]), carrying=True)

    def _on_returned(self, event: Event) -> None:
        if event["at"]:
            self.team[event["child"]] = tuple(event["at"])
            return
        others = [*(trace.hexes for trace in self.traces.values()), *map(self.field.bit, self.team.values())]
        posts = 0
        for post in map(self.field.bit, self.field.posts[self.enemy]):
            if post not in others:
                posts |= post
                if not any(hexes & post for hexes in others):
                    break
        self.traces[event["child"]].put(posts)

    def _on_end_turn(self, event: Event) -> None:
        for trace in self.traces.values():
            trace.retreats_from = 0
        self._settle()
        self.traces = {child: Trace(old.empty[-1:], old.laden[-1:], old.in_sight) for child, old in self.traces.items()}

    def _on_over(self, event: Event) -> None:
        self.brought_home = (event["winner"], event["reason"]) == (self.enemy, "flag")

    def _hiding_places(self) -> tuple[int, int]:
        """Where an enemy can stand now and not be noticed: without the flag, and with it."""
        field, watched, taken, stealth = self.field, 0, 0, self.effects.stealth
        for at in self.team.values():
            sight = field.sight_from(at)
            watched |= sight & field.disc(at, stealth) if stealth else sight
            taken |= field.bit(at)
        if not self.effects.bush_sight:
            watched &= ~field.bushes
        # The step that wins meets nobody, so inside a zone two children may share a hex.
        watched |= taken & ~field.zones["red"] & ~field.zones["blue"]
        unseen = field.walkable & ~watched
        outside = unseen & self._outside_his_zone
        flag = 0 if self.stolen else field.bit(field.homes[self.you])
        return outside & ~flag, unseen if self.brought_home else outside

    def _spread(self) -> None:
        """Lets unseen enemies walk. Your sight only shrinks in their turn, so doing this late loses no hex."""
        walkers = [one for one in self.traces.values() if len(one.empty) > 1 and not (one.in_sight or one.stopped)]
        if walkers:
            empty, laden = self._hiding_places()
            for trace in walkers:
                trace.empty = spread(self.field, trace.empty, empty)
                trace.laden = spread(self.field, trace.laden, laden)

    def _strike_out(self) -> None:
        empty, laden = self._hiding_places()
        free = ~sum({trace.hexes for trace in self.traces.values() if trace.in_sight})
        for trace in self.traces.values():
            if not trace.in_sight:
                trace.keep(empty & free | trace.retreats_from, laden & free | trace.retreats_from)

    def _settle(self) -> None:
        self._spread()
        self._strike_out()
        self._name_thief()
        # Only in the enemy's turn does a trace have several layers.
        if any(len(trace.empty) > 1 for trace in self.traces.values()):
            self._share_throw()
            self._name_thief()

    def _forget_thief(self) -> None:
        for trace in self.traces.values():
            trace.keep(-1, 0)

    def _name_thief(self) -> None:
        suspects = [trace for trace in self.traces.values() if trace.laden[-1]]
        if len(suspects) == 1:
            suspects[0].keep(0, -1)

    def _share_throw(self) -> None:
        """Limits each enemy's walk by the points that his team-mates must have spent from the same throw."""
        spent = {child: trace.least_spent for child, trace in self.traces.items()}
        for child, trace in self.traces.items():
            if others := [points for mate, points in spent.items() if points and mate != child]:
                half = (len(trace.empty) - 1) // 2
                most = half if len(others) == 1 and others[0] <= half else 0
                trace.empty, trace.laden = trace.empty[: most + 1], trace.laden[: most + 1]
