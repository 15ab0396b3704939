"""The window's picture when the board is the big table: the frame itself, with no case."""

import pygame
from PIL import Image

from spider_device.app.app import App
from spider_device.render.big.renderer import BigRenderer
from spider_device.simulator.brush import to_surface
from spider_device.simulator.layout import Layout, least_size
from spider_device.simulator.panels import Panel


class BigTable:
    is_outdated = False

    def __init__(self, app: App, layout: Layout, panel: Panel) -> None:
        """The app's frames have the window's size from now on."""
        self.layout, self._panel = layout, panel
        self._whole = pygame.Surface(layout.size)
        assert isinstance(app.renderer, BigRenderer)
        # A tiling desktop can make the window smaller than it may be. The frame is then cut off.
        width, height = map(max, layout.size, least_size(app.board, layout.unit))
        app.renderer.resize(width, height, density=layout.unit)
        app.drawing.redraw()
        app.show_first_frame()

    def draw(self, picture: Image.Image, _held: frozenset[str]) -> pygame.Surface:
        """The whole window. Only what has changed is copied, since that is slow."""
        for box in self._panel.take_changes():
            is_whole = (box.width, box.height) == picture.size
            part = picture if is_whole else picture.crop((box.x, box.y, box.right, box.bottom))
            self._whole.blit(to_surface(part), (box.x, box.y))
        return self._whole
