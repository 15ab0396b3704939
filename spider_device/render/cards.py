"""Card faces. Each look of each card is drawn once."""

from functools import lru_cache

from spider_device.render.canvas import Canvas
from spider_device.render.layout import Layout
from spider_device.render.sprites import rank_sprite, suit_sprite
from spider_device.render.theme import Theme


def paper(look: str, theme: Theme) -> int:
    return {"free": theme.card, "locked": theme.locked, "picked": theme.picked}[look]


def line_ink(look: str, theme: Theme) -> int:
    return theme.card if theme.mono and look == "picked" else theme.edge


@lru_cache(maxsize=512)
def face(card: str, look: str, layout: Layout, theme: Theme) -> Canvas:
    """The rank and the suit, side by side, as wide as the inside of a card."""
    inset = 1 if theme.mono else 0
    canvas = Canvas(layout.card_width - 2 * inset, layout.glyph, paper(look, theme))
    rank = rank_sprite(card[0], layout.glyph)
    suit = suit_sprite(card[1], layout.glyph, theme.mono)
    ten, club = rank_sprite("T", layout.glyph), suit_sprite("C", layout.glyph, theme.mono)
    pad = max(1, (canvas.width - ten.width - club.width) // 3)
    ink = theme.card if theme.mono and look == "picked" else theme.ink(card[1])
    canvas.stamp(pad + (ten.width - rank.width) // 2, 0, rank, ink)
    canvas.stamp(canvas.width - pad - (club.width + suit.width) // 2, 0, suit, ink)
    return canvas


def draw_card(
    canvas: Canvas, x: int, y: int, card: str, look: str, layout: Layout, theme: Theme
) -> None:
    """One whole card, on its own."""
    canvas.box(x, y, layout.card_width, layout.card_height, paper(look, theme))
    if theme.mono:
        canvas.outline(x, y, layout.card_width, layout.card_height, theme.edge)
    top = (layout.card_height - layout.glyph) // 2
    canvas.place(x + theme.mono, y + top, face(card, look, layout, theme))
