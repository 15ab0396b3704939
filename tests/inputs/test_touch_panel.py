"""The touch panel's thread, on a clock of the test's own: bounce, lifts, faults and retries."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from spider_device.boards.board import TouchChip
from spider_device.errors import HardwareError
from spider_device.inputs.touch import panel
from spider_device.inputs.touch.chip import Sensed
from spider_device.inputs.touch.panel import Lift, Sample, TouchPanel, Trouble, describe_silence

NEVER = 10**6
# The monotonic clock doesn't begin with the game.
START = 500


class TimeIsUp(Exception):
    pass


class Event:
    def __init__(self, world):
        self.world, self.flag = world, False

    def set(self):
        self.flag = True

    def clear(self):
        self.flag = False

    def is_set(self):
        return self.flag

    def wait(self, seconds=NEVER):
        self.world.sleep(seconds, unless=self.is_set)
        return self.flag


class World:
    """The clock, the interrupt line and the chip. Each span is from one second to another."""

    seconds_apart = 0.01

    def __init__(self, monkeypatch, low, felt=None, broken=(), light=()):
        """The line is `low`; the chip has `felt` a finger, is `broken`, or feels a `light` one."""
        self.low, self.broken, self.light = low, broken, light
        self.felt = low if felt is None else felt
        self.now, self.end, self.closed = 0, NEVER, 0
        self.starts, self.reads, self.wakes, self.interrupts, self.news = [], [], [], [], []
        clock = SimpleNamespace(monotonic=lambda: START + self.now, sleep=self.sleep)
        threading = SimpleNamespace(Event=lambda: Event(self), Thread=self.thread)
        monkeypatch.setattr(panel, "time", clock)
        monkeypatch.setattr(panel, "threading", threading)
        monkeypatch.setattr(panel, "Input", self.claim)
        monkeypatch.setattr(panel, "Xpt2046", lambda _: self)

    def open(self, kind=TouchChip.XPT2046):
        board = SimpleNamespace(interrupt=17, chip=kind)
        return TouchPanel(board, lambda: self.interrupts.append(self.now))

    def run(self, seconds):
        """Return the lifts and the troubles of so many seconds, each with when it was told."""
        opened, self.end, endings = self.open(), seconds, []

        def wake():
            self.wakes.append(self.now)
            while not opened.news.empty():
                self.news.append(news := opened.news.get())
                if not isinstance(news, Sample):
                    endings.append(("lift" if isinstance(news, Lift) else news, self.now))

        with pytest.raises(TimeIsUp):
            opened.listen(wake)
        return endings

    def thread(self, target, args, name, daemon):
        assert daemon, "it must not keep a game alive that has crashed"
        return SimpleNamespace(start=lambda: target(*args))

    def sleep(self, seconds, unless=lambda: False):
        until = self.now + seconds
        edges = [at for span in self.low for at in span if self.now < at <= until]
        for at in [*edges, until]:
            if unless():
                return
            if at > self.end:
                raise TimeIsUp
            self.now = at
            if at in edges:
                self.changed(17, self.active, at)

    def within(self, spans):
        return any(first <= self.now < last for first, last in spans)

    def claim(self, pin, *, pull_up, changed):
        assert (pin, pull_up) == (17, True)
        self.changed = changed
        return self

    @property
    def active(self):
        return self.within(self.low)

    def start(self):
        self.starts.append(self.now)
        return not self.within(self.broken)

    def read(self):
        self.reads.append(self.now)
        if self.within(self.broken):
            raise OSError("no answer")
        is_down = self.within(self.felt)
        return Sensed(is_down, ((1, 2),) * (is_down and not self.within(self.light)))

    def close(self):
        self.closed += 1


def about(seconds, within=0.012):
    return pytest.approx(seconds, abs=within)


def test_the_chip_is_read_only_from_its_interrupt_until_the_lift(monkeypatch):
    world = World(monkeypatch, [(1, 1.205)])
    assert world.run(60) == [("lift", about(1.255))]
    assert (world.reads[0], world.reads[-1]) == (about(1.01, 0.001), about(1.21, 0.001))
    assert world.news[:-1] == [Sample(START + at, (1, 2)) for at in world.reads[:-1]]
    assert world.interrupts == [1]


def test_a_finger_that_is_down_before_the_start_is_read(monkeypatch):
    assert World(monkeypatch, [(-1, 0.1)]).run(1) == [("lift", about(0.15))]


@pytest.mark.parametrize(("gap", "touches"), [(0.002, 1), (0.02, 1), (0.045, 1), (0.06, 2)])
def test_a_finger_that_bounces_is_one_touch(monkeypatch, gap, touches):
    endings = World(monkeypatch, [(1, 1.105), (1.105 + gap, 1.3)]).run(2)
    assert [ending for ending, _ in endings] == ["lift"] * touches


def test_the_loop_is_woken_about_once_a_frame_and_only_for_points(monkeypatch):
    world = World(monkeypatch, [(1, 3)], light=[(2, 3)])
    world.run(4)
    *moving, lift = world.wakes
    gaps = [after - before for before, after in pairwise([1, *moving])]
    assert (min(gaps), max(gaps)) == (about(0.04, 0.001), about(0.04, 0.001))
    assert (moving[-1], lift) == (about(2, 0.05), about(3.05))


def test_a_finger_has_lifted_when_the_chip_says_so_though_the_line_stays_low(monkeypatch):
    world = World(monkeypatch, [(1, NEVER)], felt=[(1.2, 1.305), (2, 2.105)])
    assert world.run(3) == [("lift", about(1.395, 0.007)), ("lift", about(2.195, 0.007))]


def test_a_finger_is_down_while_the_chip_says_so_though_the_line_has_risen(monkeypatch):
    assert World(monkeypatch, [(1, 1.001)], felt=[(1, 1.5)]).run(2) == [("lift", about(1.55))]


@pytest.mark.parametrize("presses_on", ["low", "felt"])
def test_what_presses_for_15_seconds_is_not_read_until_it_lets_go(monkeypatch, presses_on):
    spans = {"low": [(1, 2), (60, 60.1)], "felt": [(60, 60.1)]}
    spans[presses_on] = [(1, 30), (60, 60.1)]
    world = World(monkeypatch, **spans)
    assert world.run(61) == [(Trouble.STUCK, about(16)), ("lift", about(60.15))]
    assert (len([at for at in world.reads if 16.1 < at < 60]), world.starts[-1] > 30) == (4, True)


@pytest.mark.parametrize(
    ("lets_go", "waits"),
    [(2, [2, 3, 5, 9, 17, 33, 65, 129, 257, 513, 601, 601]), (NEVER, [2, 3, 5, 9, 11, 11])],
)
def test_a_broken_chip_is_tried_ever_more_seldom(monkeypatch, lets_go, waits):
    """A line that stays low can't tell of a touch, so then the waits stay short."""
    world = World(monkeypatch, [(1, lets_go)], broken=[(0.5, NEVER)])
    assert world.run(sum(waits) + 2) == [(Trouble.GONE, about(1.01))]
    tries = [1.01, *world.starts[1:]]
    assert [round(after - before, 2) for before, after in pairwise(tries)] == waits


def test_a_touch_tries_a_broken_chip_at_once_and_counts(monkeypatch):
    world = World(monkeypatch, [(1, 1.1), (100, 100.2)], broken=[(0.5, 99)])
    assert world.run(101) == [(Trouble.GONE, about(1.01)), ("lift", about(100.25))]
    assert world.starts[-1] == 100


def test_closing_lets_go_of_the_pin_and_the_bus(monkeypatch):
    world = World(monkeypatch, [(-1, 1)])
    opened = world.open()
    assert (opened.is_touched, world.closed) == (True, 0)
    opened.close()
    assert world.closed == 2


class Candidate:
    """A driver whose chip answers or is silent, or whose bus fails as it is opened or used."""

    def __init__(self, state):
        self.state, self.is_open = state, False

    def __call__(self):
        if self.state == "no bus":
            raise ImportError("no smbus2")
        self.is_open = True
        return self

    def start(self):
        if self.state == "fails":
            raise OSError(5, "Input/output error")
        return self.state == "answers"

    def close(self):
        self.is_open = False


def candidates(monkeypatch, *states):
    both = [Candidate(state) for state in states]
    monkeypatch.setattr(panel, "Stmpe610", both[0])
    monkeypatch.setattr(panel, "Ft6206", both[1])
    return both


@pytest.mark.parametrize(
    ("states", "chosen"),
    [
        (("answers", "answers"), 0),
        (("silent", "answers"), 1),
        (("fails", "answers"), 1),
        (("silent", "silent"), 1),
        (("silent", "no bus"), 0),
    ],
)
def test_a_pitft_s_chip_is_the_first_that_answers_and_no_other_stays_open(
    monkeypatch, states, chosen
):
    both = candidates(monkeypatch, *states)
    opened = World(monkeypatch, []).open(TouchChip.AUTO)
    assert (opened.chip, opened.answers) == (both[chosen], states[chosen] == "answers")
    assert [each for each in both if each.is_open] == [opened.chip]


@pytest.mark.parametrize(
    ("last", "cause"), [("fails", "Input/output error"), ("no bus", "no smbus2")]
)
@pytest.mark.parametrize(("card", "cure"), [("", "spider-device install"), ("/boot", r"\[touch\]")])
def test_with_no_bus_the_error_has_the_cause_and_the_cure(monkeypatch, last, cause, card, cure):
    monkeypatch.setenv("SPIDER_CARD", card)
    both, world = candidates(monkeypatch, "fails", last), World(monkeypatch, [])
    with pytest.raises(HardwareError, match=rf"\({cause}\); .*{cure}"):
        world.open(TouchChip.AUTO)
    assert (world.closed, [each.is_open for each in both]) == (1, [False, False])


@pytest.mark.parametrize(
    ("kind", "advice"), [("xpt2046", "T_CS on GPIO7"), ("ft6206", "0x38"), ("stmpe610", "seated")]
)
def test_a_silent_chip_has_its_own_advice(kind, advice):
    message = describe_silence(TouchChip(kind))
    assert (kind in message, advice in message) == (True, True)
