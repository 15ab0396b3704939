"""The spider, its web and the window's icon."""

from itertools import pairwise
from math import cos, pi, sin

from PIL import Image
from pygame import Rect

from spider_device.simulator import brush

# The spider is drawn in a square of 100. Each leg runs from the hip by a knee to a foot.
_HIP = (50, 42)
_RIGHT_LEGS = (
    ((66, 20), (60, 3)),
    ((80, 31), (90, 13)),
    ((83, 50), (96, 69)),
    ((76, 64), (78, 94)),
)
# The boxes of three ellipses, and the corners of the point below them.
_HEAD = ((40, 26), (60, 48))
_LEFT_LOBE = ((32, 46), (53, 68))
_RIGHT_LOBE = ((47, 46), (68, 68))
_TAIL = ((33, 62), (50, 50), (67, 62), (50, 86))

# The web's spokes, as shares of a right angle, and its rings, as shares of its side.
_SPOKES = (-0.12, 0.12, 0.37, 0.63, 0.88, 1.12)
_RINGS = (0.3, 0.45, 0.6, 0.75, 0.9)
# Between two spokes a ring sags towards the corner, in so many straight pieces.
_SAG, _PIECES = 0.3, 8

_ICON_TOP, _ICON_FOOT, _ICON_SPIDER = "#1c8554", "#0b4a2e", "#fbf6e9"


def spider(side: int) -> Image.Image:
    """Return the mask of the spider. Its body is a spade, upside down."""

    def draw(pen: brush.Pen, width: int) -> None:
        def scaled(*points: tuple[int, int]) -> list[tuple[float, float]]:
            return [(x * width / 100, y * width / 100) for x, y in points]

        for right_leg in _RIGHT_LEGS:
            left_leg = [(100 - x, y) for x, y in right_leg]
            for leg in (right_leg, left_leg):
                pen.line(scaled(_HIP, *leg), 255, round(width / 24), joint="curve")
        for part in (_HEAD, _LEFT_LOBE, _RIGHT_LOBE):
            pen.ellipse(scaled(*part), 255)
        pen.polygon(scaled(*_TAIL), 255)

    return brush.smooth_mask(side, draw)


def web(side: int, thread: float) -> Image.Image:
    """Return the mask of a web that is spun from its top left corner, with a thread so thick."""

    def draw(pen: brush.Pen, width: int) -> None:
        def at(angle: float, reach: float) -> tuple[float, float]:
            return width * reach * cos(angle), width * reach * sin(angle)

        thickness = round(thread * width / side)
        angles = [pi / 2 * share for share in _SPOKES]
        for angle in angles:
            pen.line([(0, 0), at(angle, 0.98)], 255, thickness)
        for ring in _RINGS:
            for start, end in pairwise(angles):
                points = [at(angle, reach) for angle, reach in _sagging(start, end, ring)]
                pen.line(points, 255, thickness, joint="curve")

    return brush.smooth_mask(side, draw)


def icon() -> Image.Image:
    """Return the spider on a green tile."""
    # The clear corners have the tile's colour, so that its smooth edge gets no dark fringe.
    image = Image.new("RGBA", (128, 128), _ICON_FOOT + "00")
    brush.slab(image, Rect(4, 4, 120, 120), 28, _ICON_TOP, _ICON_FOOT)
    brush.fill(image, (16, 16), spider(96), _ICON_SPIDER)
    return image


def _sagging(start: float, end: float, ring: float) -> list[tuple[float, float]]:
    """The angle and the reach of each point of a ring, between the spokes at these two angles."""
    shares = [piece / _PIECES for piece in range(_PIECES + 1)]
    return [
        (start + (end - start) * share, ring * (1 - _SAG * share * (1 - share))) for share in shares
    ]
