"""What the mouse does, in the frame's pixels, into events that the screens understand."""

from collections.abc import Sequence
from typing import NamedTuple

from spider_device.buttons import Press
from spider_device.render.canvas import Box, Place
from spider_device.ui.events import Drag, Input, Seek, Tap
from spider_device.ui.views import Spot


class TapAt(NamedTuple):
    x: int
    y: int
    # When the button went down, on the source's clock. A script's taps have no time.
    at: float | None = None


class DragFrom(NamedTuple):
    x: int
    y: int
    to_x: int
    to_y: int


Gesture = TapAt | DragFrom


def event_for(gesture: Gesture, places: Sequence[Place]) -> Input:
    start = _target_at(gesture.x, gesture.y, places)
    end = _target_at(gesture.to_x, gesture.to_y, places) if isinstance(gesture, DragFrom) else start
    if isinstance(gesture, DragFrom) and isinstance(start, Spot) and start.index is not None:
        return Drag(start, end if isinstance(end, Spot) else None)
    if isinstance(gesture, DragFrom) and isinstance(start, Seek):
        # The pointer may stray off the bar. It keeps to the line shown, which is the upper one.
        bar = [box for box, target, _ in places if isinstance(target, Seek)]
        x = min(max(gesture.to_x, 0), bar[0].x + bar[0].width - 1)
        end = _target_at(x, min(box.y for box in bar), places)
        return end if isinstance(end, Seek) else Tap(None)
    # Anything but a card is clicked, as long as the pointer stays on it.
    if start != end:
        return Tap(None)
    at = gesture.at if isinstance(gesture, TapAt) else None
    if isinstance(start, Press):
        return start._replace(at=at)
    return Tap(start, at) if start is None or isinstance(start, Spot) else start


def cards_at(x: int, y: int, places: Sequence[Place]) -> Box | None:
    """The part of the frame that a drag from here carries: a card, and those that lie on it."""
    spot = _target_at(x, y, places)
    if not isinstance(spot, Spot) or spot.index is None:
        return None
    boxes = [
        box
        for box, target, _ in places
        if isinstance(target, Spot) and target.column == spot.column
        if target.index is not None and target.index >= spot.index
    ]
    first, last = boxes[0], boxes[-1]
    # Spread over the screen, a column is not in one piece.
    last = last if last.x == first.x else first
    return first._replace(height=last.y + last.height - first.y)


def _target_at(x: int, y: int, places: Sequence[Place]) -> Spot | Input | None:
    return next((place.target for place in reversed(places) if place.box.holds(x, y)), None)
