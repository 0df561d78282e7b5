"""Carries out a checked move or retreat, one hex at a time."""

from games.engine.actions import Move
from games.engine.change import Change
from games.engine.hexes import Hex
from games.engine.rules import SNATCH_REWARD, TURNS_CAUGHT, Side, other
from games.engine.state import Child, DueRetreat


def walk(change: Change, side: Side, move: Move) -> None:
    """Walks the path until it ends, or until the child wins, meets an enemy or halts at the sight of one."""
    state = change.state
    child = state.child(move.child)
    known = set(change.in_sight[side])
    for walked, at in enumerate(move.path, start=1):
        came_from, child.at = child.at, at
        assert came_from is not None
        child.spent += state.field.entry_cost(at) or 0
        change.tell(side, "step", child=child.id, at=list(at))
        enemy = state.child_on(at, other(side))
        if enemy and not _is_home(change, side, child, at):
            _meet(change, side, child, enemy, at, came_from)
            return
        _arrive(change, side, child, at)
        if state.outcome:
            return
        rest = move.path[walked:]
        if rest and move.halt is not False and not known.issuperset(change.in_sight[side]):
            change.tell(side, "halted", child=child.id, rest=[list(step) for step in rest])
            return


def retreat(change: Change, side: Side, to: Hex) -> None:
    """Moves the catcher to `to`. If an enemy hides there, the catcher is put back where he came from."""
    state = change.state
    due, state.retreat = state.retreat, None
    assert due is not None
    child = state.child(due.child)
    hidden = None if _is_home(change, side, child, to) else state.child_on(to, other(side))
    if hidden:
        change.show(side, hidden, to)
        child.at = due.came_from
        change.tell(side, "retreat", child=child.id, at=list(due.came_from), blocked=list(to))
        change.look()
    else:
        child.at = to
        change.tell(side, "retreat", child=child.id, at=list(to), blocked=None)
        _arrive(change, side, child, to)


def _is_home(change: Change, side: Side, child: Child, at: Hex) -> bool:
    return child.carrying and change.state.field.in_zone(side, at)


def _arrive(change: Change, side: Side, child: Child, at: Hex) -> None:
    """The child has entered a hex on which he meets nobody."""
    change.look()
    if _is_home(change, side, child, at):
        change.finish(side, "flag")
    elif at == change.state.field.homes[other(side)] and not change.state.is_stolen(other(side)):
        _snatch(change, side, child)


def _snatch(change: Change, side: Side, child: Child) -> None:
    child.carrying = True
    change.state.command_points[side] += SNATCH_REWARD
    change.tell(side, "snatch", side=side, child=child.id)
    watched = child.id in change.in_sight[other(side)]
    change.tell(other(side), "snatch", side=side, child=child.id if watched else None)


def _meet(change: Change, side: Side, child: Child, enemy: Child, at: Hex, came_from: Hex) -> None:
    state = change.state
    child.done = True
    change.show(side, enemy, at)
    change.show(other(side), child, at)
    if enemy.carrying:
        _tag(change, side, child, enemy, at)
        return
    enemy.recovers_on = state.turn + TURNS_CAUGHT
    state.retreat = DueRetreat(child.id, came_from)
    change.announce("catch", side=side, by=child.id, child=enemy.id, at=list(at), recovers_on=enemy.recovers_on)
    change.look()


def _tag(change: Change, side: Side, child: Child, thief: Child, at: Hex) -> None:
    thief.at, thief.carrying, thief.recovers_on = None, False, None
    # The tag says that he is out, so he is not also reported lost.
    del change.in_sight[side][thief.id]
    change.announce("tag", side=side, by=child.id, child=thief.id, at=list(at))
    change.announce("flag_home", flag=side)
    change.look()
    if raider := change.state.child_on(change.state.field.homes[side], other(side)):
        _snatch(change, other(side), raider)
