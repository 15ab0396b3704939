"""From a touch chip's readings to pixels."""

from collections.abc import Sequence
from math import dist
from statistics import fmean
from typing import NamedTuple

from spider_device.plane import Point, Size

# Touches that spread less than this across their own line, as a share, lie along it.
_LEAST_SPREAD = 0.05


class Calibration(NamedTuple):
    """A map from a touch chip's reading (X, Y) to the pixel (aX + bY + c, dX + eY + f).

    That covers axes that are swapped, mirrored or tilted.
    """

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    def pixel(self, reading: Point) -> Point:
        x, y = reading
        return self.a * x + self.b * y + self.c, self.d * x + self.e * y + self.f

    @property
    def is_flat(self) -> bool:
        """Whether it puts every touch on one line."""
        return self.a * self.e == self.b * self.d

    def turned(self, degrees: int, size: Size) -> "Calibration":
        """Return the calibration for a picture of this size, once that is turned clockwise."""
        width, height = size
        turned = self
        for _ in range(degrees % 360 // 90):
            a, b, c, d, e, f = turned
            turned = Calibration(-d, -e, height - 1 - f, a, b, c)
            width, height = height, width
        return turned


def fit(readings: Sequence[Point], pixels: Sequence[Point], most_off: float) -> Calibration | None:
    """Return the calibration that best maps the readings to the pixels, by least squares.

    None if the readings lie on a line, or one ends up more than `most_off` pixels off.
    """
    mean_x, mean_y = fmean(x for x, _ in readings), fmean(y for _, y in readings)
    centred = [(x - mean_x, y - mean_y) for x, y in readings]
    xx, yy = sum(x * x for x, _ in centred), sum(y * y for _, y in centred)
    xy = sum(x * y for x, y in centred)
    determinant = xx * yy - xy * xy
    if determinant <= (_LEAST_SPREAD * (xx + yy)) ** 2:
        return None

    def solve(wanted: Sequence[float]) -> tuple[float, float, float]:
        by_x = sum(x * value for (x, _), value in zip(centred, wanted, strict=True))
        by_y = sum(y * value for (_, y), value in zip(centred, wanted, strict=True))
        per_x = (by_x * yy - by_y * xy) / determinant
        per_y = (by_y * xx - by_x * xy) / determinant
        return per_x, per_y, fmean(wanted) - per_x * mean_x - per_y * mean_y

    found = Calibration(*solve([x for x, _ in pixels]), *solve([y for _, y in pixels]))
    pairs = zip(readings, pixels, strict=True)
    worst = max(dist(found.pixel(reading), pixel) for reading, pixel in pairs)
    return found if worst <= most_off else None
