"""The real window, on SDL's dummy driver."""

from functools import partial
from itertools import count

import pygame
import pytest
from helpers import eventually, spawn, won_game
from PIL import Image

from spider_device.app.app import App
from spider_device.app.opening import Wish
from spider_device.bench.finger import presses_for
from spider_device.boards.config import load_board, names
from spider_device.engine import Game
from spider_device.simulator import panels
from spider_device.simulator.handheld import KEYS
from spider_device.simulator.window import Window


class Desk:
    def __init__(self, name, game):
        board = load_board(name)
        self.window = Window(board, 2)
        # Each look at the clock is a while later, or a second deal would be taken for a slip.
        self.window.now = partial(next, count(0, 0.2))
        self.app = App(board, self.window.display, wish=Wish(game))
        self.app.present()

    def send(self, *kinds, **details):
        for kind in kinds:
            pygame.event.post(pygame.event.Event(kind, **details))
        presses = self.window.wait(0)
        for press in presses:
            self.app.handle(press)
        self.app.present()
        return [press.button for press in presses]

    def tap(self, button):
        return self.send(pygame.KEYDOWN, pygame.KEYUP, key=KEYS[button][1][0])


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(panels, "PARTIAL_SECONDS", 0)
    monkeypatch.setattr(panels, "FULL_SECONDS", 0)
    desks = []

    def make(name, game=None):
        desks.append(Desk(name, game or Game.numbered(4, 1)))
        return desks[-1]

    yield make
    for each in desks:
        each.window.display.close()
        each.window.close()


@pytest.mark.parametrize("board", names())
def test_the_window_shows_exactly_the_boards_pixels(desk, board):
    desk = desk(board)
    desk.tap("right")
    if desk.app.board.eink:
        desk.window.display.settle()
    desk.window.wait(0)
    area = pygame.display.get_surface().subsurface(desk.window.handheld.screen)
    frame = desk.app.renderer.draw(desk.app.session.screen.view()).convert("RGB")
    doubled = frame.resize((2 * frame.width, 2 * frame.height), Image.Resampling.NEAREST)
    assert pygame.image.tobytes(area, "RGB") == doubled.tobytes()


@pytest.mark.parametrize("board", ["gamepi20", "waveshare-1.3", "display-hat-mini"])
def test_only_the_boards_buttons_work_by_key_and_by_click(desk, board):
    desk = desk(board)
    pad = desk.app.board.pad
    assert set(desk.window.handheld.buttons) == set(pad.labels)
    for button in KEYS:
        assert desk.tap(button) == [button] * (button in pad)
    for button, box in desk.window.handheld.buttons.items():
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        assert desk.send(*kinds, pos=box.center, button=1) == [button]


def test_a_game_is_won_in_the_window(desk):
    won = won_game(1)
    desk = desk("gamepi20", Game(won.start, 1))
    for move in won.moves:
        for press in presses_for(desk.app.session.controls, desk.app.session.pad, move):
            desk.tap(press.button)
    assert desk.app.session.screen.name == "win"
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    assert desk.window.wait(0) is None


def test_e_ink_is_imitated_with_its_delay_and_its_flash():
    painted, pauses = [], []
    paper = panels.SlowPaper(lambda image: painted.append(image.getpixel((0, 0))[0]), pauses.append)
    paper.refresh(Image.new("1", (8, 8), 1), full=True)
    paper.refresh(Image.new("1", (8, 8), 0), full=False)
    assert (painted, sum(pauses)) == ([255, 127, 0], 0.4)
    paper.refresh(Image.new("1", (8, 8), 0), full=True)
    assert painted[3:] == [255, 0, 255, 0]


def test_the_bare_command_plays_until_it_is_told_to_stop(tmp_path):
    with spawn("--state-dir", tmp_path, env={"SDL_VIDEODRIVER": "dummy"}) as process:
        eventually((tmp_path / "save.json").exists)
        process.terminate()
        assert (process.communicate(), process.returncode) == (("", ""), 0)
