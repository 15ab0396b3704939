"""A player at the real window, on SDL's dummy driver and with a clock that the test moves."""

import pygame
import pytest
from PIL import Image

from spider_device.app import loop
from spider_device.app.app import App
from spider_device.app.host import Host
from spider_device.app.opening import Wish
from spider_device.engine import Game
from spider_device.simulator import panels
from spider_device.simulator.window import Window
from tests.rigs.helpers import any_board


def post(kind, **details):
    pygame.event.post(pygame.event.Event(kind, **details))


def key_event(name, mod=0, key=None):
    """By pygame's name for the key, such as "a" or "KP_5". `key` is what another layout sends."""
    scancode = getattr(pygame, f"KSCAN_{name.upper()}")
    return {"key": key or getattr(pygame, f"K_{name}"), "scancode": scancode, "mod": mod}


class Desk:
    def __init__(self, board="gamepi20", game=None, scale=2, size=None, **host):
        board, self.time = any_board(board), 0.0
        self.window = Window(scale, size, size or board.size)
        self.window.now = lambda: self.time
        self.panel = panels.Panel(board, self.window.wake)
        self.app = App(
            board, self.panel.display, wish=Wish(game or Game.numbered(4, 1)), host=Host(**host)
        )
        self.window.show(self.app, self.panel)
        self.app.present()
        self.after(0)

    @property
    def layout(self):
        return self.window.skin.layout

    @property
    def game(self):
        return self.app.session.game

    def after(self, seconds):
        """Lets time pass, and gives all that the app was told."""
        self.time += seconds
        told = []
        while True:
            if self.app.board.eink:
                self.panel.display.settle()
            inputs = self.window.wait(0)
            self.app.advance(self.time)
            due = self.app.drawing.due
            if not inputs and (due is None or due > self.time):
                return told
            for each in inputs or ():
                self.app.handle(each)
            self.app.present()
            told += inputs or ()

    def send(self, kind, **details):
        post(kind, **details)
        return self.after(0)

    def key(self, name, mod=0, key=None, hold=0.0):
        """Gives the buttons that it pressed, with "hold:" before a long press."""
        self.after(0.6)
        event = key_event(name, mod, key)
        told = self.send(pygame.KEYDOWN, **event) + self.after(hold)
        told += self.send(pygame.KEYUP, **event)
        return ["hold:" * each.long + each.button for each in told if hasattr(each, "button")]

    def point(self, target):
        """The middle of a place, in the window."""
        box = next(place.box for place in self.app.places() if place.target == target)
        return self.in_window(box).center

    def in_window(self, box):
        scaled = pygame.Rect([length * self.layout.scale for length in box])
        return scaled.move(self.layout.panel.topleft)

    def down(self, point):
        return self.send(pygame.MOUSEBUTTONDOWN, pos=point, button=1)

    def move(self, point):
        return self.send(pygame.MOUSEMOTION, pos=point)

    def up(self, point):
        return self.send(pygame.MOUSEBUTTONUP, pos=point, button=1)

    def click(self, point, wait=0.6):
        return self.after(wait) + self.down(point) + self.up(point)

    def drag(self, start, end):
        return self.down(start) + self.move(end) + self.after(0.3) + self.up(end)

    def picture(self, box=None):
        surface = self.window.desktop.surface
        part = surface.subsurface(box) if box else surface
        return Image.frombytes("RGB", part.get_size(), pygame.image.tobytes(part, "RGB"))

    def shows_the_frame(self):
        panel = self.layout.panel
        frame = self.app.frame().convert("RGB")
        return self.picture(panel) == frame.resize(panel.size, Image.Resampling.NEAREST)

    def close(self):
        self.panel.close()
        self.window.close()


@pytest.fixture(name="desk")
def desk_fixture(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    monkeypatch.setattr(panels, "PARTIAL_SECONDS", 0)
    monkeypatch.setattr(panels, "FULL_SECONDS", 0)
    desks = []

    def make(*args, **options):
        desks.append(Desk(*args, **options))
        return desks[-1]

    yield make
    for each in desks:
        each.close()


@pytest.fixture(name="sim")
def sim_fixture(desk, cli, monkeypatch, tmp_path):
    """Runs the command. Each step is done on one board, and then the window is closed."""
    play = loop.play

    def run(*args, steps=()):
        apps, steps = [], list(steps)

        def played(app, window, stop):
            apps.append((app, window.skin.layout))
            if steps:
                steps.pop(0)(window)
            else:
                post(pygame.QUIT)
            play(app, window, stop)

        monkeypatch.setattr(loop, "play", played)
        assert cli("sim", "--state-dir", tmp_path, *args) == (0, "", "")
        return apps

    return run
