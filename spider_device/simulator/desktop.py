"""The desktop's side of the window: opening it, its size, and full screen."""

from contextlib import suppress
from math import ceil

import pygame

from spider_device.boards.board import Board
from spider_device.plane import Pixel, Size
from spider_device.simulator import emblems
from spider_device.simulator.brush import to_surface
from spider_device.simulator.layout import (
    Layout,
    arrange,
    least_size,
    opening_size,
    size_at,
    within,
)
from spider_device.simulator.video import start_video

# The rest is left for the title bar and the desktop's own bars.
_SHARE_OF_THE_DESKTOP = 0.9
_HAND, _ARROW = pygame.SYSTEM_CURSOR_HAND, pygame.SYSTEM_CURSOR_ARROW


class Desktop:
    """The window as the desktop has it.

    SDL gives its size and the pointer in points. On HiDPI the surface has more pixels than that.
    """

    def __init__(self, scale: int | None, size: Size | None, big_size: Size | None) -> None:
        """Make the window, hidden. The sizes are a handheld's and the big table's, if chosen."""
        start_video()
        self.native = pygame.Window("Spider", hidden=True, resizable=True, allow_high_dpi=True)
        self.native.set_icon(to_surface(emblems.icon()))
        self.full = False
        # The sizes that the player gave it, if any.
        self.handheld_size, self.big_size = size, big_size
        self._is_big = self._shows_hand = False
        # Holds until the player resizes the window.
        self._scale = scale
        # Its last size outside full screen, by which a resize is noticed. None until it is shown.
        self._known_size: Size | None = None

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    @property
    def density(self) -> float:
        """The pixels in a point."""
        width_in_points, _ = self.native.size
        return self.surface.get_width() / width_in_points

    def in_pixels(self, point: Pixel) -> Pixel:
        x, y = point
        return round(x * self.density), round(y * self.density)

    def show(self, board: Board) -> None:
        """Open the window for a board. From handheld to handheld it keeps its size."""
        self.native.title = "Spider" if board.is_desktop else f"Spider: {board.title}"
        switches, self._is_big = board.is_desktop != self._is_big, board.is_desktop
        least_width, least_height = self._in_points(least_size(board, self.density))
        self.native.minimum_size = (least_width, least_height)
        opening = self._known_size is None
        if opening or ((self._scale or switches) and not self.full):
            width, height = self._size_for(board)
            self.native.size = (max(width, least_width), max(height, least_height))
        if not self.full:
            self._known_size = self.native.size
        if opening or (switches and not self.full):
            self.native.position = pygame.WINDOWPOS_CENTERED
        if opening:
            self.native.show()

    def layout(self, board: Board) -> Layout:
        """The layout for the window as it is now. A size that the player gave it is noted."""
        if not self.full and self.native.size != self._known_size:
            self._known_size, self._scale = self.native.size, None
            if self._is_big:
                self.big_size = self.native.size
            else:
                self.handheld_size = self.native.size
        scale = None if self.full else self._scale_in_pixels()
        return arrange(board, self.surface.get_size(), self.density, scale)

    def toggle_full(self) -> None:
        """Go to full screen, or leave it."""
        self.full = not self.full
        if self.full:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()

    def show_hand(self, wanted: bool) -> None:
        """Make the pointer a hand, or an arrow."""
        if wanted != self._shows_hand:
            self._shows_hand = wanted
            # Not every video driver has pointers.
            with suppress(pygame.error):
                pygame.mouse.set_cursor(_HAND if wanted else _ARROW)

    def _scale_in_pixels(self) -> int | None:
        return round(self._scale * self.density) if self._scale and not self._is_big else None

    def _size_for(self, board: Board) -> Size:
        """The size in points: by the scale, or else the player's, or else the best that fits."""
        room = _room_on_the_desktop()
        if scale := self._scale_in_pixels():
            return self._in_points(size_at(board, scale, self.in_pixels(room), self.density))
        if self._is_big and self.big_size:
            # The big table may fill the desktop.
            return within(self.big_size, pygame.display.get_desktop_sizes()[0])
        if not self._is_big and self.handheld_size:
            return within(self.handheld_size, room)
        return self._in_points(opening_size(board, self.in_pixels(room), self.density))

    def _in_points(self, size: Size) -> Size:
        width, height = size
        return ceil(width / self.density), ceil(height / self.density)


def _room_on_the_desktop() -> Size:
    """Return the largest that the window opens by itself, in points."""
    width, height = pygame.display.get_desktop_sizes()[0]
    return int(width * _SHARE_OF_THE_DESKTOP), int(height * _SHARE_OF_THE_DESKTOP)
