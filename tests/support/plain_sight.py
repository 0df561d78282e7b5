"""Sight as the rules word it, with no tables and no masks, to check the fast version against."""

from fractions import Fraction
from functools import cache

from games.engine import other
from games.engine.hexes import distance, within


@cache
def nearest_hexes(target):
    """For each point on the line from [0, 0], the hexes whose centres are nearest."""
    n = distance((0, 0), target)
    groups = []
    for i in range(1, n):
        q, r = Fraction(target[0] * i, n), Fraction(target[1] * i, n)
        around = within((round(q), round(r)), 2)
        # On the page a hex's centre is at (q + r / 2, r * sqrt(3) / 2).
        squares = {(a, b): (a - q + (b - r) / 2) ** 2 + (b - r) ** 2 * Fraction(3, 4) for a, b in around}
        groups.append([at for at in around if squares[at] == min(squares.values())])
    return groups


def line_is_clear(field, a, b):
    groups = nearest_hexes((b[0] - a[0], b[1] - a[1]))
    return not any(all(field.terrain((a[0] + q, a[1] + r)) == "T" for q, r in group) for group in groups)


def enemies_seen(state, side):
    ours, theirs = ([state.rules.bonuses[key].effects for key in state.bonuses[one]] for one in (side, other(side)))
    limit = min([state.rules.sight, *(effects["stealth"] for effects in theirs if "stealth" in effects)])
    watchers = [child.at for child in state.teams[side] if child.at]

    def is_seen(enemy):
        if enemy.recovers_on:
            return True
        if state.field.terrain(enemy.at) == "B" and not any("bush_sight" in effects for effects in ours):
            return False
        return any(distance(at, enemy.at) <= limit and line_is_clear(state.field, at, enemy.at) for at in watchers)

    return {enemy.id: enemy.at for enemy in state.teams[other(side)] if enemy.at and is_seen(enemy)}
