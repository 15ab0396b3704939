"""The guard's times and its double clicks, with a stand-in for the drawing."""

from types import SimpleNamespace

import pytest

from spider_device.app.guard import Guard
from spider_device.app.pointer import TapAt
from spider_device.buttons import Press
from spider_device.ui.events import Choose, Drag, Hover, Tap, Touched
from spider_device.ui.views import Spot


@pytest.fixture
def drawing():
    drawing = SimpleNamespace(outdated=False, frames_sent=7, shown=7)
    drawing.is_on_the_panel = lambda frame: frame <= drawing.shown
    return drawing


def takes(guard, *times):
    return [not guard.is_too_early(Press("select", at=at)) for at in times]


def test_a_surprise_takes_input_from_a_moment_after_it_is_on_the_panel(drawing):
    guard = Guard(drawing)
    assert (takes(guard, -5), guard.due) == ([True], None)
    guard.surprised()
    drawing.outdated, drawing.shown = True, 6
    guard.drawn(1)
    assert guard.due is None
    drawing.outdated = False
    guard.drawn(2)
    assert guard.due == 2
    # A later frame is not waited for.
    drawing.frames_sent = 8
    guard.drawn(2.5)
    guard.advance(3)
    assert (takes(guard, 99), guard.due) == ([False], 3.05)
    drawing.shown = 7
    guard.advance(4)
    assert (takes(guard, 4.39, 4.4), guard.due) == ([False, True], None)

    # A panel that a press has lit needs no time to react to.
    guard.woken()
    drawing.shown = 8
    guard.drawn(10)
    guard.advance(10)
    assert takes(guard, 9.99, 10) == [False, True]


def test_a_panel_that_has_failed_is_not_watched_for_ever(drawing):
    guard, drawing.shown, dues = Guard(drawing), 0, []
    guard.surprised()
    guard.drawn(100)
    for now in (114, 115):
        guard.advance(now)
        dues.append(guard.due)
    assert dues == [114.05, None]


def test_the_first_frame_opens_input_unless_it_is_a_surprise(drawing):
    guard = Guard(drawing)
    guard.started(5)
    assert takes(guard, 4.9, 5) == [False, True]
    guard.surprised()
    guard.started(5)
    assert takes(guard, 6) == [False]


def test_a_muted_key_repeats_again_once_any_is_pressed_anew(drawing):
    guard, held = Guard(drawing), Press("down", repeat=True, at=1)
    assert not guard.is_too_early(held)
    guard.mute_repeats()
    presses = (held, held, Press("down", at=2), held)
    assert [guard.is_too_early(press) for press in presses] == [True, True, False, False]


CARD, KEY, ROW, CROSS = Tap(Spot(0, 0)), Press("undo", at=1), Choose("a"), Touched((1, 1), (1, 1))


@pytest.mark.parametrize(
    ("first", "second", "screen", "is_echo"),
    [
        (CARD, CARD, "same", True),
        (CROSS, CROSS, "same", True),
        (KEY, KEY._replace(at=2), "same", False),
        (ROW, ROW, "same", False),
        (ROW, ROW, "other", True),
        (ROW, Choose("b"), "same", True),
        (CARD, Drag(Spot(0, 0), None), "same", False),
    ],
)
def test_a_second_click_counts_only_on_the_same_key_or_row(drawing, first, second, screen, is_echo):
    guard = Guard(drawing)
    assert not guard.is_echo(TapAt(0, 0), first, "same")
    assert guard.is_echo(TapAt(0, 0, clicks=2), second, screen) == is_echo


@pytest.mark.parametrize(("between", "is_echo"), [(Hover("a"), True), (Press("left"), False)])
def test_a_key_between_two_clicks_parts_them_and_the_pointer_does_not(drawing, between, is_echo):
    guard = Guard(drawing)
    guard.is_echo(TapAt(0, 0), CARD, None)
    assert not guard.is_echo(between, between, None)
    assert guard.is_echo(TapAt(0, 0, clicks=2), CARD, None) == is_echo


def test_a_click_that_came_too_early_still_has_a_second_half(drawing):
    guard = Guard(drawing)
    guard.started(5)
    assert guard.is_too_early(TapAt(0, 0, at=4.9))
    assert guard.is_echo(TapAt(0, 0, at=5.1, clicks=2), ROW, None)
