"""A board's buttons on mock pins: how long the loop sleeps, and what time a press gets."""

from contextlib import closing, contextmanager
from queue import SimpleQueue
from unittest import mock

import pytest
from gpiozero import Device

from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.errors import HardwareError
from spider_device.inputs import gpio
from spider_device.inputs.gpio import GpioButtons
from spider_device.pins.devices import Input
from tests.rigs.rig import wired

# The pin factory's clock is so far ahead of the loop's.
AHEAD = 1000


class Pad:
    """The buttons, on a clock that moves only when they sleep."""

    def __init__(self, board):
        self.board, self.now, self.sleeps = load_board(board), 50.0, []
        Device.pin_factory.ticks = lambda: self.now + AHEAD
        pad = self

        class Edges(SimpleQueue):
            def get(self, **waiting):
                if waiting and self.empty():
                    pad.sleeps.append(waiting["timeout"])
                    pad.now += waiting["timeout"] or 0
                return self.get_nowait()

        with mock.patch.object(gpio, "SimpleQueue", Edges):
            self.buttons = GpioButtons(self.board, lambda: self.now)

    def press(self, button, ago=0):
        number = next(pin for pin, name in self.board.button_at.items() if name == button)
        with mock.patch("gpiozero.pins.mock.monotonic", lambda: self.now + AHEAD - ago):
            Device.pin_factory.pin(number).drive_low()


@contextmanager
def pad_of(board="gamepi20"):
    with wired(board), closing((pad := Pad(board)).buttons):
        yield pad


@pytest.mark.parametrize(("until", "sleep"), [(None, None), (53, 3), (50.25, 0.25), (40, 0)])
def test_with_no_button_down_the_loop_sleeps_for_as_long_as_it_asks(until, sleep):
    with pad_of() as pad:
        assert (pad.buttons.wait(until), pad.sleeps) == ([], [sleep])


def test_a_wake_ends_one_wait():
    with pad_of() as pad:
        pad.buttons.wake()
        assert (pad.buttons.wait(None), pad.sleeps) == ([], [])
        assert (pad.buttons.wait(51), pad.sleeps) == ([], [1])


@pytest.mark.parametrize(("ago", "at"), [(0.25, 49.75), (-0.5, 50.5), (-1, 50), (-AHEAD, 50)])
def test_a_press_has_its_edge_s_time_unless_another_clock_has_stamped_it(ago, at):
    with pad_of() as pad:
        pad.press("deal", ago)
        assert pad.buttons.wait(None) == [Press("deal", at=at)]


@pytest.mark.parametrize(
    ("board", "times"),
    [("gamepi20", [0, 0.25]), ("epaper-2.7", [0, 0.45]), ("waveshare-1.3", [0.036, 0.25])],
)
def test_a_held_button_wakes_the_loop_as_its_board_wants(board, times):
    with pad_of(board) as pad:
        pad.press("right")
        counted = []
        for _ in range(10):
            counted += [pad.now - 50 for _ in pad.buttons.wait(60)]
        assert counted[: len(times)] == pytest.approx(times)


def test_every_pin_is_let_go_at_the_end_and_if_one_is_taken():
    board = load_board("gamepi20")
    with wired("gamepi20"):
        taken = Input(list(board.button_at)[-1], pull_up=True)
        with pytest.raises(HardwareError, match="in use") as failure:
            GpioButtons(board)
        taken.close()
        (first := GpioButtons(board)).close()
        GpioButtons(board).close()
        # They were kept alive, so it was not the collector that freed the pins.
        del failure, first
