"""What one side can expect of its turn, from its own view and its maps of the enemy."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from games.bots.belief import Belief
from games.bots.expert.walks import Walk, WalkList
from games.bots.ground import FAR
from games.bots.judge.features import LONGEST
from games.bots.judge.network import Network, trained
from games.bots.judge.scenes import Scenes, basket_of, pick
from games.bots.judge.search import Effort, Search, Stage, openers_of
from games.bots.position import Position
from games.bots.rehearsal import expected_view
from games.bots.tables import NOBODY, Floats, Ints, number_of
from games.engine import BuyBonus, Move, Retreat, View
from games.engine.legality import bonus_refusal

# The fixed amount of work for one choice. No clock is read, so a seed gives the same play on a slower machine.
EFFORT = Effort(samples=6, short_walks=4, stages=(Stage(plans=36, samples=24), Stage(plans=8, samples=128)))
BREADTH = 30
# A look for the thief is not weighed unless it has at least this chance of finding him.
WORTH_A_LOOK = 0.1


@dataclass(frozen=True, slots=True)
class Line:
    """A way to play the rest of the turn: perhaps a purchase, and then up to two walks."""

    opener: str | None
    listed: WalkList
    plan: Ints
    merit: float
    # A bonus will have revealed the thief, so that he is tagged wherever he is within reach.
    is_told: bool = False

    @property
    def walks(self) -> list[Walk]:
        return self.listed.of_plan(self.plan)

    @property
    def first_action(self) -> BuyBonus | Move | None:
        return BuyBonus(self.opener) if self.opener else next(map(self.listed.move, self.walks), None)

    def play_on(self, scenes: Scenes) -> None:
        if self.opener:
            scenes.buy_bonus(self.opener, np.ones(len(scenes), bool))
        hunted, nought = scenes.copy() if self.is_told else None, np.zeros(len(scenes), np.intp)
        self.listed.options().walk(scenes, np.repeat(self.plan, len(scenes), axis=1), nought)
        if hunted:
            hunter = _hunters(self.listed.position, hunted)
            is_better = (hunter != NOBODY) & (scenes.them.thief != NOBODY)
            hunter = np.maximum(hunter, 0)
            goal = pick(hunted.them.cells, hunted.them.thief) + scenes.tables.size * (hunted.us.thief == hunter)
            hunted.walk(hunter, np.where(is_better, goal, hunted.us.node_of(hunter)), nought)
            scenes.numbers[..., is_better] = hunted.numbers[..., is_better]


def _hunters(position: Position, scenes: Scenes) -> Ints:
    """For each scene, the child who can reach the enemy's thief for the fewest points, or `NOBODY`."""
    costs = np.full((3, scenes.tables.size), FAR)
    for child in position.movers:
        walks = position.walks(child).costs
        costs[number_of(child.id), list(walks)] = list(walks.values())
    gaps = costs[:, pick(scenes.them.cells, scenes.them.thief)]
    return np.asarray(np.where((scenes.them.thief != NOBODY) & (gaps.min(axis=0) < FAR), gaps.argmin(axis=0), NOBODY))


@dataclass(frozen=True, slots=True)
class Outlook:
    view: View
    imagined: Scenes
    haste: float
    random: np.random.Generator
    # It has bought a bonus that reveals the thief, and has yet to hear where he is.
    is_told: bool = False

    @classmethod
    def of(cls, view: View, belief: Belief, haste: float, random: np.random.Generator) -> "Outlook":
        enemies = belief.sample(EFFORT.stages[-1].samples, random)
        return cls(view, Scenes.imagined(view, *enemies), haste, random)

    @property
    def network(self) -> Network:
        return trained()

    def best_line(self) -> Line:
        lines = [self._line(None), *(self.after(BuyBonus(bonus))._line(bonus) for bonus in self._openers())]
        return max(lines, key=lambda line: line.merit)

    def best_retreat(self) -> Retreat:
        position, samples = Position(self.view), len(self.imagined)
        catcher, cells = position.retreats()
        scenes = self.imagined.take(np.tile(np.arange(samples), len(cells)))
        scenes.us.cells[number_of(catcher.id)] = np.repeat(cells, samples)
        chances = self.network.judge(scenes).reshape(len(cells), samples).mean(axis=1)
        return Retreat(position.ground.hexes[cells[chances.argmax()]])

    def after(self, action: Move | Retreat | BuyBonus) -> "Outlook":
        """What it would expect once the action is taken, before it has learnt anything by it."""
        imagined, view = self.imagined.copy(), expected_view(self.view, action)
        cell = imagined.tables.ground.cell
        if isinstance(action, BuyBonus):
            imagined.buy_bonus(action.bonus, np.ones(len(imagined), bool))
        elif isinstance(action, Move):
            self._walk(imagined, action, view)
        elif self.view.retreat:
            imagined.us.cells[number_of(self.view.retreat.child)] = cell[action.to]
        tells = isinstance(action, BuyBonus) and "reveal_thief" in view.rules.bonuses[action.bonus].effects
        return replace(self, view=view, imagined=imagined, is_told=self.is_told or tells)

    def _walk(self, imagined: Scenes, move: Move, after: View) -> None:
        tables, number = imagined.tables, number_of(move.child)
        before, walker = self.view.team[number], after.team[number]
        assert walker.at
        is_searching = self.view.stolen[self.view.you] and not any(enemy.carrying for enemy in self.view.enemies)
        spare, each = before.points_left, np.ones(len(imagined), np.intp)
        for at in move.path[: move.path.index(walker.at) if walker.done else -1] if is_searching else ():
            spare -= tables.cost[tables.ground.cell[at]]
            imagined.walk(
                number * each, (tables.ground.cell[at] + tables.size * before.carrying) * each, spare * each, hunch=0
            )
        goal = tables.ground.cell[walker.at] + tables.size * walker.carrying
        imagined.walk(number * each, goal * each, walker.points_left * is_searching * each, hunch=0)

    def _openers(self) -> list[str]:
        """The purchases that could change the walks of this turn."""
        view, scenes = self.view, self.imagined
        hideouts = pick(scenes.them.cells, scenes.them.thief)
        is_hiding = view.stolen[view.you] and scenes.tables.bush[hideouts].mean() > WORTH_A_LOOK

        def is_worth_a_try(bonus: str) -> bool:
            effects = view.rules.bonuses[bonus].effects
            if "reveal_thief" in effects:
                return bool((_hunters(Position(view), scenes) != NOBODY).mean() > WORTH_A_LOOK)
            if effects.keys().isdisjoint({"recover", "bring_back", "hand_over"}):
                return bool(is_hiding)
            return bool(scenes.can_buy(np.full(len(scenes), basket_of(view.rules, bonus))).any())

        bonuses = dict.fromkeys([*openers_of(view.rules), *view.rules.offers("reveal_thief")])
        return [bonus for bonus in bonuses if not bonus_refusal(view, bonus) and is_worth_a_try(bonus)]

    def _line(self, opener: str | None) -> Line:
        view, them = self.view, self.imagined.them
        revealed = pick(them.cells, them.thief)[:1].tolist() if view.has(view.you, "reveal_thief") else []
        listed, plan, merits = self._search(revealed)
        if not self.is_told:
            return Line(opener, listed, plan, float(merits[0]))
        line, scenes = Line(None, listed, plan, 0, is_told=True), self.imagined.copy()
        line.play_on(scenes)
        merit = self.network.judge(scenes).mean() - self.haste * np.minimum(scenes.us.to_go, LONGEST).mean()
        return replace(line, opener=opener, merit=float(merit))

    def _search(self, also: Collection[int]) -> tuple[WalkList, Ints, Floats]:
        """The walks, with those to the cells `also`, and the best plan and its merit."""
        listed = WalkList(Position(self.view), BREADTH, self.random, also)
        search = Search(self.network, self.imagined, np.array([self.haste]))
        return listed, *search.best_plans(listed.options(), EFFORT)
