"""Axial coordinates for pointy-top hexes, with odd rows shifted right."""

Hex = tuple[int, int]

DIRECTIONS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def hex_at(column: int, row: int) -> Hex:
    """The hex in this column and row of the field.

    >>> hex_at(2, 2)
    (1, 2)
    """
    return column - row // 2, row


def column_of(at: Hex) -> int:
    """The column of the field in which a hex lies.

    >>> column_of((1, 2))
    2
    """
    return at[0] + at[1] // 2


def distance(a: Hex, b: Hex) -> int:
    """The number of steps between two hexes, whatever lies between them.

    >>> distance((0, 0), (4, -2))
    4
    """
    dq, dr = a[0] - b[0], a[1] - b[1]
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def neighbours(at: Hex) -> list[Hex]:
    """The six adjacent hexes, clockwise from the east. Some may be off the field.

    >>> neighbours((0, 0))[:2]
    [(1, 0), (0, 1)]
    """
    q, r = at
    return [(q + dq, r + dr) for dq, dr in DIRECTIONS]


def within(centre: Hex, radius: int) -> list[Hex]:
    """Every hex up to `radius` away, the centre included.

    >>> len(within((0, 0), 2))
    19
    """
    q, r = centre
    return [
        (q + dq, r + dr)
        for dr in range(-radius, radius + 1)
        for dq in range(max(-radius, -radius - dr), min(radius, radius - dr) + 1)
    ]


def label(at: Hex) -> str:
    """A hex as messages write it.

    >>> label((7, 3))
    '[7, 3]'
    """
    return f"[{at[0]}, {at[1]}]"
