"""Telling the second half of a double click, or of a double tap."""

from math import dist

from spider_device.buttons import DOUBLE_SECONDS
from spider_device.plane import Point


class DoubleClick:
    """Tells whether a click is the second half of a double click.

    Each is compared with the last click that was no second half.
    """

    def __init__(self, reach: float) -> None:
        """Set `reach`, which is how far apart the two halves may be."""
        self._reach = reach
        self._first: tuple[Point, float] | None = None

    def count(self, point: Point, at: float) -> int:
        """Note a click that began at this time, and return 2 if it doubles another, or else 1."""
        if self._first:
            first_point, first_at = self._first
            if at - first_at <= DOUBLE_SECONDS and dist(point, first_point) <= self._reach:
                return 2
        self._first = point, at
        return 1
