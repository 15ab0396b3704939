"""A view in, a frame out."""

from functools import cache, partial

from PIL import Image

from spider_device.engine import Table
from spider_device.render import folding
from spider_device.render.calendar import draw_calendar
from spider_device.render.canvas import Canvas, Place
from spider_device.render.footer import draw_footer
from spider_device.render.keypad import draw_keypad
from spider_device.render.layout import Layout, Strip
from spider_device.render.menus import draw_menu
from spider_device.render.table import draw_table
from spider_device.render.test_pattern import draw_test_pattern
from spider_device.render.theme import theme_for, to_frame
from spider_device.render.whole_column import draw_whole_column
from spider_device.ui.views import (
    CalendarView,
    ColumnView,
    KeypadView,
    TableView,
    TestPatternView,
    View,
)


class Renderer:
    def __init__(self, width: int, height: int, mono: bool, pixel_mm: float) -> None:
        self._layout = cache(partial(Layout, width, height, mono, pixel_mm))
        self.layout = self._layout()
        self.clipped: list[str] = []

    def draw(self, view: View, deck: str = "four_colour") -> Image.Image:
        """A frame in mode "1" for one bit, and in mode "P" for colour."""
        return self.finish(self.paint(view, deck))

    def layout_for(self, view: View) -> Layout:
        if isinstance(view, TableView) and (view.caption or view.bar):
            return self._layout(under=Strip.TIMELINE if view.bar else Strip.CAPTION)
        return self.layout

    def paint(self, view: View, deck: str) -> Image.Image:
        return self._compose(view, deck).image

    def places(self, view: View) -> list[Place]:
        return self._compose(view, "red_black").places()

    def _compose(self, view: View, deck: str) -> Canvas:
        layout = self.layout_for(view)
        theme = theme_for(layout.mono, deck)
        canvas = Canvas(layout.width, layout.height, theme.felt)
        if isinstance(view, TableView):
            draw_table(canvas, view, layout, theme)
        elif isinstance(view, ColumnView):
            draw_whole_column(canvas, view, layout, theme)
        elif isinstance(view, CalendarView):
            draw_calendar(canvas, view, layout, theme)
        elif isinstance(view, KeypadView):
            draw_keypad(canvas, view, layout, theme)
        elif isinstance(view, TestPatternView):
            draw_test_pattern(canvas, view, layout, theme)
        else:
            draw_menu(canvas, view, layout, theme)
        if any(view.footer):
            canvas.paste(
                0, layout.height - layout.footer_height, draw_footer(view.footer, layout, theme)
            )
        self.clipped = canvas.clipped
        return canvas

    def finish(self, inks: Image.Image) -> Image.Image:
        return to_frame(inks, self.layout.mono)

    def fit(self, table: Table, column: int) -> str:
        _, cut, blocks = folding.fit(table.face_up(column), table.face_down[column], self.layout)
        return "cut" if cut else "folded" if any(block.folded for block in blocks) else "whole"
