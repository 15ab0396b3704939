"""A device that is tried again, in a thread."""

import threading
import time
from contextlib import closing

import pytest

from spider_device.app import latecomer
from spider_device.app.idle import Idle
from spider_device.boards.config import load_board
from spider_device.errors import HardwareError
from tests.rigs.helpers import eventually


class Device:
    def __init__(self):
        self.tries, self.is_there, self.is_closed, self.reports = 0, False, False, []
        self.idle = Idle(load_board("gamepi20"), 0)

    def open(self, stack, _try_again):
        self.tries += 1
        if not self.is_there:
            raise HardwareError("not there")
        return stack.enter_context(closing(self))

    def close(self):
        self.is_closed = True

    def report(self, news):
        self.reports.append(news)
        return []

    def press_at(self, seconds):
        self.idle.advance(seconds)
        self.idle.only_wakes(repeat=False)


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(latecomer, "_REST_SECONDS", 0.001)
    monkeypatch.setattr(latecomer, "_WAITS", (0, 0))
    monkeypatch.setattr(latecomer, "_MOST_SECONDS_TO_CLOSE", 0.05)


def test_after_its_first_tries_only_a_press_has_it_tried():
    device = Device()
    with closing(latecomer.Latecomer(device.open, device.report, device.idle, list)) as timer:
        eventually(lambda: device.tries == 3)
        timer.do()
        device.press_at(9)
        time.sleep(0.1)
        assert (device.tries, timer.due(), list(map(str, device.reports))) == (
            3,
            None,
            ["not there"],
        )
        device.is_there = True
        device.press_at(10)
        assert timer.due() == 10
        eventually(lambda: timer.do() or device in device.reports)
        device.press_at(100)
        assert (device.tries, timer.due(), device.is_closed) == (4, None, False)
    eventually(lambda: device.is_closed)


def test_one_that_hangs_is_not_waited_for_and_is_closed_if_it_ever_opens():
    device, let_go = Device(), threading.Event()
    device.is_there = True

    def hang(*arguments):
        let_go.wait()
        return device.open(*arguments)

    latecomer.Latecomer(hang, device.report, device.idle, list).close()
    assert device.tries == 0
    let_go.set()
    eventually(lambda: device.is_closed)


def test_the_loop_is_woken_for_each_piece_of_news_and_given_its_effects():
    device, wakes = Device(), []

    def open_at_its_own_request(stack, try_again):
        device.try_again = try_again
        return device.open(stack, try_again)

    timer = latecomer.Latecomer(
        open_at_its_own_request, lambda news: [news], device.idle, lambda: wakes.append(True)
    )
    with closing(timer):
        eventually(lambda: device.tries == 3)
        device.is_there = True
        eventually(lambda: device.try_again() or len(wakes) == 2)
        assert timer.due() == 0
        fault, opened = timer.do()
        assert (str(fault), opened, timer.due()) == ("not there", device, None)
