"""Clicks and drags in the frame's pixels, and the events that they mean to a screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spider_device.buttons import Press
from spider_device.plane import Box, Pixel
from spider_device.render.canvas import Place
from spider_device.ui.events import Drag, Input, Seek, Tap
from spider_device.ui.views import Spot


class TapAt(NamedTuple):
    """A click."""

    x: int
    y: int
    # When the button went down, on the source's clock. A script's taps have no time.
    at: float | None = None
    # 2 for the second half of a double click.
    clicks: int = 1


class DragFrom(NamedTuple):
    """A drag, from where the button went down to where the pointer is now."""

    x: int
    y: int
    to_x: int
    to_y: int
    # These two are as for a click.
    at: float | None = None
    clicks: int = 1

    @property
    def offset(self) -> Pixel:
        return self.to_x - self.x, self.to_y - self.y


class Meant(NamedTuple):
    """A touch, as the event that it was taken for."""

    event: Input
    # How far it has carried cards, if it has.
    offset: Pixel | None = None
    # These two are as for a click.
    at: float | None = None
    clicks: int = 1


class Carry(NamedTuple):
    """A drag that is under way has this card, and those on it, so far from their place."""

    card: Spot
    offset: Pixel
    # The finger's pixel. None for the mouse.
    finger: Pixel | None = None


class PutBack:
    """A drag has ended with no drop."""


class InSight(NamedTuple):
    """The window has been hidden, or can be seen again."""

    is_seen: bool


Gesture = TapAt | DragFrom | Meant
# All that a source can give the app.
Deed = Input | Gesture | Carry | PutBack | InSight
# Gives the columns that take a card.
Targets = Callable[[Spot], Sequence[int]]
_ON_NOTHING = Tap(None)
# A card that overlaps a column by less of its width has only brushed it.
_LEAST_OVERLAP = 0.3


def event_for(gesture: TapAt | DragFrom, places: Sequence[Place], targets: Targets) -> Input:
    """Return what a gesture means, in a frame that has these places."""
    if isinstance(gesture, TapAt):
        return _click(target_at(gesture.x, gesture.y, places), gesture.at)
    return _drag(gesture, places, targets)


def cards_at(x: int, y: int, places: Sequence[Place]) -> Box | None:
    """Return the box that a drag from here carries: a card, and those that lie on it."""
    card = target_at(x, y, places)
    if not isinstance(card, Spot) or card.index is None:
        return None
    boxes = [place.box for place in places if _goes_with(place.target, card.column, card.index)]
    first, last = boxes[0], boxes[-1]
    # Spread over the frame, a column is not in one piece, and then the card goes alone.
    if last.x != first.x:
        return first
    return first._replace(height=last.bottom - first.y)


def _click(target: Spot | Input | None, at: float | None) -> Input:
    """Return the event for a click on a target, with its time if that kind of event has one."""
    if target is None or isinstance(target, Spot):
        return Tap(target, at)
    if isinstance(target, Press):
        return target._replace(at=at)
    return target


def _drag(drag: DragFrom, places: Sequence[Place], targets: Targets) -> Input:
    """Return the event for a drag: of cards, along the timeline, or within a key or a row."""
    start = target_at(drag.x, drag.y, places)
    end = target_at(drag.to_x, drag.to_y, places)
    if isinstance(start, Spot) and start.index is not None:
        under_the_pointer = end if isinstance(end, Spot) else None
        return Drag(start, _overlapped(drag, start, places, targets(start)) or under_the_pointer)
    if isinstance(start, Seek):
        return _seek(drag.to_x, places)
    # Anything else is clicked, as long as the pointer stays on it.
    return _click(start, drag.at) if start == end else _ON_NOTHING


def _overlapped(
    drag: DragFrom, card: Spot, places: Sequence[Place], legal: Sequence[int]
) -> Spot | None:
    """Return the legal column that carried cards overlap most, or None if too little.

    It is None too if they overlap their own column most.
    """
    home = cards_at(drag.x, drag.y, places)
    assert home
    carried = home.moved(*drag.offset)
    overlaps = {Spot(column): 0 for column in (card.column, *legal)}
    for box, target, _ in places:
        if (
            isinstance(target, Spot)
            and target in overlaps
            and box.y < carried.bottom
            and carried.y < box.bottom
        ):
            width = min(box.right, carried.right) - max(box.x, carried.x)
            overlaps[target] = max(overlaps[target], width)
    most = max(overlaps, key=lambda column: overlaps[column])
    is_enough = overlaps[most] >= _LEAST_OVERLAP * carried.width
    return most if is_enough and most.column != card.column else None


def _seek(x: int, places: Sequence[Place]) -> Input:
    """Return the event for a drag along the timeline or a graph. The pointer may stray off it."""
    boxes = [place.box for place in places if isinstance(place.target, Seek)]
    on_the_bar = min(max(x, min(box.x for box in boxes)), boxes[0].right - 1)
    # The drag keeps to the line shown, which is the upper one.
    target = target_at(on_the_bar, min(box.y for box in boxes), places)
    return target if isinstance(target, Seek) else _ON_NOTHING


def _goes_with(target: Spot | Input, column: int, index: int) -> bool:
    """Return whether the target is this card, or one that lies on it."""
    if not isinstance(target, Spot) or target.index is None:
        return False
    return target.column == column and target.index >= index


def target_at(x: int, y: int, places: Sequence[Place]) -> Spot | Input | None:
    """Return the target of the topmost place at this point."""
    return next((place.target for place in reversed(places) if place.box.holds(x, y)), None)
