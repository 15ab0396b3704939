"""The timeline's bar, in the strip under the table: a game along the width of the frame."""

from spider_device.plane import Box
from spider_device.render.canvas import Canvas
from spider_device.render.layout import Layout
from spider_device.render.places import timeline_places
from spider_device.render.theme import Theme
from spider_device.ui.views import Bar, Milestone

_UNITS_IN_THE_STRIP = 13


def draw_bar(canvas: Canvas, bar: Bar, layout: Layout, theme: Theme) -> None:
    """Draw the shown line as a track with marks above it, and any other line dotted below it."""
    painter = _BarPainter(canvas, bar, layout, theme)
    painter.draw_track()
    painter.draw_other_line()
    painter.draw_marks()
    painter.draw_pointers()
    painter.add_places()


class _BarPainter:
    """The measures of one bar, and the steps that draw it."""

    def __init__(self, canvas: Canvas, bar: Bar, layout: Layout, theme: Theme) -> None:
        self._canvas, self._bar, self._theme = canvas, bar, theme
        self._strip = Box(0, layout.strip_top, layout.width, layout.strip_height)
        self._unit = unit = layout.strip_height // _UNITS_IN_THE_STRIP
        self._left = 4 * unit
        self._length = layout.width - 2 * self._left - 1
        self._track_y = self._strip.y + 7 * unit
        self._other_y = self._strip.bottom - 2 * unit
        self._last_turn = bar.last_turn

    def draw_track(self) -> None:
        """Draw the shown line, which is highlighted as far as the shown turn."""
        canvas, bar, theme, left = self._canvas, self._bar, self._theme, self._left
        canvas.fill(*self._strip, theme.bar)
        canvas.fill(left, self._track_y, self._x(len(bar.marks)) - left + 1, 1, theme.soft)
        canvas.fill(left, self._track_y, self._x(bar.turn) - left + 1, self._unit + 1, theme.accent)

    def draw_other_line(self) -> None:
        """Draw the line that is not shown in dots, from where it parts from the shown one."""
        turns = self._bar.other_turns
        if not turns:
            return
        start, end = self._x(max(turns[0] - 1, 0)), self._x(turns[-1])
        for x in range(start, end + 1, 2):
            self._canvas.fill(x, self._other_y, 1, self._unit, self._theme.soft)

    def draw_marks(self) -> None:
        """Draw a tall stroke for a deal, a diamond for a run, and a short stroke for a new card."""
        canvas, theme, top, unit = self._canvas, self._theme, self._strip.y, self._unit
        for turn, mark in enumerate(self._bar.marks):
            x = self._x(turn)
            if mark is Milestone.DEAL:
                canvas.fill(x - 1, top + unit, 2 + unit, 6 * unit, theme.luck)
            elif mark is Milestone.RUN:
                canvas.diamond(x, top + 3 * unit, unit + 1, theme.text)
            elif mark is Milestone.CARD:
                canvas.fill(x, self._track_y - 2 * unit, 1, 2 * unit, theme.soft)

    def draw_pointers(self) -> None:
        """Draw a stroke where the game stands, and an arrow at the shown turn."""
        canvas, bar, theme, unit = self._canvas, self._bar, self._theme, self._unit
        if bar.now is not None:
            canvas.fill(self._x(bar.now), self._track_y, 1, 3 * unit + 1, theme.text)
        canvas.arrow(self._x(bar.turn), self._track_y + 1, max(5, 4 * unit), theme.accent)

    def add_places(self) -> None:
        """Make each point of the timeline a place that can be clicked."""
        split = self._other_y - self._unit
        for place in timeline_places(self._bar, self._strip, split, self._x):
            self._canvas.add_place(place.box, place.target)

    def _x(self, turn: float) -> int:
        return self._left + round(self._length * turn / self._last_turn)
