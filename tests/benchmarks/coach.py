"""Whether reviews tell the truth, over simulated matches between levels three rungs apart, on the standard field.

python -m tests.benchmarks.coach [matches for each pair] [first seed]

It stops at any figure that is out of bounds, and at any reason that the engine does not bear out.
"""

import os
import sys
import time
from collections import Counter
from statistics import median

from games.bots.thinker import ONE_THREAD, core_count

os.environ.update(ONE_THREAD)

from games.bots import LADDER
from games.coach.review import review_of
from games.engine import SIDES
from games.engine.defaults import default_rules
from games.lab.batch import work_through
from games.lab.match import Fixture, play_match
from games.lab.stats import mean, rate
from tests.bots.advice_checks import check_advice, check_figures


def reviewed(fixture):
    record = play_match(fixture).record
    began = time.process_time()
    review = review_of(record)
    seconds = time.process_time() - began
    check_figures(review)
    return review, check_advice(record, review), seconds


def in_points(chances):
    estimate = mean(chances)
    return f"{100 * estimate.value:.2f} ± {50 * (estimate.high - estimate.low):.2f} points"


def report_claims(claims):
    kinds = Counter(claim.kind for claim in claims)
    print(f"{len(claims)} reasons were checked: {dict(kinds.most_common())}.")
    print(f"A hidden enemy cut {sum(claim.was_surprised for claim in claims)} of the better turns short.")
    for kind in ("hunt", "lurking", "guard"):
        gains = [claim.real for claim in claims if claim.kind == kind and claim.real is not None]
        better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        print(f"Of {len(gains)} turns advised for {kind}, {better} would have done better and {worse} worse.")


def main(matches=20, first=1):
    rules, results, named = default_rules("standard"), [], 0
    for number, pair in enumerate(zip(LADDER, LADDER[3:], strict=False)):
        # A seed also fixes the dice, and the mean luck needs throws that are independent.
        seeds = range(first + number * matches, first + (number + 1) * matches)
        fixtures = [
            Fixture(*pair[:: -1 if seed % 2 else 1], "standard", seed, rules, keep_record=True) for seed in seeds
        ]
        results += work_through(reviewed, fixtures, workers=core_count(), label=pair[0], unit="match")
        right = sum(
            one["worse"] == SIDES[seed % 2] for seed, (one, _, _) in zip(seeds, results[-matches:], strict=True)
        )
        print(f"{pair[0]} is called worse than {pair[1]} in {right} of {matches}.", flush=True)
        named += right
    reviews, claims, seconds = zip(*results, strict=True)
    print(f"The weaker level is named in {rate(named, len(results)).as_rate()} of {len(results)} matches.")
    luck = [turn["luck"] for review in reviews for turn in review["turns"]]
    print(f"The luck of {len(luck):,} throws is {in_points(luck)} on average.")
    report_claims([claim for some in claims for claim in some])
    print(f"A review takes {median(seconds):.1f} s of a core. The longest took {max(seconds):.1f} s.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
