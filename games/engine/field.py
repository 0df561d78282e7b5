"""The ground: terrain, homes, posts and zones. It is public, and never changes during a match."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from games.engine.hexes import Hex, distance, hex_at, label, neighbours
from games.engine.rules import POSTS_PER_SIDE, SIDES, SIGHT_RANGE, ZONE_RADIUS, Side
from games.engine.shapes import as_hex, as_list, as_object
from games.engine.sight import shadows_for
from games.errors import Malformed

GRASS, BUSH, FENCE, TREE = ".", "B", "F", "T"
ENTRY_COSTS = {GRASS: 1, BUSH: 1, FENCE: 2}
MOST_HEXES = 1_000_000
# Room for every hex's sight on the large field, and a bound on the memory that a huge one can take.
SIGHT_CACHE_BITS = 4_000_000


class Field:
    """The terrain, the homes of the flags and the posts. Both sides know all of it, and it never changes.

    A set of its hexes is a bit mask, with bit `index(hex)` for each. `sight` is the range of the match's rules, and
    the layout of the bits depends on it, so take the field from the match's state or view.
    """

    def __init__(
        self,
        rows: Sequence[str],
        homes: Mapping[Side, Hex],
        posts: Mapping[Side, Sequence[Hex]],
        sight: int = SIGHT_RANGE,
    ) -> None:
        self.sight = sight
        self.rows = tuple(rows)
        self.homes = dict(homes)
        self.posts = {side: tuple(posts[side]) for side in SIDES}
        self.width, self.height = len(rows[0]), len(rows)
        # Spare bits after each row keep a line of sight from wrapping into the next.
        self.stride = max(self.width, sight) + sight + 2
        self._sight_from: dict[Hex, int] = {}
        self._sight_cache_size = SIGHT_CACHE_BITS // (self.stride * self.height)

    def with_sight(self, sight: int) -> "Field":
        if sight == self.sight:
            return self
        homes, posts = (tuple(self.homes[side] for side in SIDES), tuple(self.posts[side] for side in SIDES))
        return _checked_field(self.rows, homes, posts, sight)

    def terrain(self, at: Hex) -> str | None:
        """The hex's letter, or None off the field."""
        q, row = at
        column = q + row // 2
        if 0 <= row < self.height and 0 <= column < self.width:
            return self.rows[row][column]
        return None

    def entry_cost(self, at: Hex) -> int | None:
        """None where nobody can stand."""
        return ENTRY_COSTS.get(self.terrain(at) or TREE)

    def in_zone(self, side: Side, at: Hex) -> bool:
        return distance(self.homes[side], at) <= ZONE_RADIUS

    def hexes(self) -> Iterator[Hex]:
        return (hex_at(column, row) for row in range(self.height) for column in range(self.width))

    def exits(self, at: Hex) -> list[tuple[Hex, int]]:
        """The neighbours that can be entered, each with its cost."""
        return [(to, cost) for to in neighbours(at) if (cost := self.entry_cost(to))]

    def index(self, at: Hex) -> int:
        return at[1] * self.stride + at[0]

    def bit(self, at: Hex) -> int:
        """The set that holds only this hex."""
        return 1 << self.index(at)

    def hexes_in(self, mask: int) -> list[Hex]:
        """The hexes of a set, row by row."""
        rows = enumerate(self.draw(mask))
        return [hex_at(column, r) for r, row in rows if "1" in row for column, digit in enumerate(row) if digit == "1"]

    def around(self, mask: int) -> int:
        """The set with every hex next to it."""
        east, south = 1, self.stride
        wide = mask | mask << east
        return (wide | mask >> east | wide << south - east | wide >> south) & self.ground

    def disc(self, centre: Hex, radius: int) -> int:
        return self.widened(self.bit(centre), radius)

    def widened(self, mask: int, radius: int) -> int:
        """The set with every hex up to `radius` from it, whatever lies between."""
        for _ in range(radius):
            mask = self.around(mask)
        return mask

    def mask(self, letters: Iterable[str]) -> int:
        """The hexes with any of these terrains."""
        digits = str.maketrans({letter: str(int(letter in letters)) for letter in (GRASS, BUSH, FENCE, TREE)})
        # Two rows down, a row starts one bit earlier: q = column - row // 2.
        padded = (row.translate(digits).ljust(self.stride - r % 2, "0") for r, row in enumerate(self.rows))
        return int("".join(padded)[::-1], 2)

    def draw(self, mask: int, twice: int = 0) -> list[str]:
        """A set of hexes as rows of 0 and 1, shaped like `rows`. Those that are also in `twice` are drawn as 2."""
        # Read as hexadecimal, each bit has a digit of its own, so the two sets can be added.
        number = f"{int(f'{mask:b}', 16) + int(f'{mask & twice:b}', 16):x}" if mask & twice else f"{mask:b}"
        digits = number[::-1].ljust(self.stride * self.height, "0")
        return [digits[row] for row in self._row_digits]

    @cached_property
    def _row_digits(self) -> list[slice]:
        starts = (row * self.stride - row // 2 for row in range(self.height))
        return [slice(start, start + self.width) for start in starts]

    @cached_property
    def ground(self) -> int:
        return self.mask((GRASS, BUSH, FENCE, TREE))

    @cached_property
    def trees(self) -> int:
        return self.mask(TREE)

    @cached_property
    def bushes(self) -> int:
        return self.mask(BUSH)

    @cached_property
    def fences(self) -> int:
        return self.mask(FENCE)

    @cached_property
    def walkable(self) -> int:
        return self.ground & ~self.trees

    @cached_property
    def zones(self) -> dict[Side, int]:
        return {side: self.disc(self.homes[side], ZONE_RADIUS) for side in SIDES}

    def sight_from(self, at: Hex) -> int:
        """The hexes within range to which the line is clear."""
        seen = self._sight_from.get(at)
        if seen is None:
            shadows = shadows_for(self.stride, self.sight)
            shift = self.index(at) - shadows.centre
            seen = _shifted(shadows.seen_past(_shifted(self.trees, -shift)), shift) & self.ground
            if len(self._sight_from) < self._sight_cache_size:
                self._sight_from[at] = seen
        return seen

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": list(self.rows),
            "flags": {side: list(self.homes[side]) for side in SIDES},
            "posts": {side: [list(post) for post in self.posts[side]] for side in SIDES},
        }

    @classmethod
    def from_json(cls, value: object, sight: int = SIGHT_RANGE) -> "Field":
        """Reads any well-formed field. Equal fields share one object, and so the sight worked out on it."""
        data = as_object(value, "field")
        rows = as_list(data.get("rows"), "field.rows")
        if not rows or not all(isinstance(row, str) and row for row in rows):
            raise Malformed("field.rows must be a list of one or more rows of letters.")
        flags, posts = as_object(data.get("flags"), "field.flags"), as_object(data.get("posts"), "field.posts")
        return _checked_field(
            tuple(rows),
            tuple(as_hex(flags.get(side), f"field.flags.{side}") for side in SIDES),
            tuple(_as_posts(posts.get(side), f"field.posts.{side}") for side in SIDES),
            sight,
        )


def _shifted(mask: int, bits: int) -> int:
    return mask << bits if bits >= 0 else mask >> -bits


def _as_posts(value: object, name: str) -> tuple[Hex, ...]:
    posts = as_list(value, name)
    if len(posts) != POSTS_PER_SIDE:
        raise Malformed(f"{name} must list {POSTS_PER_SIDE} hexes, not {len(posts)}.")
    return tuple(as_hex(post, f"Each of {name}") for post in posts)


@lru_cache(maxsize=256)
def _checked_field(
    rows: tuple[str, ...], homes: tuple[Hex, ...], posts: tuple[tuple[Hex, ...], ...], sight: int
) -> Field:
    if len(rows) * len(rows[0]) > MOST_HEXES:
        raise Malformed(f"The field has more than {MOST_HEXES:,} hexes.")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise Malformed(f"Row {number} of field.rows has {len(row)} hexes, but row 0 has {len(rows[0])}.")
        if strange := row.strip(GRASS + BUSH + FENCE + TREE):
            raise Malformed(f"Row {number} of field.rows holds {strange[0]!r}, which is none of . B F T.")
    field = Field(rows, dict(zip(SIDES, homes, strict=True)), dict(zip(SIDES, posts, strict=True)), sight)
    marked = [*homes, *posts[0], *posts[1]]
    for at in marked:
        if field.terrain(at) != GRASS:
            raise Malformed(f"The home or post {label(at)} is not a grass hex of the field.")
        if marked.count(at) > 1:
            raise Malformed(f"Two homes or posts share the hex {label(at)}.")
    return field
