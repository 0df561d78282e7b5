"""What each handicap of the pages is worth: `python -m tests.benchmarks.handicaps [MATCHES] [LEVEL]`."""

import os
import sys
from dataclasses import replace
from math import log10

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from games.contests.handicaps import LEVELS  # noqa: E402
from games.engine import SIDES, Handicap  # noqa: E402
from games.engine.defaults import default_rules  # noqa: E402
from games.lab.simulation import simulate  # noqa: E402
from games.lab.stats import rate  # noqa: E402


def main(matches="300", player="normal"):
    for name, level in LEVELS.items():
        won = decided = 0
        for seed in range(int(matches)):
            helped = Handicap(SIDES[seed % 2], level.command_points, level.steps)
            winner = simulate(replace(default_rules("standard"), handicap=helped), "standard", seed, player)["winner"]
            won, decided = won + (winner == helped.side), decided + bool(winner)
        share = rate(won, decided)
        print(f"{name}: wins {share.as_rate()}, {400 * log10(share.value / (1 - share.value)):.0f} on Elo's scale")


if __name__ == "__main__":
    main(*sys.argv[1:])
