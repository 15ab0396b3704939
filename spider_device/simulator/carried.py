"""Cards that the mouse carries: a picture of them, and a cover for the place that they left."""

import pygame
from PIL import Image
from pygame import Rect

from spider_device.app.app import App
from spider_device.render.big.renderer import BigRenderer
from spider_device.render.canvas import Box, Place
from spider_device.render.theme import theme_for, to_frame
from spider_device.simulator.brush import to_surface
from spider_device.simulator.layout import Layout, Point
from spider_device.ui.desktop import desktop_view
from spider_device.ui.views import Spot

_SHADOW, _CLEAR = (0, 0, 0, 80), (0, 0, 0, 0)
# How far the shadow falls, in the panel's pixels.
_LIFT = 2


class Carried:
    """The cards in one box of the frame, which the window draws over the panel's picture."""

    covers_the_window = False

    def __init__(self, app: App, box: Box, layout: Layout) -> None:
        # Where they lay, in the window.
        self.home = _in_window(box, layout)
        self._cover = _in_window(_with_what_hangs_below(box, app.places()), layout)
        self._felt = _felt_colour(app)
        self._cards = pygame.transform.scale(_cut_out(app, box, self._felt), self.home.size)
        outline = pygame.mask.from_surface(self._cards)
        self._shadow = outline.to_surface(setcolor=_SHADOW, unsetcolor=_CLEAR)
        self._lift = _LIFT * layout.scale

    def draw(self, surface: pygame.Surface, offset: Point) -> None:
        """Draw the cards this far from their home, and felt where they were."""
        box = self.home.move(offset)
        surface.fill(self._felt, self._cover)
        surface.blit(self._shadow, box.move(self._lift, self._lift))
        surface.blit(self._cards, box)


class CarriedOverTheBigTable:
    """The same on the big table, which shows the cards beneath them, and lights their targets."""

    covers_the_window = True

    def __init__(self, app: App, card: Spot) -> None:
        hand = app.session.screen.hand
        assert hand and isinstance(app.renderer, BigRenderer)
        view, style = desktop_view(app.session), app.session.style
        frame, cards, box = app.renderer.lift(view, style, card, hand.targets_for(card))
        self.home = Rect(*box)
        # In the window's own format, which is the quickest to copy.
        self._table = pygame.Surface(frame.size)
        self._table.blit(to_surface(frame), (0, 0))
        self._cards = pygame.Surface(cards.size, pygame.SRCALPHA)
        self._cards.blit(to_surface(cards), (0, 0))

    def draw(self, surface: pygame.Surface, offset: Point) -> None:
        surface.blit(self._table, (0, 0))
        surface.blit(self._cards, self.home.move(offset))


def _felt_colour(app: App) -> pygame.Color:
    pixel = Image.new("L", (1, 1), theme_for(app.board.eink, app.session.style).felt)
    return to_surface(to_frame(pixel, app.board.eink)).get_at((0, 0))


def _cut_out(app: App, box: Box, felt: pygame.Color) -> pygame.Surface:
    """The picture of the cards, with the felt at their corners made clear."""
    # Drawn afresh, since the panel may be dimmed, or in mid-motion or mid-refresh.
    # A crop, since on the narrowest panel the last column reaches past the frame's edge.
    cards = to_surface(app.frame().crop((box.x, box.y, box.right, box.bottom)))
    # On e-ink the cards are as white as the felt, and would be made clear with it.
    if not app.board.eink:
        cards.set_colorkey(felt)
    return cards


def _in_window(box: Box, layout: Layout) -> Rect:
    return Rect([length * layout.scale for length in box]).move(layout.panel.topleft)


def _with_what_hangs_below(cards: Box, places: list[Place]) -> Box:
    """The cards' box down to the end of their column, with the cursor or the arrow under them."""
    for place in places:
        is_column = isinstance(place.target, Spot) and place.target.index is None
        if is_column and place.box.holds(cards.x, cards.y):
            return cards._replace(height=max(cards.height, place.box.bottom - cards.y))
    return cards
