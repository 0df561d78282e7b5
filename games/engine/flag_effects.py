"""The effects that act on a stolen flag: passing it to a team-mate, and betraying its thief."""

from collections.abc import Sequence
from typing import TypeVar

from games.engine.change import Change
from games.engine.hexes import distance
from games.engine.rules import Side, other
from games.engine.state import Child
from games.engine.view import ChildView

AnyChild = TypeVar("AnyChild", Child, ChildView)


def receiver_in(team: Sequence[AnyChild], within: int) -> AnyChild | None:
    """Who would get the flag: the thief's nearest free team-mate, and of two as near the one with the lower number."""
    origin = next((child.at for child in team if child.carrying), None)
    if origin is None:
        return None
    mates = [child for child in team if not child.carrying and child.recovers_on is None]
    gaps = [(distance(origin, child.at), number) for number, child in enumerate(mates) if child.at]
    return mates[min(gaps)[1]] if gaps and min(gaps)[0] <= within else None


def hand_over(change: Change, side: Side, within: int) -> None:
    """With no team-mate in range nothing happens, and an enemy who sees neither child cannot tell which it was."""
    team = change.state.teams[side]
    if (receiver := receiver_in(team, within)) is None:
        return
    thief = next(child for child in team if child.carrying)
    thief.carrying, receiver.carrying = False, True
    change.tell(side, "handed", side=side, by=thief.id, child=receiver.id)
    by, child = (one.id if one.id in change.in_sight[other(side)] else None for one in (thief, receiver))
    if by or child:
        change.tell(other(side), "handed", side=side, by=by, child=child)


def reveal_thief(change: Change, side: Side) -> None:
    for child in change.state.teams[other(side)]:
        if child.carrying and child.at and child.id not in change.in_sight[side]:
            change.announce("revealed", side=side, child=child.id, at=list(child.at))
