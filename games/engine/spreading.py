"""Walks from many hexes at once. Entry `k` of a list of layers is the set of hexes for `k` points or fewer."""

from collections.abc import Iterator, Sequence

from games.engine.field import Field


def spread(field: Field, layers: Sequence[int], passable: int) -> list[int]:
    """Adds where a child can walk on to, from each layer, with the points that are left."""
    cheap, dear = passable & ~field.fences, passable & field.fences
    grown = [layers[0]]
    two_before = 0
    for layer in layers[1:]:
        one_before = grown[-1] and field.around(grown[-1])
        grown.append(layer | grown[-1] | one_before & cheap | two_before & dear)
        two_before = one_before
    return grown


def approaches(field: Field, goal: int, passable: int) -> Iterator[int]:
    """The layers of hexes from which the goal can be reached. They end once more points would add nothing."""
    cheap, dear = passable & ~field.fences, passable & field.fences
    before, layer = 0, goal
    while True:
        yield layer
        grown = layer | field.around(layer & cheap | before & dear)
        if grown == layer == before:
            return
        before, layer = layer, grown
