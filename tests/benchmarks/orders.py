"""What orders save and what they cost: Expert against an Expert who gives them whenever he is just running on.

python -m tests.benchmarks.orders [matches]

Each field and its dice are played twice, once with the orders on each side. Without orders he would score a half.
"""

import os
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from operator import sub
from statistics import fmean

from games.bots.thinker import ONE_THREAD, core_count

os.environ.update(ONE_THREAD)

from games.bots.expert.player import Expert
from games.bots.judge.network import trained
from games.engine import SIDES, EndTurn, Move
from games.engine.defaults import default_rules
from games.engine.goals import FLAG, Goal, stretch
from games.engine.orders import next_action
from games.engine.threats import view_ahead
from games.errors import Refusal
from games.lab.batch import work_through
from games.lab.match import Fixture, play_match
from games.lab.stats import mean

# He is just running on if, with each of these throws, running costs less than this much of his chance of winning.
THROWS, SLACK = (5, 9), 0.04
tally = Counter()


class ExpertWithOrders(Expert):
    goals, turn, last_run = (), 0, 0

    def choose(self, view, events):
        if view.turn != self.turn:
            self.turn = view.turn
            tally["turns"] += 1
            if view.turn == 2:
                # Blue can give orders while he waits for his first turn.
                self.goals, self.since, self.played = self.orders_for(view, events), 0, 0
        if self.goals:
            action = next_action(view, self.goals, "danger", news=events[self.since :], turns_played=self.played)
            if isinstance(action, EndTurn):
                self.played += 1
                tally["by orders"] += 1
            if isinstance(action, Move) and view.turn != self.last_run:
                self.last_run = view.turn
                tally["begun"] += 1
            if isinstance(action, Move | EndTurn):
                return action
            self.goals = ()
            tally[action] += 1
        if isinstance(action := super().choose(view, events), EndTurn):
            self.goals, self.since, self.played = self.orders_for(view, events), len(events), 0
        return action

    def orders_for(self, view, events):
        """He thinks his next turn over. His goal is the flag, or where the best throw would take him."""
        # With his own flag stolen he is hunting, whatever he does.
        if view.stolen[view.you]:
            return ()
        moves = best_moves(self.outlook(next_turn(view, 12), events))
        far = [Goal(move.child, move.path[-1]) for move in moves if len(move.path) > 2]
        choices = [far] if any(view.stolen.values()) else [[Goal(goal.child, FLAG) for goal in far], far]
        outlooks = [self.outlook(next_turn(view, points), events) for points in THROWS if far]
        best = [chance_after(outlook, best_moves(outlook)) for outlook in outlooks]
        for goals in choices if far else ():
            walks = [
                [Move(goal.child, stretch(one.view, goal, one.view.points // len(goals)).path) for goal in goals]
                for one in outlooks
            ]
            if max(map(sub, best, map(chance_after, outlooks, walks))) < SLACK:
                return goals
        return ()


def next_turn(view, points):
    ahead = view_ahead(view)
    team = tuple(replace(one, points_left=min(one.points_left, points), spent=0, done=False) for one in ahead.team)
    return replace(ahead, turn=view.turn + 2, points=points, team=team)


def best_moves(outlook):
    line = outlook.best_line()
    return [] if line.opener else list(map(line.listed.move, line.walks))


def chance_after(outlook, moves):
    for move in moves:
        # Two walks may cross, or the first may end in a catch.
        with suppress(Refusal):
            outlook = outlook.after(move)
    return trained().judge(outlook.imagined).mean()


def play(number):
    # The match loads its players from the module by its name, and not from `__main__`.
    (counts := import_module(__spec__.name).tally).clear()
    seed, side = divmod(number, 2)
    names = ["expert", f"{__spec__.name}:ExpertWithOrders"][:: 1 if side else -1]
    result = play_match(Fixture(*names, "standard", seed, default_rules("standard"), with_luck=True))
    points = 0.5 if result.winner is None else result.winner == SIDES[side]
    return points, result.score(SIDES[side]), counts.copy()


def main(matches):
    played = list(work_through(play, range(matches), workers=core_count(), label="orders", unit="match"))
    points, scores, tallies = zip(*played, strict=True)
    total = sum(tallies, Counter())
    turns, by_orders = total.pop("turns"), total.pop("by orders")
    print(f"{matches} matches. Orders played {by_orders / turns:.1%} of his turns to their end,", end=" ")
    print(f"and {total.pop('begun') / turns:.1%} wholly or in part.")
    print(f"They saved {by_orders / matches:.1f} of the {turns / matches:.1f} waits for him in a match.")
    # The two matches on one field are alike, so the intervals are over pairs.
    for title, values in (("He scored", points), ("With luck taken out", scores)):
        print(title, mean([fmean(values[i : i + 2]) for i in range(0, matches, 2)]).as_rate())
    print("Orders stopped for:", ", ".join(f"{reason} {count}" for reason, count in total.most_common()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
