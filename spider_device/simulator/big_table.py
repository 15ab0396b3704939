"""The window's picture when the board is the big table: the frame itself, with no case."""

import pygame
from PIL import Image

from spider_device.app.app import App
from spider_device.plane import Box
from spider_device.render.big.renderer import BigRenderer
from spider_device.simulator.layout import Layout, least_size


class BigTable:
    """Copies the big table's frames to a window of one size."""

    is_outdated = False

    def __init__(self, app: App, layout: Layout) -> None:
        """Ask the app for frames of the window's size."""
        self.layout = layout
        assert isinstance(app.renderer, BigRenderer)
        # A tiling desktop can make the window smaller than it may be. The frame is then cut off.
        width, height = map(max, layout.size, least_size(app.board, layout.unit))
        app.resize((width, height), density=layout.unit)
        self._easel = app.renderer.easel
        # The window's surface that has the last picture.
        self._painted: pygame.Surface | None = None

    def forget_the_window(self) -> None:
        """Have all of it painted next time, since it may have lost its pixels."""
        self._painted = None

    def paint(self, window: pygame.Surface, picture: Image.Image, _held: frozenset[str]) -> None:
        """Copy to the window what has changed in the picture, and only that, since it is slow."""
        changes, is_kept = self._easel.take_changes(), window is self._painted
        self._painted = window
        for box in changes if is_kept else [Box(0, 0, *picture.size)]:
            is_whole = (box.width, box.height) == picture.size
            part = picture if is_whole else picture.crop((box.x, box.y, box.right, box.bottom))
            # Pillow holds four bytes a pixel, so this is the order that needs no repacking.
            pixels = part.tobytes("raw", "RGBX")
            window.blit(pygame.image.frombuffer(pixels, part.size, "RGBX"), (box.x, box.y))
