"""The mouse on the board's screen: clicks and drags, and the cards that follow it."""

from math import dist
from typing import NamedTuple

import pygame
from PIL import Image

from spider_device.app.app import App
from spider_device.app.pointer import DragFrom, Gesture, TapAt, cards_at, event_for
from spider_device.simulator.carried import Carried
from spider_device.simulator.layout import Layout, Point
from spider_device.ui.events import Tap
from spider_device.ui.session import Screen

# In the layout's units.
_WOBBLE = 4
# Seconds. Cards that are back on their place within a click's time were never meant to be dragged.
_CLICK, _DOUBLE_CLICK, _GLIDE = 0.25, 0.4, 0.15
# The longest that dropped cards wait for e-ink to show them.
_LINGER = 0.6


class _Click(NamedTuple):
    point: Point
    at: float
    screen: Screen


class _Drop(NamedTuple):
    at: float
    # As they were just before.
    table: object
    picture: Image.Image


class Mouse:
    def __init__(self, app: App, layout: Layout) -> None:
        self._app, self._layout = app, layout
        self._down: _Click | None = None
        self._last_tap: _Click | None = None
        self._drop: _Drop | None = None
        self._offset, self._strayed = (0, 0), False
        self.carried: Carried | None = None

    @property
    def settling(self) -> bool:
        return self._drop is not None

    @property
    def _has_bar(self) -> bool:
        return self._app.session.screen.takes_seek

    def cancel(self) -> None:
        self._down = self._drop = self.carried = None

    def press(self, point: Point, now: float) -> None:
        self.cancel()
        self._down, self._strayed = _Click(point, now, self._app.session.screen), False

    def move(self, point: Point) -> list[Gesture]:
        """The timeline follows the pointer while it is down."""
        if not self._down:
            return []
        start = self._down.point
        self._offset = (point[0] - start[0], point[1] - start[1])
        if not self._strayed and not self._near(point, start):
            self._strayed = True
            box = cards_at(*self._layout.in_frame(start), self._app.places())
            if box and not (self._app.idle.asleep or self._has_bar):
                self.carried = Carried(self._app, box, self._layout)
        frame = self._layout.in_frame
        return [DragFrom(*frame(start), *frame(point))] if self._strayed and self._has_bar else []

    def release(self, point: Point, now: float, picture: Image.Image) -> list[Gesture]:
        self.move(point)
        down, self._down = self._down, None
        if not down:
            return []
        start = self._layout.in_frame(down.point)
        hurried = self.carried and now - down.at < _CLICK and self.carried.home.collidepoint(point)
        if self._strayed and not hurried:
            self._drop = _Drop(now, self._table(), picture) if self.carried else None
            return [DragFrom(*start, *self._layout.in_frame(point))]
        self.carried, tap = None, TapAt(*start, down.at)
        if self._is_echo(down, tap):
            return []
        self._last_tap = down
        return [tap]

    def draw(self, surface: pygame.Surface, now: float, picture: Image.Image) -> None:
        """Refused cards glide home. Others lie where they fell until the panel has caught up."""
        share, drop = 1.0, self._drop
        if drop and self._table() == drop.table:
            share = max(0, 1 - (now - drop.at) / _GLIDE) ** 2
        elif drop and (picture is not drop.picture or now > drop.at + _LINGER):
            share = 0
        if not share:
            self.cancel()
        if self.carried:
            x, y = self._offset
            self.carried.draw(surface, (round(x * share), round(y * share)))

    def _is_echo(self, click: _Click, tap: TapAt) -> bool:
        """A double click's second half would hit what the first uncovered. Keys may be tapped."""
        last = self._last_tap
        if not last or click.at - last.at > _DOUBLE_CLICK:
            return False
        on_table = isinstance(event_for(tap, self._app.places()), Tap)
        return self._near(click.point, last.point, 2) and (on_table or click.screen != last.screen)

    def _near(self, point: Point, other: Point, wobbles: int = 1) -> bool:
        layout = self._layout
        return dist(point, other) <= wobbles * _WOBBLE * max(layout.unit, layout.scale / 2)

    def _table(self) -> object:
        """By the view, since a lesson has a table of its own."""
        return getattr(self._app.session.screen.view(), "table", None)
