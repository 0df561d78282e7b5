"""What Master can expect of its turn: Expert's outlook, with the knowing judge and walks whose way matters."""

from collections.abc import Collection

import numpy as np

from games.bots.expert.outlook import Outlook
from games.bots.expert.walks import WalkList
from games.bots.judge.knowledge import TracedScenes
from games.bots.judge.network import Network, knowing
from games.bots.judge.scenes import Scenes, pick
from games.bots.judge.search import Effort, Options, Stage, ThriftySearch
from games.bots.master.knowledge import Knowledge
from games.bots.master.routes import RouteList, SweepingOptions, finds_of, is_searching
from games.bots.position import Position
from games.bots.tables import NOBODY, Floats, Ints, number_of
from games.engine import Move, View

SAMPLES = 256
BREADTH = 60
# About the most that a tag is worth.
HEAD_START = 0.3


def _effort(samples: int) -> Effort:
    """The work of one choice follows from the number of imagined enemy teams. No clock is read."""
    stages = Stage(plans=50, samples=samples // 8), Stage(16, samples * 3 // 8), Stage(5, samples)
    return Effort(samples=samples // 20, short_walks=4, stages=stages)


class SweepingSearch(ThriftySearch):
    def first_merits(self, options: Options, singles: Ints, samples: int) -> Floats:
        """The first few samples may all miss the thief, so a sweep gets a head start by its chance of finding him."""
        assert isinstance(options, SweepingOptions)
        finds = options.finds[:, pick(self.imagined.them.cells, self.imagined.them.thief)].mean(axis=1, keepdims=True)
        return np.asarray(super().first_merits(options, singles, samples) + HEAD_START * finds)


class KnowingOutlook(Outlook):
    __slots__ = ()

    @classmethod
    def imagining(
        cls, view: View, knowledge: Knowledge, random: np.random.Generator, haste: float = 0, samples: int = SAMPLES
    ) -> "KnowingOutlook":
        return cls(view, knowledge.imagine(view, samples, random), haste, random)

    @property
    def network(self) -> Network:
        return knowing()

    def _search(self, also: Collection[int]) -> tuple[WalkList, Ints, Floats]:
        assert isinstance(self.imagined, TracedScenes)
        listed = RouteList(Position(self.view), BREADTH, self.random, also, self.imagined)
        search = SweepingSearch(self.network, self.imagined, np.array([self.haste]))
        return listed, *search.best_plans(listed.options(), _effort(len(self.imagined)))

    def _walk(self, imagined: Scenes, move: Move, after: View) -> None:
        assert isinstance(imagined, TracedScenes)
        tables, number, each = imagined.tables, number_of(move.child), np.ones(len(imagined), np.intp)
        before, walker = self.view.team[number], after.team[number]
        assert before.at and walker.at
        path = [tables.ground.cell[at] for at in move.path[: move.path.index(walker.at) + 1 if walker.done else None]]
        snatches = walker.carrying and not before.carrying and imagined.us.routes.flag in path
        way = path[path.index(imagined.us.routes.flag) :] if snatches else [tables.ground.cell[before.at], *path]
        goal = tables.ground.cell[walker.at] * each
        if is_searching(self.view):
            hideout = pick(imagined.them.cells, imagined.them.thief)
            is_found = finds_of(imagined, path, before.points_left)[hideout] & (imagined.them.thief != NOBODY)
            goal = np.where(is_found, hideout, goal)
        imagined.pass_along(number * each, np.outer(way, each), snatches * each > 0)
        Scenes.walk(imagined, number * each, goal + tables.size * walker.carrying, 0 * each, hunch=0)
