"""Plays the matches that the judge learns from: hundreds at once, in its own sketch of the rules and of the fog."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from games.bots.judge.features import Rows, rows_of
from games.bots.judge.network import Network
from games.bots.judge.quick import QuickPlayer
from games.bots.judge.scenes import Scenes
from games.bots.judge.search import Effort, Stage, haste_after
from games.bots.tables import Flags, Ints
from games.engine import BONUSES, Rules, generate_field, start
from games.lab.rough_fog import RoughFog

# Half the fields are standard.
SIZES_IN_TURN = ("large", "standard", "standard", "small")
# Each field draws its prices from these, so that the judge does not depend on the costs of the day. The rest cost 1.
COSTS = {"eagle_eye": (1, 2), "second_wind": (2, 3, 4), "rescue": (2, 3)}
# This share of the matches begins with the children anywhere: people reach positions that good play does not.
SCATTERED = 0.3
GUESSES = 4
EFFORT = Effort(samples=1, short_walks=1, stages=[Stage(plans=3, samples=GUESSES)])
BREADTH = 3
RANDOM_PURCHASES = 0.06
# The judge's own estimate stands in for the rest of a match, once it is this long or few others are left.
MOST_TURNS, FEWEST_LEFT = 120, 0.2
# A position is taught what the next one is worth, with this much of the later ones and the result (TD(λ)).
# The result alone is so noisy that the network would learn the matches by heart.
LAMBDA = 0.6


@dataclass(frozen=True, slots=True)
class Series:
    """Matches on one field, which the seed decides."""

    network: Network
    seed: int
    matches: int


@dataclass(frozen=True, slots=True)
class Experience:
    rows: Rows
    # What each position turned out to be worth to the side that had just moved.
    scores: Rows
    # The columns of the throw that came next, and last what that turn did to the chance.
    swings: Rows | None = None

    @classmethod
    def joined(cls, parts: Iterable["Experience"]) -> "Experience":
        rows, scores, swings = zip(*((part.rows, part.scores, part.swings) for part in parts), strict=True)
        return cls(np.concatenate(rows), np.concatenate(scores), None if swings[0] is None else np.concatenate(swings))

    def take(self, batch: Ints) -> "Experience":
        return Experience(self.rows[batch], self.scores[batch], None if self.swings is None else self.swings[batch])


def openings(series: Series, random: np.random.Generator) -> Scenes:
    size = SIZES_IN_TURN[series.seed % len(SIZES_IN_TURN)]
    rules = Rules(costs={bonus: int(random.choice(COSTS.get(bonus, (1,)))) for bonus in BONUSES})
    state = start(generate_field(size, series.seed), rules, lambda turn, lucky: (1, 2)).state
    scenes = Scenes.of_states([state]).take(np.zeros(series.matches, np.intp))
    scattered = int(SCATTERED * series.matches)
    for camp in (scenes.us, scenes.them):
        camp.command_points[:] = random.integers(0, 2, series.matches)
        camp.command_points[:scattered] = random.integers(0, 9, scattered)
        camp.cells[:, :scattered] = random.choice(np.flatnonzero(~camp.routes.own_zone[:-1]), (3, scattered))
    return scenes


def play_series(series: Series) -> Experience:
    random = np.random.default_rng(series.seed)
    scenes = openings(series, random)
    player = QuickPlayer(series.network, EFFORT, BREADTH, random, RANDOM_PURCHASES)
    fog, lull = RoughFog(scenes.tables, series.matches, random), np.zeros(series.matches, np.intp)
    turns: list[tuple[Rows, Flags]] = []
    while len(turns) < MOST_TURNS and len(scenes) > FEWEST_LEFT * series.matches:
        lowest = 1 + (scenes.us.effects["no_ones"] > 0)
        points = scenes.throw(random.integers(lowest, 7), random.integers(lowest, 7))
        played = player.play(scenes, fog.guesses(scenes, points, GUESSES), points, haste_after(lull))
        fog.follow(scenes, played)
        lull = (lull + 1) * (played.us.thief == scenes.us.thief) * (played.them.thief == scenes.them.thief)
        goes_on = played.us.to_go > 0
        live = np.flatnonzero(goes_on)
        turns.append((rows_of(played)[live], goes_on))
        fog.keep(live)
        scenes, lull = played.take(live).next_turn(), lull[live]

    lessons, later = [], None
    for rows, goes_on in reversed(turns):
        estimates = series.network.chances(rows)
        scores = estimates if later is None else 1 - later
        lessons.append(Experience(rows, scores))
        later = np.ones(len(goes_on), np.float32)
        later[goes_on] = (1 - LAMBDA) * estimates + LAMBDA * scores
    return Experience.joined(lessons)
