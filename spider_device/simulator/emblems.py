"""The spider, its web and the window's icon."""

from itertools import pairwise
from math import cos, pi, sin

from PIL import Image, ImageDraw
from pygame import Rect

from spider_device.simulator import brush

# The right side's legs, each from the knee to the foot, in a square of 100.
_LEGS = (
    ((66, 20), (60, 3)),
    ((80, 31), (90, 13)),
    ((83, 50), (96, 69)),
    ((76, 64), (78, 94)),
)


def spider(side: int) -> Image.Image:
    """A mask. Its body is a spade, upside down."""

    def draw(pen: ImageDraw.ImageDraw, width: int, _height: int) -> None:
        def points(*pairs: tuple[int, int]) -> list[tuple[float, float]]:
            return [(x * width / 100, y * width / 100) for x, y in pairs]

        for leg in _LEGS:
            for joints in (leg, [(100 - x, y) for x, y in leg]):
                pen.line(points((50, 42), *joints), 255, round(width / 24), joint="curve")
        pen.ellipse(points((40, 26), (60, 48)), 255)
        pen.ellipse(points((32, 46), (53, 68)), 255)
        pen.ellipse(points((47, 46), (68, 68)), 255)
        pen.polygon(points((33, 62), (50, 50), (67, 62), (50, 86)), 255)

    return brush.drawn((side, side), draw)


def web(side: int, thread: float) -> Image.Image:
    """A mask of a web that is spun from its top left corner."""

    def draw(pen: ImageDraw.ImageDraw, width: int, _height: int) -> None:
        def at(angle: float, reach: float) -> tuple[float, float]:
            return width * reach * cos(angle), width * reach * sin(angle)

        thickness = round(thread * width / side)
        spokes = [pi / 2 * share for share in (-0.12, 0.12, 0.37, 0.63, 0.88, 1.12)]
        for angle in spokes:
            pen.line([(0, 0), at(angle, 0.98)], 255, thickness)
        for reach in (0.3, 0.45, 0.6, 0.75, 0.9):
            for start, end in pairwise(spokes):
                steps = [step / 8 for step in range(9)]
                sag = [
                    at(start + (end - start) * t, reach * (1 - 0.3 * t * (1 - t))) for t in steps
                ]
                pen.line(sag, 255, thickness, joint="curve")

    return brush.drawn((side, side), draw)


def icon() -> Image.Image:
    image = Image.new("RGBA", (128, 128), "#0b4a2e00")
    brush.slab(image, Rect(4, 4, 120, 120), 28, "#1c8554", "#0b4a2e")
    brush.fill(image, (16, 16), spider(96), "#fbf6e9")
    return image
