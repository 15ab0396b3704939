import pytest

from spider_device.buttons import Press
from spider_device.inputs.debounce import Debouncer

RIGHT, DEAL, BACK = 1, 2, 3


class Fingers:
    def __init__(self, **options):
        self.down, self.now, self.seen = set(), 0.0, []
        buttons = {RIGHT: "right", DEAL: "deal", BACK: "back"}
        self.debouncer = Debouncer(buttons, {"back"}, self.down.__contains__, **options)

    def set(self, key, down, bounces=0):
        for level in [down, not down] * bounces + [down]:
            (self.down.add if level else self.down.discard)(key)
            self.debouncer.edge(key, level, self.now)
            self.wait(0.002)
        return self

    def wait(self, seconds):
        """Wakes only at the deadlines, as the loop does."""
        end = self.now + seconds
        self.seen += self.debouncer.presses(self.now)
        while (due := self.debouncer.deadline()) is not None and due <= end:
            self.now = due
            self.seen += self.debouncer.presses(due)
        self.now = end
        return self

    def hold(self, key, seconds, bounces=0):
        return self.set(key, True, bounces).wait(seconds).set(key, False, bounces).wait(0.03)


@pytest.mark.parametrize("bounces", [0, 1, 5])
def test_one_press_acts_once_however_it_bounces(bounces):
    fingers = Fingers()
    for key in (RIGHT, RIGHT, BACK, DEAL):
        fingers.hold(key, 0.05, bounces)
    assert fingers.seen == [Press("right"), Press("right"), Press("back"), Press("deal")]
    assert fingers.debouncer.deadline() is None


def test_a_press_counts_at_its_first_edge():
    assert Fingers().set(DEAL, True).seen == [Press("deal")]


def test_only_directions_repeat():
    assert Fingers().hold(DEAL, 2).seen == [Press("deal")]
    assert Fingers().hold(RIGHT, 0.24).seen == [Press("right")]
    assert Fingers().hold(RIGHT, 0.5).seen == [Press("right"), *[Press("right", repeat=True)] * 3]
    assert len(Fingers(eink=True).hold(RIGHT, 1).seen) == 3


def test_a_long_press_acts_while_held_and_has_no_short_one():
    fingers = Fingers().set(BACK, True).wait(0.6)
    assert fingers.seen == [Press("back", long=True)]
    assert fingers.wait(3).set(BACK, False, 2).wait(1).seen == [Press("back", long=True)]


@pytest.mark.parametrize(("key", "name"), [(RIGHT, "right"), (BACK, "back")])
def test_a_missed_release_neither_repeats_nor_holds(key, name):
    fingers = Fingers().set(key, True)
    fingers.down.clear()
    assert fingers.wait(5).seen == [Press(name)]


def test_a_press_after_a_missed_release_counts():
    fingers = Fingers().set(DEAL, True)
    fingers.down.clear()
    assert len(fingers.wait(1).set(DEAL, True).seen) == 2


def test_a_release_whose_first_bounce_says_down_is_no_press():
    assert (
        len(Fingers().set(DEAL, True).wait(0.1).set(DEAL, True).set(DEAL, False).wait(1).seen) == 1
    )


def test_a_bounce_that_is_reported_late_is_no_press():
    fingers = Fingers().set(DEAL, True)
    fingers.debouncer.edge(DEAL, False, fingers.now)
    assert len(fingers.wait(0.03).set(DEAL, True).wait(1).seen) == 1


def test_rolling_from_one_button_to_the_next_keeps_the_order():
    fingers = Fingers().set(BACK, True).wait(0.05).hold(RIGHT, 0.05).wait(1).set(BACK, False)
    assert fingers.wait(1).seen == [Press("back"), Press("right")]


def test_edges_that_queued_up_are_judged_by_their_own_times():
    debouncer = Fingers().debouncer
    for when, down in [(0, True), (0.1, False), (0.2, True), (0.9, False)]:
        debouncer.edge(BACK, down, when)
    assert debouncer.presses(3) == [Press("back"), Press("back", long=True)]
