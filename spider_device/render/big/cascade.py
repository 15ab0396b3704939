"""After a win on the big table, the finished runs leap off their slots, bounce and leave trails."""

from collections.abc import Callable, Iterator, Sequence

from PIL import Image

from spider_device.engine.cards import KING, RANKS, Card
from spider_device.engine.table import RUNS_TO_WIN
from spider_device.render.big.geometry import Geometry
from spider_device.render.canvas import Box
from spider_device.render.film import CHANGED

_STEPS = 240
_STEPS_BETWEEN_LEAPS = 16
# A run shows its next card after so many steps.
_STEPS_A_CARD = 10
# The steps that each slot's run takes to cross the table. They differ, so that the trails fan out.
_STEPS_ACROSS = (95, 146, 197, 112, 163, 214, 129, 180)
# What a fall gains at each step, as a share of the table's height, and what a bounce keeps of it.
_GRAVITY, _BOUNCE = 1 / 1100, 0.78

_Sprite = tuple[Image.Image, Box]


class Cascade:
    """A part of an animation. Each frame adds cards to the one before."""

    seconds = 4

    def __init__(
        self,
        still: Callable[[], Image.Image],
        finished: Sequence[str],
        geometry: Geometry,
        sprite_at: Callable[[Card, int, int], _Sprite],
    ) -> None:
        self._draw_still, self._done = still, 0
        self._image: Image.Image | None = None
        self._steps: list[list[_Sprite]] = [[] for _ in range(_STEPS)]
        for slot, suit in enumerate(finished):
            its_steps = self._steps[(RUNS_TO_WIN - 1 - slot) * _STEPS_BETWEEN_LEAPS :]
            for age, (step, corner) in enumerate(
                zip(its_steps, _path(slot, geometry), strict=False)
            ):
                if age % 2 == 0:
                    rank = RANKS[-1 - age // _STEPS_A_CARD % KING]
                    step.append(sprite_at(rank + suit, *corner))

    def paint(self, share: float) -> Image.Image:
        self._image = image = self._image or self._draw_still()
        before, self._done = self._done, round(share * _STEPS)
        due = [sprite for step in self._steps[before : self._done] for sprite in step]
        for sprite, box in due:
            image.paste(sprite, box[:2], sprite)
        image.info[CHANGED] = [box for _, box in due]
        return image


def _path(slot: int, geometry: Geometry) -> Iterator[tuple[int, int]]:
    """The corner of a run's card at each step, until it has left the table on the left."""
    card, table = geometry.card, geometry.box
    floor = geometry.floor - card.height - card.margin
    x, y, fall = float(geometry.slot_box(slot).x), float(geometry.top), 0.0
    while (x := x - table.width / _STEPS_ACROSS[slot]) >= -card.width:
        y, fall = y + fall, fall + table.height * _GRAVITY
        if y > floor:
            y, fall = floor, -_BOUNCE * fall
        yield round(x), round(y)
