"""Cards on their way: a picture of them, and a cover for the place that they left."""

import pygame
from PIL import Image
from pygame import Rect

from spider_device.app.app import App
from spider_device.render.canvas import Box
from spider_device.render.theme import theme_for
from spider_device.simulator.brush import to_surface
from spider_device.simulator.layout import Layout, Point
from spider_device.ui.views import Spot


class Carried:
    def __init__(self, app: App, box: Box, layout: Layout) -> None:
        # Drawn afresh, since the panel may be dimmed, or in mid-motion or mid-refresh.
        frame = app.renderer.draw(app.session.screen.view(), app.session.deck)
        felt = Image.new("L", (1, 1), theme_for(app.board.eink, app.session.deck).felt)
        self._felt = to_surface(app.renderer.finish(felt)).get_at((0, 0))
        self.home = _in_window(box, layout)
        self._left = _in_window(_with_what_hangs_below(box, app), layout)
        cards = to_surface(frame).subsurface(box)
        # On paper the cards are as white as the table.
        if not app.board.eink:
            cards.set_colorkey(self._felt)
        self._cards = pygame.transform.scale(cards, self.home.size)
        outline = pygame.mask.from_surface(self._cards)
        self._shadow = outline.to_surface(setcolor=(0, 0, 0, 80), unsetcolor=(0, 0, 0, 0))
        self._height = 2 * layout.scale

    def draw(self, surface: pygame.Surface, offset: Point) -> None:
        place = self.home.move(offset)
        surface.fill(self._felt, self._left)
        surface.blit(self._shadow, place.move(self._height, self._height))
        surface.blit(self._cards, place)


def _in_window(box: Box, layout: Layout) -> Rect:
    return Rect([length * layout.scale for length in box]).move(layout.panel.topleft)


def _with_what_hangs_below(box: Box, app: App) -> Box:
    """The cursor and the target's arrow belong to the cards, so they are covered too."""
    for column, target, _ in app.places():
        if isinstance(target, Spot) and target.index is None and column.holds(box.x, box.y):
            return box._replace(height=max(box.height, column.y + column.height - box.y))
    return box
