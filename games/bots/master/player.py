"""The Master level's choice of action."""

from collections.abc import Sequence

import numpy as np

from games.bots.expert.outlook import Outlook
from games.bots.expert.player import Expert
from games.bots.judge.search import haste_after
from games.bots.master.knowledge import Knowledge
from games.bots.master.outlook import KnowingOutlook
from games.bots.memory import lull_of
from games.engine import Event, View


class Master(Expert):
    _knowledge: Knowledge | None = None

    def outlook(self, view: View, events: Sequence[Event]) -> Outlook:
        self._knowledge = self._knowledge or Knowledge.of(view.field, view.you, view.rules)
        random = np.random.default_rng(self.random(len(events)).getrandbits(128))
        haste = float(haste_after(lull_of(view, events)))
        return KnowingOutlook.imagining(view, self._knowledge.catch_up(events), random, haste)
