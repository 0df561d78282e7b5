"""What each character loses in a turn, when all of them play the same turns of Normal's matches against itself.

python -m tests.benchmarks.losses [matches]

In matches of their own they meet different positions, which hides small differences between them.
"""

import os
import sys
from itertools import pairwise
from statistics import fmean

from games.bots.thinker import ONE_THREAD, core_count

os.environ.update(ONE_THREAD)

from games.bots import LADDER, player_class
from games.bots.master.knowledge import Knowledge
from games.coach.verdicts import Decision, loss_in, verdicts_on
from games.engine import apply, view_for
from games.engine.defaults import default_rules
from games.lab.batch import work_through
from games.lab.match import Fixture, Table
from tests.benchmarks.coach import in_points

# Every third of red's, early enough for most matches to reach them.
TURNS = range(5, 42, 6)


def turn_of(player, table):
    """Its decisions, and all that red has perceived after them. The match itself is left as it was."""
    state, events, decisions = table.state, list(table.events["red"]), []
    while state.to_move == "red" and not state.outcome:
        view = view_for(state, "red")
        action = player.choose(view, events)
        change = apply(state, "red", action, table.dice.throw)
        decisions.append(Decision(len(decisions), view, len(events), action, change.events["red"]))
        state, events = change.state, events + change.events["red"]
    return decisions, events


def losses_now(table):
    judged = {}
    for level in LADDER:
        decisions, events = turn_of(player_class(level)(table.fixture.seed), table)
        if (actions := tuple(decision.action for decision in decisions)) not in judged:
            verdicts = list(verdicts_on(decisions, events, Knowledge.of(table.state.field, "red", table.state.rules)))
            judged[actions] = loss_in(verdicts, verdicts[0].best)
        yield judged[actions]


def losses_in(seed):
    table, found = Table(Fixture("normal", "normal", "standard", seed, default_rules("standard"))), {}
    for _ in table.play():
        if table.state.turn in TURNS and table.state.turn not in found and not table.state.outcome:
            found[table.state.turn] = list(losses_now(table))
    return list(found.values())


def main(matches):
    played = list(work_through(losses_in, range(matches), workers=core_count(), label="turns", unit="match"))
    # Turns of one match are alike, so the intervals are over matches.
    means = [dict(zip(LADDER, map(fmean, zip(*turns, strict=True)), strict=True)) for turns in played]
    print(f"{sum(map(len, played))} turns. {LADDER[0]} loses {in_points([one[LADDER[0]] for one in means])}")
    for lower, level in pairwise(LADDER):
        fall = in_points([one[lower] - one[level] for one in means])
        print(f"{level} loses {in_points([one[level] for one in means])}, which is {fall} less")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
