"""The handicaps that the pages offer, and the one that would level a match between two players."""

from dataclasses import dataclass
from math import log10

from accounts.models import User
from games.contests import ladder, ratings
from games.models import Rating


@dataclass(frozen=True)
class Level:
    command_points: int
    steps: int
    # How much it makes up for, on Elo's scale. docs/balance.md has the measurements.
    worth: int


LEVELS = {"points": Level(6, 0, 25), "step": Level(0, 1, 75), "both": Level(6, 1, 165), "steps": Level(0, 2, 315)}


def lead_of(one: User, other: User) -> float | None:
    """By how much `one` is the stronger, on Elo's scale. It uses their ratings, or else those against the computer."""
    rated = Rating.objects.filter(matches__gt=0).in_bulk([one.pk, other.pk])
    if len(rated) == 2:
        teams = [[ratings.MODEL.rating(rated[player.pk].mu, rated[player.pk].sigma)] for player in (one, other)]
        chance = min(max(ratings.MODEL.predict_win(teams)[0], 0.001), 0.999)
        return 400 * log10(chance / (1 - chance))
    his, theirs = ladder.rating_of(one), ladder.rating_of(other)
    return None if his is None or theirs is None else his - theirs


def level_for(lead: float) -> str | None:
    """The key of the nearest level, or None if no handicap is nearer."""
    nearest = min(LEVELS, key=lambda key: abs(LEVELS[key].worth - abs(lead)))
    return nearest if abs(lead) >= LEVELS[nearest].worth / 2 else None
