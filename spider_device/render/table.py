"""The table, and the view of one whole column."""

from spider_device.engine.cards import run_length
from spider_device.engine.table import COLUMNS
from spider_device.render.canvas import Box, Canvas
from spider_device.render.cards import draw_block, place_block
from spider_device.render.charts import draw_bar
from spider_device.render.column import draw_column, draw_count, draw_cursor, draw_goal, draw_target
from spider_device.render.folding import Block
from spider_device.render.header import draw_figures, draw_piles, draw_title, stock_width
from spider_device.render.layout import Layout
from spider_device.render.theme import Look, Theme
from spider_device.ui.views import STOCK, ColumnView, Spot, Status, TableView


def draw_table(canvas: Canvas, view: TableView, layout: Layout, theme: Theme) -> None:
    table, lifted = view.table, view.lifted
    rows = len(table.stock) // COLUMNS
    canvas.paste(0, 0, draw_piles(rows, view.cursor == STOCK, table.finished, layout, theme))
    canvas.add_place(Box(0, 0, stock_width(layout), layout.header_height), Spot(STOCK))
    draw_figures(canvas, view, layout, theme)
    columns = []
    for index in range(COLUMNS):
        picked = lifted.count if lifted and index == lifted.source else 0
        if theme.mono and index == view.cursor and not lifted:
            picked = table.movable(index)
        cards, down = table.face_up(index), table.face_down[index]
        columns.append(draw_column(index, cards, down, picked, layout, theme))
        canvas.paste(layout.column_x(index), layout.table_top, columns[-1].canvas)
    for index in view.targets:
        if index != view.cursor:
            draw_target(canvas, layout.column_x(index), columns[index], False, layout, theme)
    if view.cursor not in (None, STOCK):
        x, column = layout.column_x(view.cursor), columns[view.cursor]
        if not table.columns[view.cursor]:
            draw_count(canvas, x, column, str(lifted.count) if lifted else "", layout, theme)
        else:
            if not theme.mono:
                draw_cursor(canvas, x, column, layout, theme)
            if lifted:
                draw_target(canvas, x, column, True, layout, theme)
    if view.goal is not None:
        draw_goal(canvas, layout.column_x(view.goal), columns[view.goal], layout, theme)
    if view.caption:
        _draw_caption(canvas, view.caption, layout, theme)
    if view.bar:
        draw_bar(canvas, view.bar, layout, theme)


def _draw_caption(canvas: Canvas, caption: str, layout: Layout, theme: Theme) -> None:
    top, font, side = layout.table_top + layout.table_height, layout.prose, 4 - 2 * layout.narrow
    canvas.fill(0, top, layout.width, layout.strip_height, theme.caption)
    canvas.fill(0, top, layout.width, 1, theme.edge)
    lines = font.wrap(caption, layout.width - 2 * side)
    canvas.clipped += lines[layout.caption_lines :]
    top += (layout.strip_height + 2 - len(lines) * font.height) // 2
    for index, line in enumerate(lines):
        canvas.text(side, top + index * font.height, line, font, theme.ink("S"))


def draw_whole_column(canvas: Canvas, view: ColumnView, layout: Layout, theme: Theme) -> None:
    """The cards go down the screen and on in the next strip, as text does in a newspaper."""
    draw_title(canvas, view.title, Status(), layout, theme)
    cards, first_card = view.table.face_up(view.column), view.table.face_down[view.column]
    for size in [*(locked for locked, _ in layout.prints), *layout.small_prints]:
        step = Block(0, 1, size).height
        rows = (layout.table_height - 2) // step
        if len(cards) <= rows * COLUMNS:
            break
    strips = -(-len(cards) // rows)
    pitch = max(layout.pitch, min(layout.card_width + 12, layout.width // max(1, strips)))
    left = (layout.width - pitch * (strips - 1) - layout.card_width) // 2
    head, small, gap = len(cards) - run_length(cards), layout.small, pitch - layout.card_width
    for index in range(len(cards)):
        x, y = left + index // rows * pitch, layout.table_top + 1 + index % rows * step
        look = Look.LOCKED if index < head else Look.PICKED if theme.mono else Look.FREE
        block = Block(index, index + 1, size)
        drawn = draw_block(cards, block, look, layout, theme)
        place_block(canvas, x, y, block, drawn, Spot(view.column, first_card))
        if index % rows == 0 and index and gap > small.width("→"):
            canvas.centred(x - gap, gap, small.middle(y, step), "→", small, theme.text)
    if not cards:
        empty = draw_column(view.column, (), 0, 0, layout, theme).canvas
        canvas.paste((layout.width - empty.width) // 2, layout.table_top, empty)
