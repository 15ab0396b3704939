"""The window as the loop's source: keys, clicks and controllers in, a board's pixels out."""

import time
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue

import pygame
from PIL import Image
from pygame.event import Event

from spider_device.app.app import App
from spider_device.app.pointer import Gesture
from spider_device.simulator import keyboard
from spider_device.simulator.controllers import Controllers
from spider_device.simulator.desktop import Desktop
from spider_device.simulator.handheld import Handheld
from spider_device.simulator.held import Held
from spider_device.simulator.layout import Point, Size, Tool
from spider_device.simulator.mouse import Mouse
from spider_device.simulator.panels import Panel
from spider_device.ui.events import Input, Scroll, Typed

# pygame's own wait looks for events a thousand times a second. These are the seconds between
# looks here: while the player is active, and once all has been quiet for a while.
_BRISK, _RESTING, _QUIET_AFTER = 0.006, 0.03, 2.0
_HIDES = (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)
_SHOWS = (pygame.WINDOWSHOWN, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED)
_STEPS = {Tool.PREVIOUS: -1, Tool.BOARD: 1, Tool.NEXT: 1}


class Window:
    """It shows nothing until it is given an app."""

    def __init__(self, scale: int | None = None, size: Size | None = None) -> None:
        self.desktop = Desktop(scale, size)
        self._controllers = Controllers()
        self._events: deque[tuple[Event, float]] = deque()
        # Unlike a lock, this is safe in a signal handler.
        self._wakes: SimpleQueue[None] = SimpleQueue()
        self._active_at = 0.0
        self._quitting = False
        # Once `wait` has ended play: how far on in the list of boards to go, or 0 to leave.
        self.board_step = 0

    def show(self, app: App, panel: Panel) -> None:
        self._app, self._panel, self.board_step = app, panel, 0
        self._keyboard, self._held = keyboard.Keyboard(app.board.pad), Held(app.board)
        self._shown: Image.Image | None = None
        self.desktop.show(app.board)
        self._arrange()

    def now(self) -> float:
        return time.monotonic()

    def wait(self, until: float | None) -> list[Input | Gesture] | None:
        """One action at a time, since what a key or a click means depends on the one before."""
        while not (self._quitting or self.board_step):
            now = self.now()
            self._events.extend((event, now) for event in pygame.event.get())
            if self.desktop.surface.get_size() != self.handheld.layout.size:
                self._arrange()
            while self._events and not (self._quitting or self.board_step):
                event, at = self._events.popleft()
                if inputs := [*self._handle(event, at), *self._presses(at)]:
                    return inputs
            if presses := self._presses(now):
                return presses
            self._draw()
            if not (self._quitting or self.board_step) and self._nap(until):
                return []
        return None

    def wake(self) -> None:
        self._wakes.put(None)

    def close(self) -> None:
        self._controllers.close()
        self.desktop.native.destroy()
        pygame.quit()

    def _nap(self, until: float | None) -> bool:
        """Says whether the app has something to do."""
        now = self.now()
        nap = _BRISK if now < self._active_at + _QUIET_AFTER else _RESTING
        ends = min(time for time in (until, self._held.deadline(), now + nap) if time is not None)
        with suppress(Empty):
            self._wakes.get(timeout=max(0, ends - now))
            return True
        return until is not None and ends >= until

    def _presses(self, now: float) -> list[Input | Gesture]:
        presses = self._held.presses(now)
        if presses:
            # The cards under the pointer may be about to change.
            self._mouse.cancel()
        return [*presses]

    def _handle(self, event: Event, now: float) -> list[Input | Gesture]:
        self._active_at = now
        if event.type != pygame.MOUSEMOTION:
            self._shown = None
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self._quitting = True
            case pygame.KEYDOWN:
                return self._key_down(event, now)
            case pygame.KEYUP:
                self._held.release(event.scancode, now)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._mouse_down(self.desktop.in_pixels(event.pos), now)
            case pygame.MOUSEMOTION:
                gestures = self._mouse.move(self.desktop.in_pixels(event.pos))
                self._shown = None if self._mouse.carried else self._shown
                return [*gestures]
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._held.release("mouse", now)
                point = self.desktop.in_pixels(event.pos)
                return [*self._mouse.release(point, now, self._panel.picture)]
            case pygame.MOUSEWHEEL if event.y:
                return [Scroll(-event.y)]
            case pygame.WINDOWFOCUSLOST:
                # Their releases will go to another window.
                self._held.forget()
                self._mouse.cancel()
            case kind if kind in _HIDES or kind in _SHOWS:
                self._app.advance(now)
                self._app.in_sight = kind in _SHOWS
                self.wake()
            case _:
                self._controllers.handle(event, self._held, now)
        return []

    def _key_down(self, event: Event, now: float) -> list[Input | Gesture]:
        character = keyboard.character(event)
        if tool := keyboard.tool(event):
            self._use(tool)
        elif character.isdecimal() and self._app.session.screen.takes_digits:
            return [Typed(character)]
        elif button := self._keyboard.button(event):
            self._held.press(event.scancode, button, now)
        return []

    def _mouse_down(self, point: Point, now: float) -> None:
        layout = self.handheld.layout
        if layout.panel.collidepoint(point):
            self._mouse.press(point, now)
        elif button := layout.button_at(point):
            self._held.press("mouse", button, now)
        elif tool := layout.tool_at(point):
            self._use(tool)

    def _use(self, tool: Tool) -> None:
        if tool == Tool.FULL_SCREEN:
            self.desktop.toggle_full()
        else:
            self.board_step = _STEPS[tool]

    def _arrange(self) -> None:
        layout = self.desktop.layout(self._app.board)
        self.handheld, self._mouse = Handheld(self._app.board, layout), Mouse(self._app, layout)
        self._shown = None

    def _draw(self) -> None:
        picture = self._panel.picture
        if self._app.in_sight and (picture is not self._shown or self._mouse.settling):
            self._shown, surface = picture, self.desktop.surface
            surface.blit(self.handheld.draw(picture, self._held.buttons), (0, 0))
            self._mouse.draw(surface, self.now(), picture)
            self.desktop.native.flip()
