"""Grows a new wood for each match: the same after a half-turn, with no pockets and no bottlenecks."""

import itertools
from collections import deque
from random import Random

from games.engine.field import BUSH, FENCE, GRASS, TREE, Field
from games.engine.hexes import DIRECTIONS, Hex, column_of, distance, hex_at, neighbours, within
from games.engine.rules import POSTS_PER_SIDE, WOOD, ZONE_RADIUS

# Columns and rows. The rows are even in number, or a half-turn would not map hexes onto hexes.
SIZES = {"small": (24, 20), "standard": (32, 26), "large": (40, 32)}
RED_HOME: Hex = (1, 2)
# By kind of wood, each terrain's share. It keeps clear of the rules' bounds, as the last clump may overshoot.
SHARES = {
    "open": {FENCE: (0.015, 0.02), TREE: (0.03, 0.045), BUSH: (0.04, 0.05)},
    "light": {FENCE: (0.035, 0.045), TREE: (0.09, 0.11), BUSH: (0.08, 0.10)},
    "thick": {FENCE: (0.035, 0.045), TREE: (0.15, 0.17), BUSH: (0.14, 0.16)},
    "fenced": {FENCE: (0.11, 0.13), TREE: (0.06, 0.08), BUSH: (0.08, 0.10)},
}
# A wood in which so many shapes have been tried has no room left, and is begun again.
MOST_TRIES = 20_000
CLUMP_SIZES = {TREE: (2, 6), BUSH: (2, 5)}
SEPARATE_WAYS = 4


def generate_field(size: str, seed: int, wood: str = WOOD) -> Field:
    """Makes a field that is the same for both sides. The same size, seed and wood always give the same field.

    >>> field = generate_field("small", seed=7)
    >>> field.width, field.height, field.homes
    (24, 20, {'red': (1, 2), 'blue': (13, 17)})
    """
    random = Random(seed)
    while True:
        grown = _Wood(*SIZES[size], random)
        if grown.plant(SHARES[wood]) and grown.is_open():
            return grown.to_field()


class _Wood:
    def __init__(self, width: int, height: int, random: Random) -> None:
        self.width, self.height, self.random = width, height, random
        self.terrain = {hex_at(column, row): GRASS for row in range(height) for column in range(width)}
        self.hexes = list(self.terrain)
        self.posts = self._choose_posts()
        clear = [*within(RED_HOME, 1), *self.posts]
        self.kept_clear = {*clear, *map(self._mirror, clear)}

    def _mirror(self, at: Hex) -> Hex:
        return hex_at(self.width - 1 - column_of(at), self.height - 1 - at[1])

    def _choose_posts(self) -> list[Hex]:
        ring = [at for at in within(RED_HOME, ZONE_RADIUS + 1) if distance(at, RED_HOME) > ZONE_RADIUS]
        # Off the very edge of the field, where a child would start cornered.
        ring = [at for at in ring if at[1] > 0 and column_of(at) > 0]
        while True:
            posts = self.random.sample(ring, POSTS_PER_SIDE)
            if all(distance(a, b) >= 3 for a, b in itertools.combinations(posts[:3], 2)):
                return posts

    def plant(self, shares: dict[str, tuple[float, float]]) -> bool:
        """False if there was no room for it all."""
        tries = itertools.count()
        for letter, share in shares.items():
            wanted = self.random.uniform(*share) * len(self.hexes)
            while wanted > 0:
                if next(tries) == MOST_TRIES:
                    return False
                origin = self.random.choice(self.hexes)
                shape = self._fence_run(origin) if letter == FENCE else self._clump(origin, letter)
                if self._has_room(shape, letter):
                    for at in shape:
                        self.terrain[at] = self.terrain[self._mirror(at)] = letter
                    wanted -= 2 * len(shape)
        return True

    def _clump(self, origin: Hex, letter: str) -> list[Hex]:
        clump = [origin]
        size = self.random.randint(*CLUMP_SIZES[letter])
        while len(clump) < size:
            at = self.random.choice(neighbours(self.random.choice(clump)))
            if at not in clump:
                clump.append(at)
        return clump

    def _fence_run(self, origin: Hex) -> list[Hex]:
        dq, dr = self.random.choice(DIRECTIONS)
        length = self.random.randint(3, 7)
        gate = self.random.randint(2, length - 3) if length >= 5 else None
        return [(origin[0] + dq * i, origin[1] + dr * i) for i in range(length) if i != gate]

    def _has_room(self, shape: list[Hex], letter: str) -> bool:
        """Shapes of a kind never touch, so that copses stay copses and fences keep their gaps."""
        mirrored = set(map(self._mirror, shape))
        return all(self.terrain.get(at) == GRASS and at not in self.kept_clear for at in shape) and not any(
            self.terrain.get(near) == letter or near in mirrored for at in shape for near in neighbours(at)
        )

    def is_open(self) -> bool:
        """Checks red's ways only, because the field is the same for blue."""
        ground = {at for at, letter in self.terrain.items() if letter != TREE}
        zone = ground.intersection(within(RED_HOME, ZONE_RADIUS))
        exits = {at: [near for near in neighbours(at) if near in ground] for at in ground}
        reached, edge = {self.posts[0]}, [self.posts[0]]
        while edge:
            found = [at for at in exits[edge.pop()] if at not in reached and at not in zone]
            reached.update(found)
            edge += found
        return reached == ground - zone and _has_separate_ways(exits, self._mirror(RED_HOME), zone)

    def to_field(self) -> Field:
        rows = ["".join(self.terrain[hex_at(c, r)] for c in range(self.width)) for r in range(self.height)]
        return Field(
            rows,
            homes={"red": RED_HOME, "blue": self._mirror(RED_HOME)},
            posts={"red": self.posts, "blue": [self._mirror(post) for post in self.posts]},
        )


def _has_separate_ways(exits: dict[Hex, list[Hex]], source: Hex, goals: set[Hex]) -> bool:
    """Four ways that share no hex exist exactly when no three hexes cut the source off (Menger's theorem).

    This is a maximum flow in which each hex is an entrance and an exit, joined by an arc with room for one.
    """
    comes_from: dict[Hex, Hex] = {}
    for _ in range(SEPARATE_WAYS):
        start = (source, True)
        parents = {start: start}
        queue = deque([start])
        while queue:
            node = at, leaving = queue.popleft()
            if not leaving:
                onward = [(comes_from.get(at, at), True)]
            elif at in goals:
                break
            else:
                onward = [(near, False) for near in exits[at] if near != source and comes_from.get(near) != at]
                onward += [(at, False)] if at in comes_from else []
            for following in onward:
                if following not in parents:
                    parents[following] = node
                    queue.append(following)
        else:
            return False
        while node != start:
            (at, leaving), parent = node, parents[node]
            if not leaving and parent[0] == at:
                del comes_from[at]
            elif not leaving:
                comes_from[at] = parent[0]
            node = parent
    return True
