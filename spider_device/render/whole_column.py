"""One column with every card shown. It goes down the frame and on at the top, as in a newspaper."""

from math import ceil

from spider_device.engine.cards import Cards
from spider_device.engine.table import COLUMNS
from spider_device.render.canvas import Canvas
from spider_device.render.cards import draw_block, paste_block
from spider_device.render.column import draw_column
from spider_device.render.folding import Block, count_locked
from spider_device.render.layout import Layout
from spider_device.render.prints import Print
from spider_device.render.theme import Look, Theme
from spider_device.render.title import draw_title
from spider_device.ui.views import ColumnView, Status

# Between two stacks.
_WIDEST_GAP = 12


def draw_whole_column(canvas: Canvas, view: ColumnView, layout: Layout, theme: Theme) -> None:
    """Draw a column spread over the whole frame, under its title."""
    draw_title(canvas, view.title, Status(), layout, theme)
    if cards := view.table.face_up(view.column):
        _draw_stacks(canvas, view, cards, layout, theme)
    else:
        empty = draw_column(view.column, (), 0, 0, layout, theme).canvas
        canvas.paste((layout.width - empty.width) // 2, layout.table_top, empty)


def _draw_stacks(
    canvas: Canvas, view: ColumnView, cards: Cards, layout: Layout, theme: Theme
) -> None:
    """Draw each card by itself, in stacks side by side, with an arrow from each to the next."""
    size = _largest_print(len(cards), layout)
    step, rows = _card_height(size), _cards_in_a_stack(size, layout)
    stacks = ceil(len(cards) / rows)
    pitch = max(layout.pitch, min(layout.card_width + _WIDEST_GAP, layout.width // stacks))
    gap = pitch - layout.card_width
    left = (layout.width - stacks * pitch + gap) // 2
    top = layout.table_top + 1
    locked, face_down = count_locked(cards), view.table.face_down[view.column]
    # On one bit a free card looks like a locked one, so the movable run is inverted.
    movable = Look.PICKED if theme.mono else Look.FREE
    for index in range(len(cards)):
        stack, row = divmod(index, rows)
        x, y = left + stack * pitch, top + row * step
        block = Block(index, index + 1, size)
        drawn = draw_block(cards, block, Look.LOCKED if index < locked else movable, layout, theme)
        paste_block(canvas, x, y, block, drawn, view.column, face_down)
    face = layout.small
    if gap > face.width("→"):
        for stack in range(1, stacks):
            x = left + stack * pitch - gap
            canvas.centred(x, gap, face.middle(top, step), "→", face, theme.text)


def _largest_print(count: int, layout: Layout) -> Print:
    """Return the largest print in which so many cards fit the frame, or else the smallest."""
    sizes = [locked for locked, _ in layout.prints] + layout.small_prints
    for size in sizes:
        if count <= COLUMNS * _cards_in_a_stack(size, layout):
            return size
    return sizes[-1]


def _cards_in_a_stack(size: Print, layout: Layout) -> int:
    return (layout.table_height - 2) // _card_height(size)


def _card_height(size: Print) -> int:
    return Block(0, 1, size).height
