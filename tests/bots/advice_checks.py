"""Checks a review against the engine, on the match's true states. tests.benchmarks.coach does so for many more."""

from dataclasses import dataclass, replace

from games.bots.ground import ground_of
from games.bots.position import Position
from games.display.swings import swings_of
from games.engine import SIDES, Move, apply, other, parse_player_action, view_for
from games.engine.record import replay_record
from games.engine.threats import danger_at
from games.engine.tracking import Tracker
from games.errors import Refusal
from games.learn.puzzles.missed import puzzle_of
from games.learn.puzzles.puzzle import hideouts_of


@dataclass
class Claim:
    kind: str
    # A hidden enemy got in the better turn's way, so that it could not be played to its end.
    was_surprised: bool = False
    # For a reason about what is hidden: what the better turn would really have gained.
    real: float | None = None


def check_figures(review):
    for turn in review["turns"]:
        own = turn["chance"] if turn["side"] == "red" else 1 - turn["chance"]
        assert 0 <= turn["loss"] <= turn["known_chance"] <= 1 and 0 <= own <= 1, turn
        assert -0.0002 <= own + turn["luck"] <= 1.0002, turn
    assert all(0 <= one.before <= 1 and 0 <= one.after <= 1 for side in SIDES for one in swings_of(review, side))


def check_advice(record, review):
    changes = [change for _, change in replay_record(record)]
    return [_check(record, mistake, changes) for mistake in review["mistakes"]]


def check_hint(state, events, hint):
    """A hint's reason compares its turn with ending the turn at once."""
    advice = {"better": hint["actions"], "starts": hint["starts"], "reason": hint["reason"]}
    return _check_reason(advice, state, events, state, [])


def _play(state, mistake):
    """The state after the better turn, and its events. The state is None if a hidden enemy was in the way."""
    side, events, in_sight = state.to_move, [], state.seen_by(state.to_move)
    hidden = {child.at for child in state.teams[other(side)] if child.id not in in_sight}
    for data, start in zip(mistake["better"], mistake["starts"], strict=True):
        action = parse_player_action(data, side)
        try:
            change = apply(state, side, replace(action, halt=False) if isinstance(action, Move) else action, None)
        except Refusal:
            assert hidden & set(state.field.posts[side]), mistake
            return None, events
        assert start == (list(state.child(action.child).at) if isinstance(action, Move) else None) or hidden & set(
            state.field.posts[side]
        )
        state, events = change.state, events + change.events[side]
        if any(
            event.get("blocked") or (event["type"] in ("catch", "tag") and tuple(event["at"]) in hidden)
            for event in events
        ):
            return None, events
    return state, events


def _runner(state, side):
    ground, team = ground_of(state.field), [child for child in state.teams[side] if child.at]
    to_go = {child.id: ground.to_go(side, ground.cell[child.at], child.carrying) for child in team}
    runner = min(team, key=lambda child: (not child.carrying, to_go[child.id]))
    return runner, to_go[runner.id]


def _risk(state, side, enemies):
    theirs = tuple(child for child in view_for(state, other(side)).team if child.id in enemies)
    runner, _ = _runner(state, side)
    danger = danger_at(replace(view_for(state, side), enemies=theirs), {}, runner.id, runner.at)
    return danger.odds.throws if danger else 0


def _guards_gap(state, side):
    """How far our nearest child is from where their runner would be after seven points."""
    ground, (runner, _) = ground_of(state.field), _runner(state, other(side))
    way = ground.downhill((ground.to_camp if runner.carrying else ground.to_flag)[other(side)], ground.cell[runner.at])
    costs = ground.cost_to(way[:8][-1:])
    return min(costs[ground.cell[child.at]] for child in state.teams[side] if child.at)


def _check(record, mistake, changes):
    start, side = changes[mistake["step"]].state, mistake["side"]
    assert (start.turn, start.to_move) == (mistake["turn"], side)
    rest = [change for change in changes[mistake["step"] + 1 :] if change.state.turn == start.turn]
    played, did = rest[-1].state if rest else start, [event for change in rest for event in change.events[side]]
    if mistake["is_puzzle"]:
        puzzle, better = puzzle_of(mistake, record), _play(start, mistake)[0]
        assert puzzle.opening[0] == start and puzzle.is_solved_by(better) and not puzzle.is_solved_by(played), mistake
    known = [event for change in changes[: mistake["step"] + 1] for event in change.events[side]]
    return _check_reason(mistake, start, known, played, did)


def _check_reason(mistake, start, known, played, did):
    """`known` are the side's events until `start`, and `did` those from there until `played`."""
    side, reason, (better, would) = start.to_move, mistake["reason"], _play(start, mistake)
    kind, in_sight, everyone = reason["kind"], start.seen_by(side), {child.id for child in start.teams[other(side)]}

    def has(events, kind, **facts):
        return any(event["type"] == kind and facts.items() <= event.items() for event in events)

    if kind == "hunt":
        tracker = Tracker(start.field, side, start.rules)
        tracker.follow(known)
        assert hideouts_of(tracker) and has(would, "step") and not has(did, "tag")
        return Claim(kind, real=_finds_the_thief(start, mistake))
    if better is None:
        return Claim(kind, was_surprised=True)
    if "stays" in reason:
        thieves = [child.id for child in start.teams[side] if child.carrying]
        assert reason["stays"] == any(not has(would, "step", child=thief) for thief in thieves), mistake
    if kind == "win":
        assert better.outcome.winner == side
    elif kind in ("tag", "snatch"):
        assert has(would, kind, side=side) and not has(did, kind, side=side), mistake
        assert kind == "snatch" or has(would, kind, by=reason["by"]), mistake
    elif kind == "catch":
        assert has(would, "catch", by=reason["by"]), mistake
    elif kind in ("danger", "exposed"):
        assert [_risk(state, side, in_sight) for state in (better, played)] == [reason["better"], reason["played"]]
        assert all(state.is_stolen(other(side)) == (kind == "danger") for state in (better, played)), mistake
    elif kind == "pace":
        assert _runner(played, side)[1] - _runner(better, side)[1] == reason["steps"], mistake
    elif kind in ("bonus", "saving"):
        assert [has(events, "bonus", bonus=reason["bonus"]) for events in (would, did)] == [
            kind == "bonus",
            kind == "saving",
        ]
    elif kind == "lurking":
        assert played.is_stolen(other(side)) and everyone - in_sight.keys(), mistake
        return Claim(kind, real=(_risk(played, side, everyone) - _risk(better, side, everyone)) / 36)
    elif kind == "guard":
        assert has(would, "step"), mistake
        if any(child.at for child in played.teams[other(side)]) and any(child.at for child in played.teams[side]):
            return Claim(kind, real=_guards_gap(played, side) - _guards_gap(better, side))
    else:
        assert kind == "placing"
    return Claim(kind)


def _finds_the_thief(state, mistake):
    """Follows the advice, and goes for the thief if he shows."""
    side = state.to_move
    for action in (parse_player_action(data, side) for data in mistake["better"]):
        for step in [Move(action.child, (at,)) for at in action.path] if isinstance(action, Move) else [action]:
            try:
                state = apply(state, side, step, None).state
            except Refusal:
                break
            if not state.is_stolen(side) or Position(view_for(state, side)).tagging_move():
                return True
    return False
