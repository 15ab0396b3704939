"""Cards. A run of one suit is one block, with its suit shown once."""

from functools import lru_cache
from typing import NamedTuple

from spider_device.engine.cards import Card, Cards, suit_of
from spider_device.plane import Box
from spider_device.render.canvas import Canvas
from spider_device.render.folding import Block, fit
from spider_device.render.layout import Layout
from spider_device.render.prints import Print
from spider_device.render.sprites import rank_sprite, suit_sprite
from spider_device.render.theme import Look, Theme
from spider_device.ui.views import Spot


class DrawnBlock(NamedTuple):
    """The picture of a block, and where its cards are in it."""

    canvas: Canvas
    # For each card that is shown: the band across the block that it has, and its rank's ink.
    boxes: list[tuple[Box, Box]]


def draw_block(
    face_up: Cards, block: Block, look: Look, layout: Layout, theme: Theme
) -> DrawnBlock:
    """Draw one block of a column's face-up cards."""
    shown = tuple(face_up[index] for index in block.shown)
    # Counted from 0, the same run is one picture in the cache wherever it lies.
    return _draw(shown, block._replace(first=0, end=block.length, spacing=0), look, layout, theme)


def paste_block(
    canvas: Canvas, x: int, y: int, block: Block, drawn: DrawnBlock, column: int, face_down: int
) -> None:
    """Put a block onto a canvas, with a place for each card that it shows."""
    image = drawn.canvas.image
    if block.spacing < 0:
        # Its top line would strike through the rank above.
        canvas.image.paste(image.crop((0, 1, *image.size)), (x, y + 1))
    else:
        canvas.image.paste(image, (x, y))
    for index, (band, rank) in zip(block.shown, drawn.boxes, strict=True):
        canvas.add_place(band.moved(x, y), Spot(column, face_down + index), rank.moved(x, y))


def whole_cards(cards: Cards, layout: Layout, theme: Theme) -> Canvas:
    """Return a short run on its own, as the end of a column shows it."""
    block = fit(cards, 0, layout).blocks[-1]
    return draw_block(cards, block, Look.FREE, layout, theme).canvas


@lru_cache(maxsize=256)
def _draw(shown: Cards, block: Block, look: Look, layout: Layout, theme: Theme) -> DrawnBlock:
    """Draw a block of these cards, and note where each of them is in it."""
    suit = suit_of(shown[0])
    ink = theme.ink(suit, look)
    canvas = _blank_paper(block, theme.paper(suit, look), layout, theme)
    field = _rank_field(suit, block.print, layout)
    ranks = _draw_ranks(canvas, shown, block, field, ink)
    _draw_suit_beside(canvas, shown[0], block.print, field, ink, layout)
    if block.folded:
        _draw_dots(canvas, block, field, ink)
    if block.foot:
        _draw_foot(canvas, suit, block, ink, layout)
    if theme.mono and look is Look.LOCKED:
        _dot_the_sides(canvas, theme)
    return DrawnBlock(canvas, list(zip(_bands(block, canvas.width), ranks, strict=True)))


def _blank_paper(block: Block, paper: int, layout: Layout, theme: Theme) -> Canvas:
    """Return an empty block, with the line below it, which the next block shares."""
    width, height = layout.card_width, block.height + 1
    canvas = Canvas(width, height, theme.felt)
    if theme.mono:
        canvas.fill_rounded(0, 0, width, height, theme.edge)
        canvas.fill(1, 1, width - 2, height - 2, paper)
    else:
        canvas.fill(1, 0, width - 2, 1, theme.edge)
        canvas.fill_rounded(0, 1, width, height - 2, paper)
    if block.in_order:
        _open_the_top(canvas, paper, theme)
    return canvas


def _open_the_top(canvas: Canvas, paper: int, theme: Theme) -> None:
    """Rub out the line on top, so that a sequence in mixed suits hangs together.

    One bit has no tints to part the two runs, and keeps a few dots of it.
    """
    for x in range(1, canvas.width - 1):
        if x % 4 or not theme.mono:
            canvas.fill(x, 0, 1, 1, paper)


def _dot_the_sides(canvas: Canvas, theme: Theme) -> None:
    """Dot the sides of a locked block.

    One bit has no tint for it, and a stipple would blur its print.
    """
    for y in range(1, canvas.height - 1):
        for x in (0, canvas.width - 1):
            canvas.fill(x, y, 1, 1, theme.card if y % 3 else theme.edge)


def _rank_field(suit: str, size: Print, layout: Layout) -> Box:
    """Return the box that the first rank is centred in.

    It is as wide as a ten, the widest of them.
    """
    ten = rank_sprite("T", size.height).width
    if size.suit is None:
        left = (layout.card_width - ten) // 2
    else:
        # The spare paper is shared in three: before the rank, after it, and after the suit.
        spare = layout.card_width - ten - suit_sprite(suit, size.suit, layout.mono).width
        left = max((spare + layout.card_border) // 3, 1 + layout.card_border)
    return Box(left, 1 + size.pad, ten, size.height)


def _draw_ranks(canvas: Canvas, shown: Cards, block: Block, field: Box, ink: int) -> list[Box]:
    """Draw the ranks one below another, and return the box of each."""
    # A rank with no suit beside it leans to the right, where it can't be centred exactly.
    lean = 1 if block.print.suit is None else 0
    boxes = []
    for row, card in enumerate(shown):
        sprite = rank_sprite(card[0], block.print.height)
        x = field.x + (field.width - sprite.width + lean) // 2
        y = field.y + row * block.step
        canvas.stamp(x, y, sprite, ink)
        boxes.append(Box(x, y, sprite.width, sprite.height))
    return boxes


def _draw_suit_beside(
    canvas: Canvas, card: Card, size: Print, field: Box, ink: int, layout: Layout
) -> None:
    """Draw the suit beside the first rank, if the print has room for it there."""
    if size.suit is None:
        return
    rank, suit = card[0], suit_of(card)
    sprite = suit_sprite(suit, size.suit, layout.mono)
    at_margin = canvas.width - field.x - sprite.width
    # In the narrowest print a ten pushes its suit to the edge.
    after_rank = field.x + rank_sprite(rank, size.height).width + 1
    y = field.y + (field.height - sprite.height) // 3
    canvas.stamp(max(at_margin, after_rank), y, sprite, ink)


def _draw_dots(canvas: Canvas, block: Block, field: Box, ink: int) -> None:
    """Draw three dots between the two ranks of a folded run."""
    dot = 2 if field.height > 9 else 1
    gap = 2 if field.width > 5 else 1
    middle = field.x + (field.width - dot) // 2
    y = field.y + (field.height + block.step - dot) // 2
    for x in (middle - dot - gap, middle, middle + dot + gap):
        canvas.fill(x, y, dot, dot, ink)


def _draw_foot(canvas: Canvas, suit: str, block: Block, ink: int, layout: Layout) -> None:
    """Draw the large suit under the last rank."""
    sprite = suit_sprite(suit, layout.large_suit, layout.mono)
    lean = 1 if layout.narrow else 0
    below = block.print.pad + (block.foot - sprite.height) // 3
    x = (canvas.width - sprite.width + lean) // 2
    canvas.stamp(x, block.height - below - sprite.height, sprite, ink)


def _bands(block: Block, width: int) -> list[Box]:
    """Return the part of the block that belongs to each card that is shown.

    The last has all the rest.
    """
    *covered, last = (row * block.step for row in range(len(block.shown)))
    bands = [Box(0, top, width, block.step) for top in covered]
    return [*bands, Box(0, last, width, block.height - last)]
