"""One column of the table, with the cursor and the target marks."""

from functools import lru_cache
from typing import NamedTuple

from spider_device.engine.cards import NEXT_UP, Cards, run_length
from spider_device.render.canvas import Box, Canvas
from spider_device.render.cards import face, line_ink, paper
from spider_device.render.folding import Strip, fit
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.ui.views import Spot

_LIFT = 2


class Column(NamedTuple):
    face_up: Cards
    face_down: int
    cursor: bool = False
    # How many of its cards are lifted, or, on the target, are about to arrive.
    lifted: int = 0
    arriving: int = 0
    target: bool = False
    number: int = 0


@lru_cache(maxsize=128)
def draw_column(column: Column, layout: Layout, theme: Theme) -> Canvas:
    canvas = Canvas(layout.pitch, layout.table_height, theme.felt)
    canvas.mark(Box(0, 0, layout.pitch, layout.table_height), Spot(column.number))
    if column.face_up or column.face_down:
        bottom = _draw_cards(canvas, column, layout, theme)
    else:
        bottom = _draw_empty(canvas, column, layout, theme)
    middle = (layout.pitch - 1) // 2
    if column.arriving:
        canvas.box(0, bottom + 1, layout.pitch, layout.marker + 2, theme.accent)
        canvas.arrow(middle, bottom + 2, layout.marker, theme.on_accent)
    elif column.target:
        canvas.arrow(middle, bottom + 2, layout.marker, theme.accent)
    return canvas


def _draw_empty(canvas: Canvas, column: Column, layout: Layout, theme: Theme) -> int:
    width, height = layout.card_width, layout.card_height
    if column.cursor or column.arriving:
        canvas.box(0, 0, width + 2, height + 2, theme.accent)
        canvas.box(3, 3, width - 4, height - 4, theme.felt)
    else:
        canvas.outline(1, 1, width, height, theme.line)
    if column.arriving:
        canvas.box(0, 0, width + 2, height + 2, theme.accent)
        top = layout.strong.middle(1, height)
        canvas.centred(1, width, top, str(column.arriving), layout.strong, theme.on_accent)
    return height + 1


def _draw_cards(canvas: Canvas, column: Column, layout: Layout, theme: Theme) -> int:
    cards, width = column.face_up, layout.card_width
    head = len(cards) - run_length(cards)
    # In colour a frame is enough for the cursor, and it costs the bus far less than a fill.
    picked = head if column.cursor and theme.mono else len(cards) - column.lifted
    y = picked_top = free_top = head_top = 1
    first = 0
    for strip in fit(cards, column.face_down, layout, column.lifted):
        if strip.kind in ("card", "fold"):
            index = strip.first
            look = "picked" if index >= picked else "free" if index >= head else "locked"
            if index == picked:
                if column.lifted and theme.mono and index:
                    canvas.fill(1, y, width, 1, theme.edge)
                picked_top = y = y + _LIFT * bool(column.lifted)
            joined = index not in (first, picked) and NEXT_UP.get(cards[index]) == cards[index - 1]
            free_top, head_top = y, y if index == head else head_top
            if strip.kind == "card":
                box = Box(0, y, layout.pitch, strip.height)
                canvas.mark(box, Spot(column.number, column.face_down + index), box)
            _draw_face_up(canvas, y, strip, cards[index], look, joined, layout, theme)
        else:
            first = strip.cards if strip.kind == "more" else 0
            _draw_unseen(canvas, y, strip, layout, theme)
        y += strip.height
    if theme.mono:
        canvas.fill(1, y - 1, width, 1, theme.edge)
    for x in (1, width):
        canvas.fill(x, y - 1, 1, 1, theme.felt)
    if column.cursor or column.lifted or column.arriving:
        top = free_top if column.arriving else picked_top if column.lifted else head_top
        canvas.fill(1, y - 1, width, 1, theme.accent)
        canvas.outline(0, top, width + 2, y - top + 1, theme.accent)
        if layout.pitch >= 30:
            for x in (1, width):
                canvas.fill(x, top, 1, y - top, theme.accent)
        if column.cursor and not theme.mono:
            canvas.box(0, y - 1, width + 2, layout.marker + 2, theme.accent)
    return y


def _draw_face_up(
    canvas: Canvas,
    y: int,
    strip: Strip,
    card: str,
    look: str,
    joined: bool,
    layout: Layout,
    theme: Theme,
) -> None:
    width, line = layout.card_width, line_ink(look, theme)
    canvas.fill(1, y, width, strip.height, paper(look, theme))
    if strip.kind == "fold":
        middle, size = (layout.pitch - 1) // 2, 1 + (layout.glyph > 7)
        ink = line if theme.mono else theme.ink(card[1])
        for dot in (-1, 0, 1):
            canvas.fill(middle + dot * (size + 2), y + 2, size, size, ink)
    elif strip.height == layout.tight_step:
        canvas.place(1 + theme.mono, y, face(card, look, layout, theme))
        if not joined and layout.pitch >= 30:
            for x in (1, width - 1):
                canvas.fill(x, y - 1, 2, 1, line)
    else:
        # One bit can't dim the locked cards, so a run is shown by having no lines in it.
        if not (theme.mono and joined):
            canvas.fill(1, y, width, 1, line)
        top = y + 1 + (layout.step - layout.glyph) // 2
        top -= (layout.step - layout.glyph) % 2 == 0 and not theme.mono
        canvas.place(1 + theme.mono, top, face(card, look, layout, theme))
    if theme.mono:
        for x in (1, width):
            canvas.fill(x, y, 1, strip.height, theme.edge)


def _draw_unseen(canvas: Canvas, y: int, strip: Strip, layout: Layout, theme: Theme) -> None:
    width, small = layout.card_width, layout.small
    if strip.kind == "more":
        text = f"+{strip.cards}"
        canvas.centred(0, layout.pitch, small.middle(y, strip.height), text, small, theme.text)
        return
    canvas.fill(1, y, width, strip.height, theme.back)
    canvas.fill(1, y + (strip.height - 1) * theme.mono, width, 1, theme.back_edge)
    if strip.kind == "backs":
        canvas.centred(1, width, small.middle(y, strip.height), str(strip.cards), small, theme.card)
