"""The window: keys and clicks in, a board's pixels out."""

import os
import sys
import threading
import time

import pygame
from PIL import Image

from spider_device.boards.board import Board
from spider_device.buttons import Press
from spider_device.displays.display import Display
from spider_device.displays.eink import EinkDisplay
from spider_device.errors import UserError
from spider_device.inputs.debounce import Debouncer
from spider_device.simulator.handheld import CONTROLS, KEYS, MARGIN, Handheld
from spider_device.simulator.panels import Backlit, SlowPaper

# Python handles a signal only once SDL's wait has returned.
_LONGEST_WAIT = 0.25
_NO_SCREEN = (
    "there is no screen to open a window on; use `spider-device script` to play without one, "
    "or `spider-device run` on the handheld"
)


class Window:
    def __init__(self, board: Board, scale: int | None = None) -> None:
        _start_video()
        self.handheld = Handheld(board, scale or _largest_scale(board))
        self._surface = pygame.display.set_mode(self.handheld.size)
        pygame.display.set_caption(f"Spider: {board.title}")
        self._buttons = {key: name for name in board.pad.labels for key in KEYS[name][1]}
        # Clicks get numbers that no key has.
        self._clicks = {name: -number for number, name in enumerate(board.pad.labels, 1)}
        self._buttons |= {number: name for name, number in self._clicks.items()}
        self._down: set[int] = set()
        self._debouncer = Debouncer(
            self._buttons, board.pad.long, self._down.__contains__, eink=board.eink, bounces=False
        )
        self._picture = Image.new("RGB", board.size)
        self._repaint = True
        self._quitting = threading.Event()
        self.display: Display = Backlit(self._paint)
        if board.eink:
            self.display = EinkDisplay(board, SlowPaper(self._paint, self._quitting.wait))

    def now(self) -> float:
        return time.monotonic()

    def wait(self, until: float | None) -> list[Press] | None:
        if self._repaint:
            self._draw()
        now = self.now()
        times = (until, self._debouncer.deadline(), now + _LONGEST_WAIT)
        timeout = min(time for time in times if time is not None) - now
        first = pygame.event.wait(max(1, round(1000 * timeout)))
        for event in (first, *pygame.event.get()):
            self._handle(event)
        presses = self._debouncer.presses(self.now())
        return None if self._quitting.is_set() and not presses else presses

    def wake(self) -> None:
        if pygame.display.get_init():
            pygame.event.post(pygame.event.Event(pygame.USEREVENT))

    def close(self) -> None:
        pygame.quit()

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self._quitting.set()
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in self._buttons:
            self._edge(event.key, event.type == pygame.KEYDOWN)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            if name := self.handheld.button_at(event.pos):
                self._edge(self._clicks[name], True)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1:
            for click in self._down & set(self._clicks.values()):
                self._edge(click, False)
        elif event.type == pygame.WINDOWEXPOSED:
            self._repaint = True

    def _edge(self, key: int, down: bool) -> None:
        (self._down.add if down else self._down.discard)(key)
        self._debouncer.edge(key, down, self.now())
        self._repaint = True

    def _paint(self, picture: Image.Image) -> None:
        """E-ink calls this from its own thread, and SDL draws only in the main one."""
        self._picture, self._repaint = picture, True
        if threading.current_thread() is not threading.main_thread():
            self.wake()

    def _draw(self) -> None:
        self._repaint = False
        picture, screen = self._picture, self.handheld.screen
        self.handheld.draw(self._surface, {self._buttons[key] for key in self._down})
        pixels = pygame.image.frombytes(picture.tobytes(), picture.size, "RGB")
        self._surface.blit(pygame.transform.scale(pixels, screen.size), screen)
        pygame.display.flip()


def _start_video() -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not (chosen or desktop):
        raise UserError(_NO_SCREEN)
    if sys.platform == "linux" and not chosen and not os.environ.get("WAYLAND_DISPLAY"):
        # Else SDL goes on to try Wayland, which prints errors of its own.
        os.environ["SDL_VIDEODRIVER"] = "x11"
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    try:
        pygame.display.init()
    except pygame.error:
        raise UserError(_NO_SCREEN) from None
    # SDL falls back on a window that nobody can see.
    if not chosen and pygame.display.get_driver() in ("offscreen", "dummy"):
        raise UserError(_NO_SCREEN)
    pygame.font.init()


def _largest_scale(board: Board) -> int:
    width, height = pygame.display.get_desktop_sizes()[0]
    room = (width - 2 * MARGIN, height * 9 // 10 - 2 * MARGIN - CONTROLS)
    return max(1, min(3, room[0] // board.size[0], room[1] // board.size[1]))
