"""The desktop's side of the window: opening it, its size, and full screen."""

import os
import sys
from math import ceil

import pygame

from spider_device.boards.board import Board
from spider_device.errors import UserError
from spider_device.simulator import emblems
from spider_device.simulator.brush import to_surface
from spider_device.simulator.layout import (
    Layout,
    Point,
    Size,
    arrange,
    least_size,
    opening_size,
    size_at,
)

_NO_SCREEN = (
    "there is no screen to open a window on; use `spider-device script` to play without one, "
    "or `spider-device run` on the handheld"
)
_HINTS = {
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    # Else Windows stretches the window, and blurs it.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    # So that a drag may end outside the window.
    "SDL_MOUSE_AUTO_CAPTURE": "1",
}
# The rest is left for the title bar and the desktop's own panels.
_SHARE_OF_THE_DESKTOP = 0.9


class Desktop:
    """SDL gives sizes and the pointer in points. On HiDPI the surface has more pixels than that."""

    def __init__(self, scale: int | None, size: Size | None) -> None:
        _start_video()
        self.native = pygame.Window("Spider", hidden=True, resizable=True, allow_high_dpi=True)
        self.native.set_icon(to_surface(emblems.icon()))
        self.full = False
        # The size that the player gave it, if any.
        self.chosen_size = size
        # Holds until the window is resized.
        self._scale = scale
        self._size: Size | None = None

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    @property
    def density(self) -> float:
        return self.surface.get_width() / self.native.size[0]

    def in_pixels(self, point: Point) -> Point:
        return round(point[0] * self.density), round(point[1] * self.density)

    def show(self, board: Board) -> None:
        """Another board keeps the window's size, if it can."""
        self.native.title = f"Spider: {board.title}"
        opening, least = self._size is None, self._in_points(least_size(board, self.density))
        self.native.minimum_size = least
        if opening or (self._scale and not self.full):
            width, height = self._size_for(board)
            self.native.size = (max(width, least[0]), max(height, least[1]))
        if not self.full:
            self._size = self.native.size
        if opening:
            self.native.position = pygame.WINDOWPOS_CENTERED
            self.native.show()

    def layout(self, board: Board) -> Layout:
        if not self.full and self.native.size != self._size:
            self._size = self.chosen_size = self.native.size
            self._scale = None
        scale = None if self.full else self._scale_in_pixels()
        return arrange(board, self.surface.get_size(), self.density, scale)

    def toggle_full(self) -> None:
        self.full = not self.full
        if self.full:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()

    def _scale_in_pixels(self) -> int | None:
        return round(self._scale * self.density) if self._scale else None

    def _size_for(self, board: Board) -> Size:
        width, height = (
            int(length * _SHARE_OF_THE_DESKTOP) for length in pygame.display.get_desktop_sizes()[0]
        )
        room = self.in_pixels((width, height))
        if scale := self._scale_in_pixels():
            return self._in_points(size_at(board, scale, room, self.density))
        if self.chosen_size:
            return min(self.chosen_size[0], width), min(self.chosen_size[1], height)
        return self._in_points(opening_size(board, room, self.density))

    def _in_points(self, size: Size) -> Size:
        return ceil(size[0] / self.density), ceil(size[1] / self.density)


def _start_video() -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not (chosen or desktop):
        raise UserError(_NO_SCREEN)
    if sys.platform == "linux" and not chosen and not os.environ.get("WAYLAND_DISPLAY"):
        # Else SDL goes on to try Wayland, which prints errors of its own.
        os.environ["SDL_VIDEODRIVER"] = "x11"
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error:
        raise UserError(_NO_SCREEN) from None
    # SDL falls back on a window that nobody can see.
    if not chosen and pygame.display.get_driver() in ("offscreen", "dummy"):
        raise UserError(_NO_SCREEN)
    if pygame.display.get_driver() == "x11":
        # Through OpenGL, the first picture after a change of size is cut to the old size.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
