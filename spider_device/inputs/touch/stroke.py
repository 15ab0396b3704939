"""One touch, from the finger's coming down to its lift, with the noise taken out."""

from collections.abc import Sequence
from statistics import median

from spider_device.plane import Point

# Anything briefer is a knock, or a spike on the wire.
_LEAST_SAMPLES, _LEAST_SECONDS = 3, 0.015
# So many samples say where the finger is. Their median is proof against one that is wild.
_WINDOW = 3


class Stroke:
    """The samples of one touch, and where it started and ended, in the chip's own readings.

    The first and the last sample are never used, since the finger is then only half down.
    """

    def __init__(self) -> None:
        self._readings: list[Point] = []
        self.began = self._latest = 0.0

    def add(self, at: float, reading: Point) -> None:
        if not self._readings:
            self.began = at
        self._readings.append(reading)
        self._latest = at

    @property
    def seconds(self) -> float:
        return self._latest - self.began

    @property
    def is_real(self) -> bool:
        """Whether the touch has lasted long enough to count.

        Only then has it a start and an end.
        """
        return len(self._readings) >= _LEAST_SAMPLES and self.seconds >= _LEAST_SECONDS

    @property
    def has_settled(self) -> bool:
        """Whether `start` is final."""
        return self.is_real and len(self._readings) >= _WINDOW + 2

    @property
    def start(self) -> Point:
        """Where the finger came down."""
        return _median(self._readings[1:-1][:_WINDOW])

    @property
    def end(self) -> Point:
        """Where the finger is now, or was when it lifted."""
        return _median(self._readings[1:-1][-_WINDOW:])

    @property
    def middle(self) -> Point:
        """Where a finger that has stood still is."""
        return _median(self._readings[1:-1])


def _median(points: Sequence[Point]) -> Point:
    return median(x for x, _ in points), median(y for _, y in points)
