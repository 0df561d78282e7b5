"""A small PNG of the field as one side sees it. It is drawn from that side's view, so it can hold nothing hidden."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFilter

from games.display import picture_stamps as stamps
from games.engine import SIDES, Field, Hex, Side, View, other
from games.engine.field import BUSH, FENCE, TREE
from games.engine.hexes import column_of, distance, hex_at, neighbours

Point = tuple[float, float]
MEADOW = ("#b4d873", "#b9db77", "#b4d873", "#afd570")
ZONES: dict[Side, str] = {"red": "#dcc07e", "blue": "#9bcdb0"}
CLEARING, FOREST, RAIL, BARK = "#ecd9a0", "#1c4a41", "#efcb92", "#7d5434"
SHADE = 105
ROW_HEIGHT = math.sqrt(3) / 2
# Pillow's shapes have hard edges, so the ground is drawn large and then reduced.
SMOOTHING = 2
CLOSE_UP_HEXES = 6.5
CLOSE_UP_SHAPE = 0.73
USUAL_TEAM = [(looks, "#6b4226", "#f8cfa6") for looks in ("girl", "boy", "girl")]


class Grid:
    """Where hexes lie in a picture of the whole field, or of the part `around` one hex. `step` is the width of one."""

    def __init__(self, field: Field, width: int, around: Hex | None = None) -> None:
        self.step = width / (CLOSE_UP_HEXES if around else field.width + 1.5)
        whole = (round(self.step * (field.width + 1.5)), round(self.step * (field.height * ROW_HEIGHT + 1.9)))
        self.size, self.left, self.top = whole, 0.0, 0.0
        if around:
            self.size, (x, y) = (width, round(width * CLOSE_UP_SHAPE)), self.centre(around)
            self.left = max(0, min(x - width / 2, whole[0] - width))
            # A child's head is above his hex.
            self.top = max(0, min(y - self.size[1] / 2 - self.step / 2, whole[1] - self.size[1]))
        self.hexes = [at for at in field.hexes() if self.shows(at)]

    def centre(self, at: Hex) -> Point:
        return (at[0] + at[1] / 2 + 1) * self.step - self.left, (at[1] * ROW_HEIGHT + 1.65) * self.step - self.top

    def shows(self, at: Hex) -> bool:
        """Whether anything that stands there could reach into the picture."""
        margin = 2 * self.step
        return all(-margin < place < size + margin for place, size in zip(self.centre(at), self.size, strict=True))

    def corners(self, at: Hex, scale: int = 1) -> list[Point]:
        (x, y), half, side = self.centre(at), self.step / 2, self.step / math.sqrt(3)
        offsets = ((0, -side), (half, -side / 2), (half, side / 2), (0, side), (-half, side / 2), (-half, -side / 2))
        return [((x + dx) * scale, (y + dy) * scale) for dx, dy in offsets]


def field_png(
    view: View,
    *,
    width: int = 720,
    teams: Mapping[Side, Sequence[tuple[str, str, str]]] | None = None,
    around: Hex | None = None,
) -> bytes:
    """`teams` is from `outfits.paints_of`. Hats are left out, as they are too small to make out."""
    grid = Grid(view.field, width, around)
    picture = _wood(view.field, width, around).copy()
    picture.paste(FOREST, mask=_shade(view, grid))
    # Pieces are larger than life, and the more so on a large field, so that they show on a phone.
    piece_step = max(grid.step * 1.45, width / 19)
    for side in SIDES:
        if not view.stolen[side]:
            stamps.put(picture, stamps.flag(side), grid.centre(view.field.homes[side]), piece_step)
    children = [(child, view.you) for child in view.team] + [(child, other(view.you)) for child in view.enemies]
    for child, side in sorted(children, key=lambda pair: (pair[0].at or (0, 0))[::-1]):
        if child.at:
            looks = (teams[side] if teams else USUAL_TEAM)[int(child.id[-1]) - 1]
            stamp = stamps.child(side, *looks, caught=child.state == "caught", carrying=child.carrying)
            stamps.put(picture, stamp, grid.centre(child.at), piece_step)
    output = BytesIO()
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(output, "PNG")
    return output.getvalue()


def _shade(view: View, grid: Grid) -> Image.Image:
    shade = Image.new("L", grid.size, SHADE)
    pen = ImageDraw.Draw(shade)
    for at in grid.hexes:
        if view.sight >> view.field.index(at) & 1:
            pen.polygon(grid.corners(at), fill=0)
    return shade.filter(ImageFilter.BoxBlur(grid.step / 8))


@lru_cache(maxsize=16)
def _wood(field: Field, width: int, around: Hex | None) -> Image.Image:
    """The background picture: everything that never changes during a match."""
    grid = Grid(field, width, around)
    ground = Image.new("RGB", (grid.size[0] * SMOOTHING, grid.size[1] * SMOOTHING), FOREST)
    pen = ImageDraw.Draw(ground)
    for at in grid.hexes:
        pen.polygon(grid.corners(at, SMOOTHING), fill=_ground_colour(field, at))
    _draw_zone_borders(pen, field, grid)
    _draw_rails(pen, field, grid)
    picture = ground.reduce(SMOOTHING)
    for row in range(-2, field.height + 1):
        for at in (hex_at(column, row) for column in range(-1, field.width + 1)):
            if grid.shows(at) and (stamp := _scenery(field, at)):
                stamps.put(picture, stamp, grid.centre(at), grid.step)
    for side, way in zip(SIDES, (1, -1), strict=True):
        q, r = field.homes[side]
        stamps.put(picture, stamps.tent(side), grid.centre((q - way, r - way)), grid.step * 1.3)
    return picture


def _ground_colour(field: Field, at: Hex) -> str:
    for side in SIDES:
        if field.in_zone(side, at):
            return CLEARING if distance(field.homes[side], at) <= 1 else ZONES[side]
    return MEADOW[_variety(at) % len(MEADOW)]


def _draw_zone_borders(pen: ImageDraw.ImageDraw, field: Field, grid: Grid) -> None:
    for side in SIDES:
        for at in (at for at in grid.hexes if field.in_zone(side, at)):
            corners = grid.corners(at, SMOOTHING)
            # The first neighbour lies beyond the edge from the second corner to the third.
            for edge, beyond in enumerate(neighbours(at), 1):
                if field.terrain(beyond) and not field.in_zone(side, beyond):
                    ends = [corners[edge % 6], corners[(edge + 1) % 6]]
                    pen.line(ends, stamps.TEAM[side], max(1, round(grid.step * SMOOTHING / 12)))


def _draw_rails(pen: ImageDraw.ImageDraw, field: Field, grid: Grid) -> None:
    fences = [at for at in grid.hexes if field.terrain(at) == FENCE]
    spans = [(at, to) for at in fences for to in neighbours(at)[:3] if field.terrain(to) == FENCE]
    for colour, thickness in ((BARK, 0.17), (RAIL, 0.08)):
        for span in spans:
            ends = [(x * SMOOTHING, y * SMOOTHING) for x, y in map(grid.centre, span)]
            pen.line(ends, colour, max(1, round(grid.step * SMOOTHING * thickness)))


def _scenery(field: Field, at: Hex) -> stamps.Stamp | None:
    terrain = field.terrain(at)
    if terrain is None:
        return stamps.thicket(_variety(at) % 2)
    if terrain == TREE:
        return stamps.oak() if _variety(at) % 3 else stamps.pine()
    return {BUSH: stamps.bush, FENCE: stamps.fence}[terrain]() if terrain in (BUSH, FENCE) else None


def _variety(at: Hex) -> int:
    """A number that looks random, and is the same for a hex every time."""
    return (column_of(at) * 7919 + at[1] * 104729) ** 2 % 97
