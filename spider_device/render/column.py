"""One column of the table, and the cursor and the marks that go over it."""

from functools import lru_cache
from typing import NamedTuple

from spider_device.engine.cards import Cards, run_length
from spider_device.render.canvas import Box, Canvas
from spider_device.render.cards import draw_block, place_block
from spider_device.render.folding import FOLD, MOST_STRIPES, fit
from spider_device.render.layout import Layout
from spider_device.render.theme import Look, Theme
from spider_device.ui.views import Spot


class Column(NamedTuple):
    canvas: Canvas
    # Where the picked cards begin, or else the movable run; and the line under the last card.
    top: int
    bottom: int


@lru_cache(maxsize=64)
def draw_column(
    number: int, cards: Cards, face_down: int, picked: int, layout: Layout, theme: Theme
) -> Column:
    """The last `picked` cards stand out."""
    width = layout.card_width
    canvas = Canvas(width, layout.table_height, theme.felt)
    canvas.add_place(
        Box((width - layout.pitch) // 2, 0, layout.pitch, layout.table_height), Spot(number)
    )
    if not cards and not face_down:
        height = fit(("KS",), 0, layout).height
        canvas.outline(0, not theme.mono, width, height - 2 * (not theme.mono), theme.line)
        return Column(canvas, 0, height - 1)
    backs, cut, blocks = fit(cards, face_down, layout, picked)
    _draw_backs(canvas, face_down, backs, layout, theme)
    if cut:
        _draw_cut(canvas, backs, cut, blocks[0].first, layout, theme)
    top = y = backs + cut
    head = len(cards) - run_length(cards)
    for block in blocks:
        look = Look.LOCKED if block.first < head else Look.FREE
        look = Look.PICKED if block.first >= len(cards) - picked else look
        drawn = draw_block(cards, block, look, layout, theme)
        place_block(canvas, 0, y, block, drawn, Spot(number, face_down))
        if block.folded:
            dots = y + 1 + block.print.pad + block.print.height
            canvas.add_place(Box(0, dots, width, FOLD - 1), Spot(number))
        top, y = y, y + block.height
    return Column(canvas, top, y)


def draw_cursor(canvas: Canvas, x: int, column: Column, layout: Layout, theme: Theme) -> None:
    """A frame, which costs the bus far less than a fill. One bit has the cards inverted instead."""
    y, width = layout.table_top + column.top, layout.card_width
    height = column.bottom - column.top + 1
    canvas.outline(x - 1, y, width + 2, height, theme.accent)
    if layout.pitch >= 30:
        canvas.outline(x - 2, y - 1, width + 4, height + 2, theme.accent)
        canvas.fill(x - 1, y, width + 2, 1, theme.accent)
    canvas.fill_rounded(x - 1, y + height - 2, width + 2, layout.arrow_height + 2, theme.accent)


def draw_target(
    canvas: Canvas, x: int, column: Column, chosen: bool, layout: Layout, theme: Theme
) -> None:
    y, width = layout.table_top + column.bottom, layout.card_width
    if chosen:
        canvas.fill_rounded(x - 1, y, width + 2, layout.arrow_height + 2, theme.accent)
    ink = theme.on_accent if chosen else theme.accent
    canvas.arrow(x + (width - 1) // 2, y + 2 - chosen, layout.arrow_height, ink)


def draw_goal(canvas: Canvas, x: int, column: Column, layout: Layout, theme: Theme) -> None:
    """A dashed frame round the column, and a flag under it, or with no room, a chequered strip."""
    top, width, dash = layout.table_top, layout.card_width, 2 + (not layout.narrow)
    for y in range(top, top + column.bottom - dash, 2 * dash):
        for side in (x - 1, x + width - 1):
            canvas.fill(side, y, 2, dash, theme.accent)
    room = layout.table_height - column.bottom - 2
    size = min(width // 2, 14, room * 2 // 3 - 1) | 1
    # Clear of the target's arrow, if it can be.
    y = top + column.bottom + 2 + min(layout.arrow_height + 2, room - size * 3 // 2)
    if size >= 5:
        pole = x + (width - size) // 2
        canvas.fill(pole, y, 2 - layout.narrow, size * 3 // 2, theme.accent)
        for row in range(size):
            canvas.fill(pole, y + row, size + 1 - abs(2 * row - size + 1), 1, theme.accent)
        return
    y, square = top + column.bottom + 1, (layout.arrow_height + 1) // 2
    canvas.fill(x - 1, y, width + 2, 2 * square, theme.accent)
    for place in range(width // square):
        canvas.fill(x + place * square, y + place % 2 * square, square, square, theme.on_accent)


def draw_count(
    canvas: Canvas, x: int, column: Column, count: str, layout: Layout, theme: Theme
) -> None:
    """An empty column under the cursor, with how many cards would go there."""
    y, width, height = layout.table_top, layout.card_width, column.bottom + 1
    face = layout.small if layout.narrow else layout.heading
    canvas.fill_rounded(x, y, width, height, theme.accent)
    if count:
        canvas.centred(x, width, face.middle(y, height), count, face, theme.on_accent)
    else:
        canvas.fill_rounded(x + 2, y + 2, width - 4, height - 4, theme.felt)


def _draw_backs(canvas: Canvas, count: int, height: int, layout: Layout, theme: Theme) -> None:
    width, small = layout.card_width, layout.small
    canvas.fill(0, 0, width, height, theme.back)
    if count > MOST_STRIPES:
        canvas.centred(0, width, small.middle(0, height), str(count), small, theme.card)
        return
    for y in range(0, height, height // max(count, 1) or 1):
        if theme.mono:
            canvas.fill(1, y + 1, width - 2, height // count - 1, theme.card)
        else:
            canvas.fill(0, y, width, 1, theme.back_edge)
    for x in (0, width - 1):
        canvas.fill(x, 0, 1, bool(count), theme.felt)


def _draw_cut(
    canvas: Canvas, y: int, height: int, count: int, layout: Layout, theme: Theme
) -> None:
    """On paper, and with an arrow, so that it can't be taken for more face-down cards."""
    width, small, ink = layout.card_width, layout.small, theme.ink("S", Look.LOCKED)
    canvas.fill(0, y, width, height, theme.edge)
    canvas.fill(
        theme.mono, y + 1, width - 2 * theme.mono, height - 1, theme.paper("S", Look.LOCKED)
    )
    text = f"↑{count}" if small.width(f"↑{count}") <= width - 2 else "↑"
    canvas.centred(0, width, small.middle(y + 1, height - 1), text, small, ink)
