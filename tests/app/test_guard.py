"""Real presses never act on a screen that came by itself, until it has been seen."""

import threading
import time

import pytest
import spidev

from spider_device.app.app import App
from spider_device.app.guard import REACTION_SECONDS
from spider_device.app.host import Host
from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.displays.virtual import VirtualDisplay
from spider_device.ui.events import Choose
from spider_device.ui.screens.table import TableScreen
from tests.rigs.helpers import Handheld, case, eventually, game, wander
from tests.rigs.reviews import small_budgets  # noqa: F401
from tests.rigs.rig import Rig
from tests.ui.test_review_screens import blundered


def real(app, button, after=0.0, **more):
    """One turn of the loop, with a press that was made just now."""
    app.advance(app.idle.now)
    app.advance(app.idle.now + after)
    app.handle(Press(button, at=app.idle.now, **more))
    app.present()


def win():
    handheld = Handheld(game=case("one-move-left"))
    handheld.keys("right select select")
    return handheld


def dead_end():
    handheld = Handheld(game=game("KD | 5S", "6S", *["KH"] * 8))
    handheld.keys("select select")
    return handheld


def dead_end_by_a_press():
    handheld = dead_end()
    handheld.keys("wait:1 choose:look wait:1 select")
    return handheld


def error():
    handheld = Handheld()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TableScreen, "press", None)
        handheld.keys("select")
    return handheld


def answer():
    handheld = Handheld(game=wander(1, 1, 3))
    handheld.menu("solver", "ask")
    return handheld


def review():
    handheld = Handheld(game=wander(1, 1, 3))
    handheld.menu("review")
    return handheld


@pytest.mark.parametrize("reach", [win, dead_end, dead_end_by_a_press, error, answer, review])
def test_a_screen_that_comes_by_itself_takes_no_press_until_it_is_seen(reach):
    handheld = reach()
    screen = handheld.session.screen
    assert screen.name != "table"
    for _ in range(3):
        real(handheld.app, "back", after=0.3 * REACTION_SECONDS)
        assert handheld.session.screen is screen
    real(handheld.app, "back", after=0.3 * REACTION_SECONDS)
    assert handheld.session.screen is not screen


def test_the_verdict_on_a_better_move_is_not_passed_unread():
    handheld = blundered()
    handheld.menu("review")
    why = min(handheld.session.screen.found.mistakes).why
    handheld.choose("learn")
    handheld.session.screen.hand.point_at(why.better[0])
    real(handheld.app, "select", after=1)
    real(handheld.app, "select", after=0.1)
    assert "Yes" in handheld.view.remark


def test_a_script_is_never_held_back():
    assert win().keys("select")["screen"] == "table"


def test_a_key_that_is_held_through_a_win_does_not_run_down_its_rows():
    handheld = win()
    for _ in range(10):
        real(handheld.app, "down", after=0.11, repeat=True)
    assert handheld.state["selected"] == "next"
    real(handheld.app, "down")
    real(handheld.app, "down", repeat=True)
    assert handheld.view.selected == 2


def test_coming_back_to_the_win_from_a_menu_is_no_surprise():
    handheld = win()
    real(handheld.app, "menu", after=1)
    for button in ("back", "back"):
        real(handheld.app, button)
    assert not handheld.game.won


def test_a_press_behind_the_one_that_wakes_the_panel_is_not_for_the_table():
    app = Handheld().app
    app.advance(1000)
    app.present()
    for _ in range(2):
        app.handle(Press("deal", at=1000))
    app.present()
    assert not app.session.game.moves
    real(app, "deal")
    assert app.session.game.moves == ["deal"]


def test_a_press_from_before_the_first_frame_is_not_for_the_table():
    display = VirtualDisplay(lambda *_: time.sleep(0.02))
    app = App(load_board("gamepi20"), display, host=Host(on_hardware=True))
    app.show_first_frame()
    app.handle(Press("deal", at=0.01))
    assert not app.session.game.moves
    real(app, "deal", after=60)
    assert app.session.game.moves == ["deal"]


def test_on_e_ink_the_win_waits_for_its_refresh_and_menus_do_not():
    with Rig("epaper-2.7", case("one-move-left")) as rig:
        rig.session.controls.rest_at(1)
        done = spidev.wiring.refresh_done = threading.Event()
        try:
            rig.keys("select select", settle=False)
            rig.keys("select back hold:back", settle=False)
            assert (rig.session.screen.name, rig.session.game.won) == ("win", True)
            assert rig.app.deadline() < rig.now + 0.1
            rig.wait(20, settle=False)
            assert rig.app.deadline() is None
            done.set()
            eventually(lambda: not rig.display.behind)
            rig.wait(0)
            rig.press("select", hurried=True)
            assert rig.session.screen.name == "win"
            rig.wait(REACTION_SECONDS)
            done.clear()
            rig.app.handle(Choose("new"))
            for button in ("right", "right", "select"):
                rig.press(button, settle=False, hurried=True)
            assert (rig.session.screen.name, rig.session.game.won) == ("table", False)
        finally:
            done.set()
