"""The cascade after a win: the finished runs leap off their slots, bounce, and leave trails."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from spider_device.engine.cards import KING, RANKS, Card
from spider_device.plane import Pixel


class Cascade(NamedTuple):
    """The measures of one renderer's cascade. Time is in steps, and lengths are in pixels."""

    steps: int
    steps_between_leaps: int
    # A run shows its next card after so many steps, and adds to its trail after so many.
    steps_a_card: int
    steps_a_print: int
    # For each slot: the corner that its run leaps from, and how far left it drifts in a step.
    starts: Sequence[Pixel]
    drifts: Sequence[float]
    # The lowest y of a card's top, and the x at which it is out of sight.
    floor: int
    edge: int
    # The speed that a fall gains in a step, and the share of it that a bounce keeps.
    gravity: float
    bounce: float
    # Whether a late frame takes all the steps that are due. On a bus, it would be later still.
    catches_up: bool

    def prints(self, finished: Sequence[str]) -> list[list[tuple[Card, Pixel]]]:
        """Return the cards that each step adds, with their corners. The last run leaps first."""
        steps: list[list[tuple[Card, Pixel]]] = [[] for _ in range(self.steps)]
        for slot, suit in enumerate(finished):
            leaps = (len(finished) - 1 - slot) * self.steps_between_leaps
            path = enumerate(self._path(slot))
            for age, corner in islice(path, 0, self.steps - leaps, self.steps_a_print):
                rank = RANKS[-1 - age // self.steps_a_card % KING]
                steps[leaps + age].append((rank + suit, corner))
        return steps

    def _path(self, slot: int) -> Iterator[Pixel]:
        """Yield a run's corner at each step, until it has left on the left."""
        x, y = map(float, self.starts[slot])
        fall = 0.0
        while (x := x - self.drifts[slot]) > self.edge:
            y, fall = y + fall, fall + self.gravity
            if y >= self.floor:
                y, fall = self.floor, -self.bounce * fall
            yield round(x), round(y)
