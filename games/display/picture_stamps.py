"""The trees, bushes, flags and children of `pictures`, after static/art/sprites.svg and in its units."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from games.engine import Side, other

TEAM: dict[Side, str] = {"red": "#d8402f", "blue": "#2a6ad0"}
PENCIL, CHALK, BARK = "#3b2a20", "#fffbe8", "#7d5434"
# A stamp is square, with the middle of its hex at ORIGIN.
SIZE, ORIGIN, HEX_WIDTH = 80, (40, 52), 52
PIXELS_A_UNIT = 3


class Stamp:
    def __init__(self) -> None:
        self.image = Image.new("RGBA", (SIZE * PIXELS_A_UNIT,) * 2)
        self._pen = ImageDraw.Draw(self.image)

    def oval(
        self, colour: str, x: float, y: float, wide: float, high: float = 0, *, outline: str | None = None
    ) -> None:
        box = _pixels(x - wide, y - (high or wide), x + wide, y + (high or wide))
        self._pen.ellipse(box, colour, outline, width=4)

    def shape(self, colour: str, *corners: float, outline: str | None = None) -> None:
        self._pen.polygon(_pixels(*corners), colour, outline, width=4)

    def blobs(self, colour: str, *circles: tuple[float, float, float]) -> None:
        for circle in circles:
            self.oval(colour, *circle)


def _pixels(*coordinates: float) -> list[float]:
    return [(value + ORIGIN[index % 2]) * PIXELS_A_UNIT for index, value in enumerate(coordinates)]


def put(picture: Image.Image, stamp: Stamp, centre: tuple[float, float], hex_width: float) -> None:
    scale = hex_width / HEX_WIDTH
    image = _scaled(stamp, max(1, round(SIZE * scale)))
    picture.paste(image, (round(centre[0] - ORIGIN[0] * scale), round(centre[1] - ORIGIN[1] * scale)), image)


@lru_cache(maxsize=256)
def _scaled(stamp: Stamp, pixels: int) -> Image.Image:
    return stamp.image.resize((pixels, pixels), Image.Resampling.LANCZOS)


def _trunk() -> Stamp:
    stamp = Stamp()
    stamp.oval("#17381f40", 5, 15, 25, 9)
    stamp.shape(BARK, -4, -2, 4, -2, 7, 18, -7, 18)
    return stamp


@cache
def oak() -> Stamp:
    stamp = _trunk()
    stamp.blobs("#2c6e3f", (-17, -11, 14), (17, -11, 14), (0, -7, 14), (-11, -26, 14), (10, -27, 15))
    stamp.blobs("#43924a", (-15, -17, 11), (12, -17, 11), (-2, -16, 12), (-9, -27, 11), (8, -29, 11))
    stamp.blobs("#6fb555", (-11, -25, 7), (-2, -30, 6))
    return stamp


@cache
def pine() -> Stamp:
    stamp = _trunk()
    for top, bottom, half in ((-24, 9, 27), (-36, -9, 21), (-47, -25, 14)):
        stamp.shape("#1f5e48", 0, top, half, bottom, -half, bottom)
        stamp.shape("#35845a", 0, top, 4, bottom - 2, -half + 1, bottom - 2)
    return stamp


@cache
def thicket(shade: int) -> Stamp:
    """The deep wood round the field."""
    stamp = Stamp()
    stamp.blobs(("#286343", "#205442")[shade], (-15, 4, 22), (15, 5, 22), (0, -6, 24))
    stamp.blobs(("#307045", "#286343")[shade], (-8, -9, 13), (7, -5, 10))
    return stamp


@cache
def bush() -> Stamp:
    stamp = Stamp()
    stamp.blobs("#3f8238", (-14, 7, 11), (14, 7, 11), (0, 8, 11), (-7, -2, 11), (7, -3, 11))
    stamp.blobs("#72b043", (-14, 5, 8), (14, 5, 8), (0, 4, 9), (-7, -2, 8.5), (7, -3, 8.5))
    stamp.blobs("#fff3f0", (-11, 3, 2.4), (1, -4, 2.4), (11, 4, 2.4))
    return stamp


@cache
def fence() -> Stamp:
    stamp = Stamp()
    stamp.shape("#efcb92", -19, -3, 19, -3, 19, 4, -19, 4, outline=BARK)
    for x in (-12, 0, 12):
        stamp.shape("#efcb92", x - 4, 13, x - 4, -10, x, -15, x + 4, -10, x + 4, 13, outline=BARK)
    return stamp


@cache
def tent(side: Side) -> Stamp:
    stamp = Stamp()
    stamp.shape(TEAM[side], -10, -24, 15, -27, 32, 8, 9, 17, outline=PENCIL)
    stamp.shape("#fff3d6", -10, -24, 9, 17, -30, 14, outline=PENCIL)
    stamp.shape("#4a3426", -10, -10, -1, 15, -20, 14)
    return stamp


def _pennant(stamp: Stamp, side: Side, x: float, foot: float) -> None:
    stamp.shape(TEAM[side], x, -46, x + 26, -46, x + 20, -37, x + 26, -27, x, -27, outline=PENCIL)
    stamp.shape("#e9cf9a", x - 2, -48, x + 2, -48, x + 2, foot, x - 2, foot, outline=PENCIL)
    stamp.oval(CHALK, x + 10, -36.5, 3.5)


@cache
def flag(side: Side) -> Stamp:
    stamp = Stamp()
    stamp.oval("#b7b0a0", 0, 7, 11, 6, outline=PENCIL)
    _pennant(stamp, side, 0, 6)
    return stamp


@lru_cache(maxsize=64)
def child(side: Side, looks: str, hair: str, skin: str, *, caught: bool, carrying: bool) -> Stamp:
    stamp, colour = Stamp(), TEAM[side]
    stamp.oval(CHALK, 0, 10, 23, 13)
    stamp.oval(colour, 0, 10, 19, 9.5)
    if carrying:
        _pennant(stamp, other(side), 13, 0)
    for way in (-1, 1):
        stamp.shape(skin, way * 1.5, 4, way * 7, 4, way * 7, 15, way * 1.5, 15, outline=PENCIL)
        stamp.shape(skin, way * 5, -9, way * 15, -1, way * 12, 3, way * 5, -2, outline=PENCIL)
    hem = 12 if looks == "girl" else 9
    stamp.shape(colour, -6, -10, 6, -10, hem, 7, -hem, 7, outline=PENCIL)
    if side == "red":
        # As on the board, stripes tell the sides apart without their colours.
        stamp.shape(CHALK, -6, -2, 6, -2, 6.5, 0.5, -6.5, 0.5)
    _head(stamp, looks, hair, skin, colour, y=-12 if caught else -20)
    if caught:
        stamp.shape("#f0d391", -12, 3, 12, 3, 12, 9, -12, 9, outline=PENCIL)
        for x, y in ((-15, -28), (0, -34), (15, -28)):
            corners = (x, y - 7, x + 6, y, x, y + 7, x - 6, y)
            stamp.shape("#ffd83d", *corners, outline=PENCIL)
    return stamp


def _head(stamp: Stamp, looks: str, hair: str, skin: str, cap: str, y: float) -> None:
    if looks == "girl":
        for x in (-15, 15):
            stamp.oval(hair, x, y + 1, 5.5, 8, outline=PENCIL)
    stamp.oval(hair if looks == "girl" else cap, 0, y - 3, 13.5, outline=PENCIL)
    stamp.oval(skin, 0, y + 2.5, 12, 10, outline=PENCIL)
    stamp.blobs(PENCIL, (-4.5, y + 1.5, 1.7), (4.5, y + 1.5, 1.7))
    stamp.oval("#f0766a", 0, y + 7, 2.6, 1.4)
