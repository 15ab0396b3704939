"""The table, and the view of one whole column."""

from spider_device.engine.cards import run_length
from spider_device.engine.table import COLUMNS
from spider_device.render.canvas import Box, Canvas
from spider_device.render.cards import face, paper
from spider_device.render.column import Column, draw_column
from spider_device.render.header import draw_figures, draw_piles, draw_title, stock_width
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.ui.views import STOCK, ColumnView, Spot, Status, TableView


def draw_table(canvas: Canvas, view: TableView, layout: Layout, theme: Theme) -> None:
    table, lifted = view.table, view.lifted
    rows = len(table.stock) // COLUMNS
    canvas.place(0, 0, draw_piles(rows, view.cursor == STOCK, table.finished, layout, theme))
    canvas.mark(Box(0, 0, stock_width(layout), layout.header), Spot(STOCK))
    draw_figures(canvas, view.score, view.time, view.status, layout, theme)
    for index in range(COLUMNS):
        column = Column(
            table.face_up(index),
            table.face_down[index],
            cursor=index == view.cursor and not lifted,
            lifted=lifted.count if lifted and index == lifted.source else 0,
            arriving=lifted.count if lifted and index == lifted.target else 0,
            target=index in view.targets,
            number=index,
        )
        canvas.place(layout.column_x(index), layout.table_top, draw_column(column, layout, theme))
    if view.caption:
        _draw_caption(canvas, view.caption, layout, theme)


def _draw_caption(canvas: Canvas, caption: str, layout: Layout, theme: Theme) -> None:
    top, font = layout.table_top + layout.table_height, layout.prose
    canvas.fill(0, top, layout.width, layout.caption, theme.card if theme.mono else theme.picked)
    canvas.fill(0, top, layout.width, 1, theme.edge)
    lines = font.wrap(caption, layout.width - 8)
    canvas.clipped += lines[layout.caption_lines :]
    top += (layout.caption + 2 - len(lines) * font.height) // 2
    for index, line in enumerate(lines):
        canvas.text(4, top + index * font.height, line, font, theme.ink("S"))


def draw_whole_column(canvas: Canvas, view: ColumnView, layout: Layout, theme: Theme) -> None:
    """The cards go down the screen and on in the next strip, as text does in a newspaper."""
    draw_title(canvas, view.title, Status(), layout, theme)
    cards = view.table.face_up(view.column)
    room, step = layout.table_height - 2, layout.step
    if len(cards) > room // step * COLUMNS:
        step = layout.tight_step
    rows = room // step
    strips = -(-len(cards) // rows)
    pitch = min(layout.pitch * 3 // 2, layout.width // max(1, strips))
    left = (layout.width - pitch * (strips - 1) - layout.card_width) // 2
    head = len(cards) - run_length(cards)
    for index, card in enumerate(cards):
        x, y = left + index // rows * pitch, layout.table_top + 1 + index % rows * step
        look = "picked" if index >= head else "free"
        canvas.fill(x, y, layout.card_width, step + 1, theme.edge)
        canvas.fill(x + 1, y + 1, layout.card_width - 2, step - 1, paper(look, theme))
        top = y + 1 + (step - 1 - layout.glyph) // 2
        if not theme.mono:
            canvas.fill(x, y + 1, layout.card_width, step - 1, paper(look, theme))
        canvas.place(x + theme.mono, top, face(card, look, layout, theme))
        if index % rows == 0 and index and pitch > layout.pitch:
            small, gap = layout.small, pitch - layout.card_width
            canvas.centred(x - gap, gap, small.middle(y, step), "→", small, theme.text)
    if not cards:
        x = (layout.width - layout.card_width) // 2
        canvas.outline(x, layout.table_top + 1, layout.card_width, layout.card_height, theme.line)
