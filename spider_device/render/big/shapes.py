"""Smooth shapes, of which Pillow draws only the jagged kind by itself."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from spider_device.plane import Point, Size
from spider_device.render.colours import Colour

Pen = ImageDraw.ImageDraw

# A shape is drawn this many times too large, and then reduced.
FINER = 4
_POINTS_IN_A_CURVE = 12
# The left half of each suit, in a square from -1 to 1. `outline` says how to read them.
_SUITS = {
    "S": "0,-1 | -.22,-.6 -.92,-.22 -.92,.25 | -.92,.52 -.72,.68 -.48,.68"
    " | -.3,.68 -.15,.58 -.07,.44 | -.09,.7 -.18,.88 -.36,1 | 0,1",
    "H": "0,.98 | -.25,.55 -.96,.1 -.96,-.42 | -.96,-.75 -.73,-.94 -.48,-.94"
    " | -.22,-.94 -.05,-.76 0,-.5",
    "D": "0,-1 | -.2,-.64 -.48,-.3 -.8,0 | -.48,.3 -.2,.64 0,1",
    "C": "0,-.98 | -.42,-.98 -.6,-.5 -.24,-.14 | -.62,-.36 -.98,-.12 -.98,.22"
    " | -.98,.74 -.3,.84 -.06,.32 | -.08,.66 -.18,.88 -.36,1 | 0,1",
}


@cache
def outline(path: str) -> tuple[Point, ...]:
    """Return the points along a path, such as "0,0

     5,0 | 8,1 9,4 9,9". After its start, a piece of one point is a straight line, and one of more
    is a Bézier curve.
    """
    pieces = [[_point(word) for word in piece.split()] for piece in path.split("|")]
    points = pieces[0]
    for piece in pieces[1:]:
        steps, controls = _POINTS_IN_A_CURVE if len(piece) > 1 else 1, [points[-1], *piece]
        points += [_along(controls, step / steps) for step in range(1, steps + 1)]
    return tuple(points)


def curve(*controls: Point) -> list[Point]:
    """Return the points along a Bézier curve."""
    return [_along(list(controls), step / 40) for step in range(41)]


def mirrored(half: tuple[Point, ...]) -> list[Point]:
    """Return the whole of a shape that is the same on both sides of x = 0."""
    return [*half, *((-x, y) for x, y in reversed(half))]


def smooth_mask(size: Size, draw: Callable[[Pen], None]) -> Image.Image:
    """Return a mask with smooth edges.

    `draw` gets a pen on a picture that is FINER times the size.
    """
    mask = Image.new("L", (size[0] * FINER, size[1] * FINER))
    draw(ImageDraw.Draw(mask))
    return mask.reduce(FINER)


@lru_cache(maxsize=128)
def suit_mask(suit: str, side: int) -> Image.Image:
    half = side * FINER / 2
    points = [((1 + x) * half, (1 + y) * half) for x, y in mirrored(outline(_SUITS[suit]))]
    return smooth_mask((side, side), lambda pen: pen.polygon(points, 255))


@lru_cache(maxsize=32)
def disc(side: int) -> Image.Image:
    last = side * FINER - 1
    return smooth_mask((side, side), lambda pen: pen.ellipse((0, 0, last, last), 255))


@lru_cache(maxsize=64)
def rounded(size: Size, radius: float, opacity: float = 1) -> Image.Image:
    """Return the mask of a rectangle with round corners."""
    width, height = size
    corner = max(1, min(min(size) // 2, round(radius)))
    circle, mask = disc(2 * corner), Image.new("L", size, 255)
    # Each quarter of the disc goes to its corner.
    for left, x in ((0, 0), (corner, width - corner)):
        for top, y in ((0, 0), (corner, height - corner)):
            mask.paste(circle.crop((left, top, left + corner, top + corner)), (x, y))
    return mask if opacity == 1 else _faded(mask, opacity)


@lru_cache(maxsize=16)
def ring(size: Size, radius: float, thickness: int) -> Image.Image:
    """Return the mask of the rim of a rectangle with round corners."""
    inner = Image.new("L", size)
    width, height = (max(1, length - 2 * thickness) for length in size)
    inner.paste(rounded((width, height), radius - thickness), (thickness, thickness))
    return ImageChops.subtract(rounded(size, radius), inner)


@lru_cache(maxsize=16)
def glow(size: Size, radius: float, reach: int, opacity: float) -> Image.Image:
    """Return the blurred mask of a rectangle with round corners.

    It is larger by `reach` on every side.
    """
    width, height = size
    mask = rounded(size, radius).crop((-reach, -reach, width + reach, height + reach))
    # Blurred small and then enlarged, which is as soft and far quicker.
    reduction = max(1, reach // 6)
    small = mask.reduce(reduction).filter(ImageFilter.GaussianBlur(reach / 2.5 / reduction))
    return _faded(small.resize(mask.size, Image.Resampling.BILINEAR), opacity)


def _faded(mask: Image.Image, share: float) -> Image.Image:
    return mask.point(_faded_levels(share))


@cache
def _faded_levels(share: float) -> list[int]:
    return [round(level * share) for level in range(256)]


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Return the colour that lies this share of the way to the other."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def stroke(pen: Pen, points: list[Point], width: float, ink: int | Colour = 255) -> None:
    """Draw a line with round ends and bends."""
    width = max(width, 1)
    pen.line(points, ink, round(width))
    for x, y in points:
        left, top = x - width / 2, y - width / 2
        pen.ellipse((left, top, left + (width - 1), top + (width - 1)), ink)


def _point(word: str) -> Point:
    x, y = word.split(",")
    return float(x), float(y)


def _along(controls: list[Point], share: float) -> Point:
    """Return the point of a Bézier curve, by de Casteljau's method."""
    while len(controls) > 1:
        controls = [
            (x + (to_x - x) * share, y + (to_y - y) * share)
            for (x, y), (to_x, to_y) in pairwise(controls)
        ]
    return controls[0]
