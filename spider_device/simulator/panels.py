"""How each kind of panel looks, frame by frame."""

import threading
import time
from collections.abc import Callable

from PIL import Image, ImageOps

from spider_device.boards.board import Board
from spider_device.displays.display import Display, Moment
from spider_device.displays.eink import EinkDisplay
from spider_device.displays.encoding import darkened

# Seconds, as the panels' makers give them.
PARTIAL_SECONDS, FULL_SECONDS = 0.4, 1.6
_FLASH = ("black", "white")

Paint = Callable[[Image.Image], None]


class Panel:
    """A board's display, and the picture that is on it now."""

    def __init__(self, board: Board, changed: Callable[[], None]) -> None:
        """E-ink calls `changed` from its own thread."""
        self.picture = Image.new("RGB", board.size)
        self._changed, self._closing = changed, threading.Event()
        self.display: Display = Backlit(self._paint)
        if board.eink:
            self.display = EinkDisplay(board, SlowPaper(self._paint, self._closing.wait))

    def close(self) -> None:
        """Without waiting for a refresh to end."""
        self._closing.set()
        self.display.close()

    def _paint(self, picture: Image.Image) -> None:
        self.picture = picture
        self._changed()


class Backlit:
    stale = False

    def __init__(self, paint: Paint) -> None:
        self._paint, self._level = paint, 1.0
        self._frame: Image.Image | None = None

    def show(self, frame: Image.Image, moment: Moment) -> None:
        self._frame = frame
        self.light(self._level)

    def light(self, level: float) -> None:
        self._level = level
        if self._frame:
            self._paint(darkened(self._frame, level).convert("RGB"))

    def close(self) -> None:
        pass


class SlowPaper:
    """Takes as long as e-ink, and flashes as it does."""

    def __init__(self, paint: Paint, pause: Callable[[float], object] = time.sleep) -> None:
        self._paint, self._pause = paint, pause
        self._shown: Image.Image | None = None

    def refresh(self, frame: Image.Image, full: bool) -> None:
        new = frame.convert("RGB")
        # The first picture comes at once: nobody wants to wait for a window.
        if self._shown and full:
            for step in (ImageOps.invert(new), *(Image.new("RGB", new.size, c) for c in _FLASH)):
                self._paint(step)
                self._pause(FULL_SECONDS / 3)
        elif self._shown:
            self._pause(PARTIAL_SECONDS / 2)
            self._paint(Image.blend(self._shown, new, 0.5))
            self._pause(PARTIAL_SECONDS / 2)
        self._shown = new
        self._paint(new)

    def sleep(self) -> None:
        pass

    def close(self) -> None:
        pass
