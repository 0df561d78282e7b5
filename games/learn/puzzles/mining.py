"""Finds puzzles in match records. Each finder is given the mover's view, and proves its answer from that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from typing import Any

from games.bots.ground import FAR, HIGHEST_THROW
from games.bots.position import Position
from games.engine import (
    BuyBonus,
    ChildView,
    Hex,
    Move,
    PlayerAction,
    State,
    View,
    action_to_json,
    apply,
    view_for,
)
from games.engine.reach import plan
from games.engine.record import BadRecord, replay_record
from games.engine.rules import SIDES
from games.engine.threats import Odds, thieves
from games.engine.tracking import Tracker
from games.learn.puzzles.puzzle import Kind, Puzzle, hideouts_of, risk_of, with_purse

MOST_HIDEOUTS = 5
FEWEST_CHOICES = 20
# In throws out of 36: how much safer a split must be than any walk of the thief alone.
SPLITS_GAIN = 5
NEVER = Odds(0, 36)


@dataclass(frozen=True, slots=True)
class Find:
    kind: Kind
    grade: int
    answer: Sequence[PlayerAction]
    target: Odds = NEVER
    obvious: Odds = NEVER


def puzzles_in(record: Any) -> Iterator[Puzzle]:
    """The record's first puzzle of each kind, since neighbouring turns are much alike."""
    trackers: dict[str, Tracker] = {}
    kinds: set[Kind] = set()
    for number, (_, change) in enumerate(replay_record(record)):
        state = change.state
        if state.rules.version > 1:
            raise BadRecord("Puzzles come only from matches with the classic bonuses, sight and wood, and no handicap.")
        for side in SIDES:
            trackers.setdefault(side, Tracker(state.field, side, state.rules)).follow(change.events[side])
        for find in _finds(state, trackers[state.to_move]) if change.throw else ():
            match = record["field"], record["rules"], record["dice"]["throws"][: state.turn], record["actions"][:number]
            puzzle = Puzzle(
                find.kind, find.grade, *match, [*map(action_to_json, find.answer)], find.target, find.obvious
            )
            if find.kind not in kinds and _is_solved_without_surprise(puzzle, find.answer):
                kinds.add(find.kind)
                yield puzzle


def _finds(state: State, tracker: Tracker) -> Iterator[Find]:
    state = with_purse(state, 0)
    position = Position(view_for(state, state.to_move))
    if position.winning_move() or position.tagging_move():
        return
    if state.is_stolen(position.me):
        yield from _sweeps(position, tracker)
        # A hunt would be more urgent than what the other kinds ask.
        if any(
            position.may_reach(child, position.ground.cell[at])
            for at in hideouts_of(tracker)
            for child in position.movers
        ):
            return
    thief = position.thief
    if thief and position.cells[thief.id] not in position.ground.zone[position.foe]:
        yield from _escapes(position, thief, state)
        yield from _purchases(position, thief, with_purse(state, 1))


def _is_solved_without_surprise(puzzle: Puzzle, answer: Sequence[PlayerAction]) -> bool:
    """An enemy who turned up on the way would only confuse a puzzle about those in sight."""
    known = puzzle.opening[0].seen_by(puzzle.side)
    for change in puzzle.play(answer):
        sightings = (event for event in change.events[puzzle.side] if event["type"] == "seen")
        if puzzle.kind != "sweep" and any(event["child"] not in known for event in sightings):
            return False
    return puzzle.is_solved_by(change.state)


def _sweeps(position: Position, tracker: Tracker) -> Iterator[Find]:
    view, field, hideouts = position.view, position.view.field, hideouts_of(tracker)
    if not 2 <= len(hideouts) <= MOST_HIDEOUTS or any(not field.bit(at) & field.bushes for at in hideouts):
        return
    # Any other enemy on the way would be caught, and that ends a walk.
    obstacles = 0
    for trace in tracker.traces.values():
        obstacles |= trace.empty[-1]
    tours = [
        moves
        for legs in _ways_to_share(position, hideouts)
        if (moves := _walked(view, legs)) and not any(field.bit(at) & obstacles for move in moves for at in move.path)
    ]
    if tours:
        moves = min(tours, key=lambda moves: (len(moves), sum(len(move.path) for move in moves)))
        is_tight = len(moves[0].path) >= view.points - 1
        yield Find("sweep", 3 if len(moves) > 1 else min(3, 1 + (len(hideouts) > 3) + is_tight), moves)


def _ways_to_share(position: Position, hideouts: Sequence[Hex]) -> Iterator[Mapping[str, Sequence[Hex]]]:
    """Who visits which hideouts, in which order. Only those that are short enough on an empty field are listed."""
    ground, points = position.ground, position.view.points

    def cost(child: ChildView, stops: Sequence[Hex]) -> int:
        cells = [position.cells[child.id], *(ground.cell[at] for at in stops)]
        return sum(ground.range_of(position.me, start).get(goal, FAR) for start, goal in pairwise(cells))

    for order in permutations(hideouts):
        yield from ({child.id: order} for child in position.movers if cost(child, order) <= points)
        for first, second in permutations(position.movers, 2):
            for cut in range(1, len(order)):
                if max(cost(first, order[:cut]), cost(second, order[cut:])) <= points // 2:
                    yield {first.id: order[:cut], second.id: order[cut:]}


def _walked(view: View, legs: Mapping[str, Sequence[Hex]]) -> list[Move]:
    plans = {child: plan(view, child, stops) for child, stops in legs.items()}
    most = view.points // len(legs)
    paths = [walk.path for walk in plans.values()]
    is_legal = all(not walk.refusal and walk.cost <= most for walk in plans.values())
    is_clear = len(paths) == 1 or paths[0][-1] not in paths[1]
    return [Move(child, walk.path, halt=False) for child, walk in plans.items()] if is_legal and is_clear else []


def _escapes(position: Position, thief: ChildView, state: State) -> Iterator[Find]:
    ground, costs = position.ground, position.walks(thief).costs
    ranges = [ground.range_of(position.foe, cell) for cell in position.targets]
    ends = [cell for cell in costs if cell not in position.targets]
    # A quick count, which ignores that children stand in each other's way.
    if sum(all(near.get(cell, FAR) >= HIGHEST_THROW for near in ranges) for cell in ends) > 3 or not ranges:
        return
    risks = {cell: risk_of(position.view, ground.hexes[cell]) for cell in ends}
    safe = [cell for cell, risk in risks.items() if not risk.throws]
    if len(safe) == 1 and len(ends) >= FEWEST_CHOICES and costs[cell := safe[0]]:
        detour = position.to_go(thief, cell) - min(position.to_go(thief, end) for end in ends)
        is_plain = detour <= 1 or cell in ground.zone[position.foe]
        yield Find("safe", 1 if is_plain else 2 + (len(ranges) > 1), [position.move(thief, cell)])
    alone = min(risks.values())
    if splits := list(_splits(position, thief, state)) if alone.throws >= SPLITS_GAIN else []:
        risk, answer = min(splits, key=lambda split: split[0])
        if alone.throws - risk.throws >= SPLITS_GAIN:
            yield Find("split", 2 + (len(ranges) > 1), answer, risk, alone)


def _splits(position: Position, thief: ChildView, state: State) -> Iterator[tuple[Odds, list[PlayerAction]]]:
    """A team-mate catches an enemy with half the throw, and the thief runs with the other half."""
    for mate in position.movers:
        for prey in position.targets:
            if mate is thief or not 0 < position.walks(mate).costs.get(prey, 0) <= position.half_left(mate):
                continue
            caught = _after(state, catch := position.move(mate, prey))
            if not caught.retreat or catch.path[-1] != caught.child(mate.id).at:
                continue
            retreat = Position(view_for(caught, position.me)).forward_retreat()
            then = Position(view_for(_after(caught, retreat), position.me))
            assert then.thief
            for cell, cost in then.walks(then.thief).costs.items():
                if cell not in then.targets:
                    run = [then.move(then.thief, cell)] if cost else []
                    yield risk_of(then.view, position.ground.hexes[cell]), [catch, retreat, *run]


def _purchases(position: Position, thief: ChildView, state: State) -> Iterator[Find]:
    bonuses = [state.rules.cheapest("extra_point") or "", state.rules.cheapest("no_ones") or ""]
    run = position.advance(thief, thief.points_left)
    if not run or any(state.rules.costs.get(bonus) != 1 for bonus in bonuses) or (ran := _after(state, run)).retreat:
        return
    view = view_for(ran, position.me)
    odds = {bonus: thieves(view_for(_after(ran, BuyBonus(bonus)), position.me), {})[0].odds for bonus in bonuses}
    worse, better = sorted(bonuses, key=lambda bonus: odds[bonus].throws / odds[bonus].out_of)
    if 0 < odds[worse].throws < odds[worse].out_of and not risk_of(view).throws:
        yield Find("bonus", 1 + (better == bonuses[0]), [run, BuyBonus(better)], odds[better], odds[worse])


def _after(state: State, action: PlayerAction) -> State:
    return apply(state, state.to_move, action, lambda turn, lucky: state.dice).state
