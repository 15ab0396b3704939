"""The mouse on the board's panel: clicks and drags, and the cards that follow it."""

from math import dist
from typing import NamedTuple

from PIL import Image

from spider_device.app.app import App
from spider_device.app.pointer import DragFrom, Gesture, TapAt, cards_at, target_at
from spider_device.engine import Table
from spider_device.inputs.double_click import DoubleClick
from spider_device.simulator.carried import Carried, CarriedOverTheBigTable
from spider_device.simulator.layout import Layout, Point
from spider_device.sound.sounds import Sound
from spider_device.ui.events import Input, Shortcut, Tap
from spider_device.ui.session import Screen
from spider_device.ui.views import STOCK, ColumnView, Spot, TableView

# In the layout's units: how far the pointer may stray in a click, and between two of a double one.
_WOBBLE = 4
DOUBLE_CLICK_WOBBLE = 8
# Cards that are let go on their own place within this time were never meant to be dragged.
_CLICK_SECONDS = 0.25
# How long refused cards take to glide home.
_GLIDE_SECONDS = 0.15
# The longest that dropped cards wait for e-ink to show them.
_LINGER_SECONDS = 0.6
# The felt, a dialog's blank parts, and the dimmed table around it.
_NOTHING_TO_TAKE = (None, Tap(None), Shortcut("close"))


class _Click(NamedTuple):
    """Where and when the button went down, and the screen that was in front."""

    point: Point
    at: float
    screen: Screen


class _Drop(NamedTuple):
    """When carried cards were let go, with the table and the panel's picture from just before."""

    at: float
    table: Table | None
    picture: Image.Image


class Mouse:
    """Turns the left button and the pointer, in the window's pixels, into gestures on the frame."""

    def __init__(self, app: App, layout: Layout) -> None:
        self._app, self._layout = app, layout
        # Set while the button is down.
        self._down: _Click | None = None
        # How far the pointer is from there, and whether it has ever been too far for a click.
        self._offset = (0, 0)
        self._strayed = False
        # With no case a unit stays small, however large the panel is.
        self._unit = max(layout.unit, layout.scale / 2)
        self._double_click = DoubleClick(DOUBLE_CLICK_WOBBLE * self._unit)
        self._drop: _Drop | None = None
        self.carried: Carried | CarriedOverTheBigTable | None = None

    @property
    def settling(self) -> bool:
        """Whether cards have been let go, and are still drawn over the panel."""
        return self._drop is not None

    @property
    def is_down(self) -> bool:
        return self._down is not None

    def target_at(self, point: Point) -> Spot | Input | None:
        """What a click at this point of the window would be on."""
        return target_at(*self._layout.in_frame(point), self._app.places())

    def can_take(self, target: Spot | Input | None) -> bool:
        """Whether it is a control, a card that can be lifted, or a stock that can be dealt from."""
        if not isinstance(target, Spot):
            return target not in _NOTHING_TO_TAKE
        hand = self._app.session.screen.hand
        if hand is None:
            return False
        return bool(hand.table.stock) if target.column == STOCK else hand.can_lift(target)

    def cancel(self) -> None:
        """Forget the click or the drag that is under way."""
        self._down = self._drop = self.carried = None

    def press(self, point: Point, now: float) -> None:
        self.cancel()
        self._down = _Click(point, now, self._app.session.screen)
        self._strayed = False

    def move(self, point: Point) -> list[Gesture]:
        """Follow the pointer. Only on the timeline is that a gesture before the button is up."""
        if not self._down:
            return []
        self._follow(self._down.point, point)
        if self._strayed and self._on_the_timeline:
            return [self._drag(self._down, point)]
        return []

    def release(self, point: Point, now: float, picture: Image.Image) -> list[Gesture]:
        """End the click or the drag, and return it. `picture` is what the panel shows."""
        down, self._down = self._down, None
        if not down:
            return []
        self._follow(down.point, point)
        if not self._strayed or self._was_hurried_click(down, point, now):
            self.carried = None
            return [TapAt(*self._layout.in_frame(down.point), down.at, self._count(down))]
        if self.carried:
            self._drop = _Drop(now, self._table(), picture)
            return [self._drag(down, point)]
        # A drag within a key or a row is a click on it.
        clicks = 1 if self._on_the_timeline else self._count(down)
        return [self._drag(down, point)._replace(clicks=clicks)]

    def offset_now(self, now: float, picture: Image.Image) -> Point:
        """How far from home the carried cards are. Once they have settled, they are forgotten."""
        share = self._share_of_offset(self._drop, now, picture) if self._drop else 1
        is_covered = self._down and self._down.screen is not self._app.session.screen
        if share == 0 or is_covered:
            self.cancel()
        x, y = self._offset
        return round(x * share), round(y * share)

    @property
    def _on_the_timeline(self) -> bool:
        return self._app.session.screen.takes_seek

    def _follow(self, start: Point, point: Point) -> None:
        """Note where the pointer is, and pick the cards up when it first strays."""
        (start_x, start_y), (x, y) = start, point
        self._offset = (x - start_x, y - start_y)
        if not self._strayed and dist(point, start) > _WOBBLE * self._unit:
            self._strayed = True
            self._pick_up(start)
            if self.carried:
                self._app.sounding.add(Sound.LIFT)
                self._app.sounding.let_out(self._app.session.player.options.sound)

    def _pick_up(self, point: Point) -> None:
        if self._app.idle.asleep or self._on_the_timeline:
            return
        if self._app.board.is_desktop:
            # A column that is spread out in a dialog is not where the table has it.
            on_the_table = isinstance(self._app.session.screen.view(), TableView)
            card = self.target_at(point) if on_the_table else None
            if isinstance(card, Spot) and card.index is not None and self.can_take(card):
                self.carried = CarriedOverTheBigTable(self._app, card)
        elif box := cards_at(*self._layout.in_frame(point), self._app.places()):
            self.carried = Carried(self._app, box, self._layout)

    def _drag(self, down: _Click, end: Point) -> DragFrom:
        return DragFrom(*self._layout.in_frame(down.point), *self._layout.in_frame(end), down.at)

    def _count(self, click: _Click) -> int:
        return self._double_click.count(click.point, click.at)

    def _was_hurried_click(self, down: _Click, point: Point, now: float) -> bool:
        """Whether cards were picked up, but let go at once on their own place."""
        if not self.carried:
            return False
        return now - down.at < _CLICK_SECONDS and self.carried.home.collidepoint(point)

    def _share_of_offset(self, drop: _Drop, now: float, picture: Image.Image) -> float:
        """How far from home dropped cards are drawn: 1 where they fell, and 0 once settled."""
        if self._table() == drop.table:
            # They were refused, and glide home.
            return max(0, 1 - (now - drop.at) / _GLIDE_SECONDS) ** 2
        # They lie where they fell until the panel has caught up.
        caught_up = picture is not drop.picture or now > drop.at + _LINGER_SECONDS
        return 0 if caught_up else 1

    def _table(self) -> Table | None:
        """The table in the view, which in a lesson is not the game's."""
        view = self._app.session.screen.view()
        return view.table if isinstance(view, TableView | ColumnView) else None
