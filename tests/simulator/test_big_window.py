"""The big table in the window, and a desktop's habits."""

import pygame
import pytest

from spider_device.app.drawing import Motion
from spider_device.engine import Move
from spider_device.simulator.desktop import Desktop
from spider_device.simulator.layout import Tool
from spider_device.ui.events import Choose, Shortcut
from spider_device.ui.views import STOCK, Spot
from tests.rigs.helpers import game
from tests.rigs.window_desk import desk_fixture, key_event, post, sim_fixture  # noqa: F401

FIVE = Spot(0, 1)


def position():
    return game("9S 5S", "6S", "6H", "TS", "2D", "2D", "2C", "2C", "KH", "KH", stock="AC " * 10)


def test_it_fills_the_window_at_every_size(desk):
    desk = desk("desktop")
    for size in ((640, 400), (901, 577), (480, 320)):
        desk.window.desktop.native.size = size
        desk.after(0)
        assert desk.picture() == desk.app.frame() and desk.picture().size == size


def test_on_hidpi_it_has_every_pixel(desk, monkeypatch):
    surface = pygame.Surface((1280, 800))
    monkeypatch.setattr(Desktop, "surface", property(lambda d: d.native.get_surface() and surface))
    desk = desk("desktop")
    assert desk.picture() == desk.app.frame()
    x, y = desk.point(Spot(STOCK))
    desk.click((x // 2, y // 2))
    assert list(desk.game.moves) == ["deal"]


def test_a_drag_lights_the_legal_targets_and_an_illegal_drop_slides_back(desk):
    desk = desk("desktop", position(), motion=Motion.TIMED)
    ends = [desk.point(Spot(column, 0)) for column in (1, 2, 3)]
    before, (x, y) = desk.picture(), desk.point(FIVE)
    desk.down((x, y))
    desk.move((x, y + 150))
    lit = [desk.picture().getpixel(end) != before.getpixel(end) for end in ends]
    assert lit == [True, True, False]
    desk.move(ends[2])
    desk.after(0.3)
    desk.up(ends[2])
    desk.after(0.05)
    assert not desk.game.moves and not desk.shows_the_frame()
    desk.after(0.2)
    assert desk.shows_the_frame()
    desk.drag((x, y), ends[1])
    desk.after(0.2)
    assert list(desk.game.moves) == [Move(0, 2, 1)] and desk.shows_the_frame()


def test_each_frame_of_an_animation_reaches_the_window_whole(desk):
    desk = desk("desktop", position(), motion=Motion.TIMED)
    desk.key("d")
    frames = 0
    while desk.app.drawing.due:
        desk.after(0.07)
        desk.app.present()
        desk.after(0)
        assert desk.picture().tobytes() == desk.panel.picture.tobytes()
        frames += 1
    assert frames > 5 and desk.shows_the_frame()


@pytest.mark.parametrize("board", ["desktop", "gamepi20"])
def test_the_pointer_is_a_hand_over_what_can_be_lifted(desk, monkeypatch, board):
    desk, shapes = desk(board, position()), []
    monkeypatch.setattr(desk.window.desktop, "show_hand", shapes.append)
    for target in (FIVE, Spot(0, 0), Spot(STOCK), Spot(5)):
        desk.move(desk.point(target))
    assert shapes == [True, False, True, False]


@pytest.mark.parametrize("board", ["desktop", "gamepi20"])
def test_the_habits_of_a_desktop(desk, board):
    desk = desk(board)
    desk.key("d")
    desk.send(pygame.MOUSEBUTTONDOWN, pos=(5, 5), button=3)
    assert not desk.game.moves
    desk.key("n", pygame.KMOD_LCTRL)
    assert desk.app.session.screen.name == "new_game"
    desk.key("F1")
    desk.key("F1")
    assert desk.app.session.screen.name == "page"
    desk.send(pygame.MOUSEBUTTONDOWN, pos=(5, 5), button=3)
    assert desk.app.session.screen.name == "new_game"


@pytest.mark.parametrize("board", ["desktop", "gamepi20"])
def test_esc_leaves_full_screen_and_undoes_nothing(desk, board):
    desk = desk(board)
    desk.key("d")
    desk.key("F11")
    assert (desk.key("ESCAPE"), desk.window.desktop.full, len(desk.game.moves)) == ([], False, 1)


def test_a_row_is_highlighted_under_the_pointer(desk):
    desk = desk("desktop")
    desk.click(desk.point(Shortcut("menu")))
    desk.move(desk.point(Choose("options")))
    assert desk.app.session.screen.selected == "options"


def test_idle_it_draws_only_for_the_clock(desk):
    desk = desk("desktop")
    for presses, frames in ((0, 0), (1, 3)):
        for _ in range(presses):
            desk.key("d")
        count = desk.panel.count
        for _ in range(30):
            desk.after(0.1)
            desk.app.present()
        assert desk.panel.count - count == frames


def test_the_handhelds_window_names_the_keys_of_the_footers_buttons(desk):
    assert desk().window.skin._legend.split("      ")[0] == "Enter: Lift"


def test_a_control_and_a_key_switch_in_mid_game_and_the_choice_is_remembered(sim):
    def deal_and_click(window):
        post(pygame.KEYDOWN, **key_event("d"))
        post(pygame.MOUSEBUTTONDOWN, pos=window.skin.layout.tools[Tool.SWITCH].center, button=1)

    def click_handheld(window):
        box = next(p.box for p in window._app.places() if p.target == Shortcut("handheld"))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            post(kind, pos=box[:2], button=1)

    def f3(_):
        post(pygame.KEYDOWN, **key_event("F3"))

    played = sim("--board", "ili9341", "--number", 7, steps=[deal_and_click, click_handheld, f3])
    assert [app.board.name for app, _ in played] == ["ili9341", "desktop"] * 2
    assert (list(played[-1][0].session.game.moves), played[-1][1].size) == (["deal"], (1728, 972))
    assert [app.board.name for app, _ in sim(steps=[f3])] == ["desktop", "ili9341"]
    assert sim("--board", "desktop", "--size", "700x500")[0][1].size == (700, 500)
    assert sim()[0][0].board.name == "ili9341"


def test_a_drag_in_a_spread_out_column_lifts_nothing_off_the_table_behind_it(desk):
    desk = desk("desktop", position())
    desk.app.handle(Shortcut("view"))
    desk.app.present()
    x, y = desk.point(FIVE)
    desk.down((x, y))
    desk.move((x + 60, y))
    assert desk.shows_the_frame()


@pytest.mark.parametrize("size", [(120, 80), (900, 120)])
def test_a_window_that_is_forced_too_small_shows_a_corner_of_the_table(desk, monkeypatch, size):
    surface = pygame.Surface(size)
    desk = desk("desktop")
    monkeypatch.setattr(Desktop, "surface", surface)
    monkeypatch.setattr(Desktop, "density", 1)
    desk.key("m")
    assert desk.app.session.screen.name == "menu"
    assert desk.picture().tobytes() == desk.app.frame().crop((0, 0, *size)).tobytes()


def test_the_welcome_is_still_there_after_a_switch_to_the_big_table(sim):
    apps = sim(steps=[lambda _: post(pygame.KEYDOWN, **key_event("F3"))])
    assert [(app.board.name, app.session.screen.name) for app, _ in apps] == [
        ("gamepi20", "welcome"),
        ("desktop", "welcome"),
    ]
