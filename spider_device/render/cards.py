"""Cards. A run of one suit is one block, with its suit shown once."""

from functools import lru_cache
from typing import NamedTuple

from spider_device.engine.cards import Cards
from spider_device.render.canvas import Box, Canvas
from spider_device.render.folding import Block, fit
from spider_device.render.layout import Layout
from spider_device.render.sprites import rank_sprite, suit_sprite
from spider_device.render.theme import Look, Theme
from spider_device.ui.views import Spot


class Drawn(NamedTuple):
    canvas: Canvas
    # For each card that is shown: the band that it has, and its rank's ink.
    bands: list[tuple[Box, Box]]


def place_block(
    canvas: Canvas, x: int, y: int, block: Block, drawn: Drawn, first_card: Spot
) -> None:
    """`first_card` is the column's first face-up card."""
    canvas.image.paste(drawn.canvas.image, (x, y))
    for index, (band, rank) in zip(block.shown, drawn.bands, strict=True):
        spot = first_card._replace(index=(first_card.index or 0) + index)
        canvas.add_place(band.moved(x, y), spot, rank.moved(x, y))


def draw_block(cards: Cards, block: Block, look: Look, layout: Layout, theme: Theme) -> Drawn:
    """`cards` are the column's face-up ones."""
    shown = tuple(cards[index] for index in block.shown)
    return _draw(shown, block._replace(first=0, end=block.end - block.first), look, layout, theme)


def whole_cards(cards: Cards, layout: Layout, theme: Theme) -> Canvas:
    """A short run on its own, as the end of a column shows it."""
    return draw_block(cards, fit(cards, 0, layout).blocks[-1], Look.FREE, layout, theme).canvas


@lru_cache(maxsize=256)
def _draw(shown: Cards, block: Block, look: Look, layout: Layout, theme: Theme) -> Drawn:
    """It is one pixel taller than the block, for the line below, which the next one shares."""
    width, height, size, suit = layout.card_width, block.height + 1, block.print, shown[0][1]
    paper, ink = theme.paper(suit, look), theme.ink(suit, look)
    canvas = Canvas(width, height, theme.felt)
    if theme.mono:
        canvas.fill_rounded(0, 0, width, height, theme.edge)
        canvas.fill(1, 1, width - 2, height - 2, paper)
    else:
        canvas.fill(1, 0, width - 2, 1, theme.edge)
        canvas.fill_rounded(0, 1, width, height - 2, paper)
    ten = rank_sprite("T", size.rank).width
    left, bands = (width - ten) // 2, []
    if size.suit is not None:
        mark = suit_sprite(suit, size.suit, theme.mono)
        left = max((width - ten - mark.width + theme.mono) // 3, 1 + theme.mono)
        # In the narrowest print a ten pushes its suit to the edge.
        x = max(width - left - mark.width, left + rank_sprite(shown[0][0], size.rank).width + 1)
        canvas.stamp(x, 1 + size.pad + (size.height - mark.height) // 3, mark, ink)
    for row, card in enumerate(shown):
        rank, top = rank_sprite(card[0], size.rank), row * block.step
        box = Box(
            left + (ten - rank.width + (size.suit is None)) // 2, top + 1 + size.pad, *rank.size
        )
        canvas.stamp(box.x, box.y, rank, ink)
        band = block.step if row + 1 < len(shown) else block.height - top
        bands.append((Box(0, top, width, band), box))
    if block.folded:
        dot = 1 + (size.height > 9)
        y = 1 + size.pad + (size.height + block.step - dot) // 2
        for across in (-1, 0, 1):
            canvas.fill(left + (ten - dot) // 2 + across * (dot + 1 + (ten > 5)), y, dot, dot, ink)
    if block.foot:
        large = suit_sprite(suit, layout.large_suit, theme.mono)
        y = block.height - size.pad - large.height - (block.foot - large.height) // 3
        canvas.stamp((width - large.width + layout.narrow) // 2, y, large, ink)
    return Drawn(canvas, bands)
