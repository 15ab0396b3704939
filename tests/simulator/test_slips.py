"""Slips in the window: input for a screen that is gone, Esc, and double clicks."""

import pygame
import pytest

from spider_device.app.drawing import Motion
from spider_device.app.guard import REACTION_SECONDS
from spider_device.engine import Game, Move
from spider_device.simulator.layout import Tool
from spider_device.ui.events import Choose, Shortcut
from spider_device.ui.views import STOCK, Spot
from tests.rigs.helpers import case, game
from tests.rigs.window_desk import desk_fixture, key_event, post  # noqa: F401

BOARDS = ["desktop", "gamepi20"]
ACE, SEVEN = Spot(1, 0), Spot(6, 1)


def typed(name, mod=0):
    return [(kind, key_event(name, mod)) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def pushed(button):
    kinds = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
    return [(kind, {"instance_id": 0, "button": button}) for kind in kinds]


RIGHT_CLICK = [(pygame.MOUSEBUTTONDOWN, {"pos": (5, 5), "button": 3})]
INPUTS = {
    "space": typed("SPACE"),
    "esc": typed("ESCAPE"),
    "backspace": typed("BACKSPACE"),
    "arrow": typed("DOWN"),
    "deal": typed("d"),
    "undo": typed("LCTRL") + typed("z", pygame.KMOD_LCTRL),
    "new": typed("n", pygame.KMOD_LCTRL),
    "right click": RIGHT_CLICK,
    "pad a": pushed(pygame.CONTROLLER_BUTTON_A),
    "pad b": pushed(pygame.CONTROLLER_BUTTON_B),
}


def at_once(desk, events):
    for kind, details in events:
        post(kind, **details)
    desk.after(0)


def front(desk):
    screen = desk.app.session.screen
    return screen.name, getattr(screen, "selected", None)


def dead_end():
    """Its one move turns up a card that can't move."""
    return game("KD | 5S", "6S", *["KH"] * 8)


@pytest.mark.parametrize("board", BOARDS)
def test_input_as_the_cards_fly_ends_that_and_does_no_more(desk, board):
    desk = desk(board, case("one-move-left"), motion=Motion.TIMED)
    wheel = [(pygame.MOUSEWHEEL, {"x": 0, "y": -1})]
    for events in (*INPUTS.values(), wheel):
        desk.click(desk.point(ACE), wait=1)
        assert desk.app.drawing.due
        # The second is made just after the first has brought the dialog.
        for seconds in (0.05, 0.2):
            desk.after(seconds)
            at_once(desk, events)
            assert (front(desk), desk.game.won) == (("win", "next"), True)
            assert not desk.app.drawing.due
        desk.key("BACKSPACE")
        assert not desk.game.won


def test_the_pointer_neither_ends_the_win_nor_clicks_on_a_row_that_is_not_there_yet(desk):
    desk = desk("desktop", case("one-move-left"), motion=Motion.TIMED)
    ace = desk.point(ACE)
    desk.click(ace)
    desk.click(ace, wait=0.2)
    row = desk.point(Choose("statistics"))
    desk.move(row)
    assert (front(desk), bool(desk.app.drawing.due)) == (("win", "next"), True)
    desk.click(row, wait=0.1)
    desk.click(row, wait=REACTION_SECONDS + 0.05)
    assert front(desk) == ("win", "next")
    desk.click(row)
    assert front(desk)[0] != "win"


@pytest.mark.parametrize("board", BOARDS)
def test_presses_in_the_batch_that_wins_are_not_for_the_dialog(desk, board):
    desk = desk(board, case("one-move-left"))
    desk.app.session.controls.rest_at(1)
    at_once(desk, typed("SPACE") * 4)
    assert front(desk) == ("win", "next")
    desk.key("SPACE")
    assert (front(desk)[0], desk.game.won) == ("table", False)


@pytest.mark.parametrize("board", BOARDS)
def test_quick_play_loses_nothing(desk, board):
    desk = desk(board, motion=Motion.TIMED)
    at_once(desk, typed("d") + typed("BACKSPACE") + typed("y", pygame.KMOD_LCTRL))
    assert (desk.game.moves, bool(desk.app.drawing.due)) == (["deal"], True)
    at_once(desk, INPUTS["new"] + typed("RETURN"))
    assert front(desk) == ("confirm", "no")
    at_once(desk, typed("DOWN") + typed("RETURN"))
    assert (front(desk)[0], desk.game.moves) == ("table", [])


@pytest.mark.parametrize("board", BOARDS)
def test_ctrl_n_and_enter_starts_a_game_of_the_same_kind(desk, board):
    desk = desk(board, Game.numbered(2, 1))
    at_once(desk, INPUTS["new"] + typed("RETURN"))
    assert (front(desk)[0], desk.game.suits, desk.game.number != 1) == ("table", 2, True)


@pytest.mark.parametrize("board", BOARDS)
def test_any_press_in_mid_drag_only_puts_the_cards_back(desk, board):
    desk = desk(board, game("5S", "6S", "2D", "3D", stock="AC " * 10))
    desk.drag(desk.point(Spot(2, 0)), desk.point(Spot(3, 0)))
    five, six = desk.point(Spot(0, 0)), desk.point(Spot(1, 0))
    for name, events in (INPUTS | {"full screen": typed("F11")}).items():
        desk.after(1)
        desk.app.present()
        desk.down(five)
        desk.move(six)
        at_once(desk, events)
        assert desk.shows_the_frame(), name
        desk.after(1)
        desk.up(six)
        assert (front(desk)[0], desk.game.moves) == ("table", [Move(2, 3, 1)]), name
        assert not (desk.app.session.controls.lifted or desk.window.desktop.full), name


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("closer", ["esc", "right click"])
def test_esc_undoes_no_ending_but_the_key_in_the_footer_does(desk, board, closer):
    for played, card, after in (
        (dead_end(), Spot(0, 1), "table"),
        (case("one-move-left"), ACE, "win"),
    ):
        each = desk(board, played)
        each.click(each.point(card))
        ending, view = front(each)[0], each.app.session.screen.view()
        named = view.footer.keys[-1].label if board == "desktop" else each.window.skin._legend
        assert "Backspace" in named and "Esc" not in named
        each.key("BACKSPACE")
        assert not each.game.moves
        each.click(each.point(card))
        assert front(each)[0] == ending != "table"
        each.after(1)
        at_once(each, INPUTS[closer])
        assert (front(each)[0], len(each.game.moves)) == (after, 1)


@pytest.mark.parametrize("closer", ["esc", "right click"])
def test_esc_closes_what_is_open_before_it_undoes(desk, closer):
    desk = desk("desktop", game("5S", "6S", "2D", "3D", stock="AC " * 10))
    desk.drag(desk.point(Spot(2, 0)), desk.point(Spot(3, 0)))
    desk.app.session.controls.rest_at(0)
    for opener in ("RETURN", "m", "h"):
        desk.key(opener)
        assert desk.app.session.screen.can_close
        at_once(desk, INPUTS[closer])
        assert (desk.app.session.screen.can_close, len(desk.game.moves)) == (False, 1)
    at_once(desk, INPUTS[closer])
    assert not desk.game.moves


def test_esc_on_a_hint_to_deal_undoes_nothing(desk):
    desk = desk("desktop", game("KD | 5S", "6S", *["KH"] * 8, stock="AC " * 10))
    desk.click(desk.point(Spot(0, 1)))
    desk.key("h")
    assert desk.app.session.controls.cursor == STOCK
    desk.key("ESCAPE")
    assert (desk.app.session.screen.can_close, len(desk.game.moves)) == (False, 1)


def test_esc_closes_a_menu_before_it_leaves_full_screen(desk):
    desk = desk("desktop")
    for key in ("F11", "m", "ESCAPE"):
        desk.key(key)
    assert (front(desk)[0], desk.window.desktop.full) == ("table", True)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(("apart", "turns"), [(0.1, 1), (0.44, 1), (0.49, 1), (0.55, 2)])
def test_a_double_click_is_up_to_half_a_second(desk, board, apart, turns):
    for played, spot in ((case("two-cards-in-a-column"), SEVEN), (None, Spot(STOCK))):
        each = desk(board, played)
        point = each.point(spot)
        each.click(point)
        each.click(point, wait=apart)
        assert len(each.game.moves) == turns


def test_a_double_click_on_the_drawn_deal_button_deals_once(desk):
    desk = desk()
    for _ in range(2):
        desk.click(desk.layout.buttons["deal"].center, wait=0.45)
    assert desk.game.moves == ["deal"]


@pytest.mark.parametrize("board", BOARDS)
def test_quick_clicks_on_different_cards_all_play(desk, board):
    desk = desk(board, game("5S", "2D", "6S", "3D"))
    for column in (0, 1):
        desk.click(desk.point(Spot(column, 0)), wait=0.1)
    assert len(desk.game.moves) == 2


def test_undo_may_be_clicked_twice_but_full_screen_is_entered_once(desk):
    big = desk("desktop")
    for _ in range(2):
        big.key("d")
    for _ in range(2):
        big.click(big.point(Shortcut("undo")), wait=0.1)
    assert not big.game.moves
    small, toggles = desk(), []
    small.window.desktop.toggle_full = lambda: toggles.append(1)
    for wait, count in ((1, 1), (0.3, 1), (0.6, 2)):
        small.click(small.layout.tools[Tool.FULL_SCREEN].center, wait)
        assert len(toggles) == count
