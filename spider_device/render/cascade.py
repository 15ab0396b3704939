"""The cascade after a win: the finished runs leap off their slots, bounce, and leave trails."""

import math
from collections.abc import Iterator

from PIL import Image

from spider_device.engine.cards import RANKS
from spider_device.render.cards import whole_cards
from spider_device.render.header import slot_x
from spider_device.render.layout import Layout
from spider_device.render.motion import Point
from spider_device.render.theme import Theme

_FRAMES = 110
_FRAMES_BETWEEN_LEAPS = 7
# A run shows each of its cards for this long, from the king down.
_FRAMES_A_CARD = 4
# The share of its speed that a card keeps when it bounces.
_BOUNCE = 0.72

# The cards that one frame adds to the picture, each with its top left corner.
NewCards = list[tuple[Image.Image, Point]]


def cascade(finished: tuple[str, ...], layout: Layout, theme: Theme) -> list[NewCards]:
    """For each frame, the cards to add. The run that was finished last leaps first."""
    floor = layout.footer_top - whole_cards(("KS",), layout, theme).height
    ranks = RANKS[::-1]
    frames: list[NewCards] = [[] for _ in range(_FRAMES)]
    for slot, suit in enumerate(finished):
        start = (len(finished) - 1 - slot) * _FRAMES_BETWEEN_LEAPS
        flight = zip(frames[start:], _path(slot, floor, layout), strict=False)
        for age, (frame, point) in enumerate(flight):
            rank = ranks[age // _FRAMES_A_CARD % len(ranks)]
            frame.append((whole_cards((rank + suit,), layout, theme).image, point))
    return frames


def _path(slot: int, floor: int, layout: Layout) -> Iterator[Point]:
    """Where a run is in each frame, from its slot until it has left by the left edge."""
    gravity = floor / 220
    # The sine gives each run a speed of its own, which looks random but is the same every time.
    drift = layout.width / 130 * (1.4 + math.sin(slot * 2.4) * 0.7)
    x, y = float(slot_x(slot, layout)), float(layout.header_height)
    fall = 0.0
    while True:
        x -= drift
        y = min(y + fall, floor)
        fall += gravity
        if y == floor:
            fall *= -_BOUNCE
        if x <= -layout.card_width:
            return
        yield round(x), round(y)
