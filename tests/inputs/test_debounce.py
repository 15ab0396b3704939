import pytest

from spider_device.buttons import Press
from spider_device.inputs.debounce import Debouncer

RIGHT, DEAL, BACK, DOWN, CLICK = 1, 2, 3, 4, 5


class Fingers:
    def __init__(self, **options):
        self.down, self.now, self.seen, self.times = set(), 0.0, [], []
        self.stamps = []
        buttons = {RIGHT: "right", DEAL: "deal", BACK: "back", DOWN: "down", CLICK: "select"}
        self.debouncer = Debouncer(buttons, {"back", "select"}, self.down.__contains__, **options)

    def set(self, key, down, bounces=0):
        for level in [down, not down] * bounces + [down]:
            (self.down.add if level else self.down.discard)(key)
            self.debouncer.edge(key, level, self.now)
            self.wait(0.002)
        return self

    def wait(self, seconds):
        """Wakes only at the deadlines, as the loop does."""
        end = self.now + seconds
        self.look()
        while (due := self.debouncer.deadline()) is not None and due <= end:
            self.now = due
            self.look()
        self.now = end
        return self

    def look(self):
        for press in self.debouncer.presses(self.now):
            self.seen.append(press._replace(at=None))
            self.times.append(self.now)
            self.stamps.append(press.at)

    def hold(self, key, seconds, bounces=0):
        return self.set(key, True, bounces).wait(seconds).set(key, False, bounces).wait(0.05)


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
@pytest.mark.parametrize("after", [0, 0.1])
def test_a_missed_release_neither_repeats_nor_holds(key, name, after):
    fingers = Fingers().set(key, True).wait(after)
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
    assert debouncer.presses(3) == [Press("back", at=0), Press("back", long=True, at=0.2)]


@pytest.mark.parametrize("lead", [0.008, 0.02, 0.028])
@pytest.mark.parametrize("rocks_back", [False, True])
def test_a_stick_that_rocks_on_its_way_in_only_clicks(lead, rocks_back):
    fingers = Fingers(stick_click=CLICK).set(DOWN, True)
    if rocks_back:
        fingers.set(DOWN, False)
    fingers.wait(lead).set(CLICK, True, 2).wait(0.05).set(RIGHT, True).wait(0.3)
    for key in (CLICK, DOWN, RIGHT):
        fingers.set(key, False)
    assert fingers.wait(1).seen == [Press("select")]


def test_a_push_that_brushes_the_next_direction_goes_one_way():
    fingers = Fingers(stick_click=CLICK).set(RIGHT, True).wait(0.01).set(DOWN, True).wait(0.1)
    assert fingers.seen == [Press("right")]


@pytest.mark.parametrize("gap", [0.013, 0.025, 0.04])
@pytest.mark.parametrize("key", [CLICK, BACK, DEAL, RIGHT])
def test_a_contact_that_opens_again_in_mid_press_counts_once(key, gap):
    fingers = Fingers(stick_click=CLICK).set(key, True).wait(0.03).set(key, False).wait(gap)
    assert len(fingers.hold(key, 0.06).seen) == 1
    assert len(fingers.hold(key, 0.06).seen) == 2


def test_a_hold_outlasts_its_chatter():
    fingers = Fingers().set(BACK, True).wait(0.1).set(BACK, False).wait(0.03)
    assert fingers.hold(BACK, 0.5).seen == [Press("back", long=True)]


def test_a_stick_that_rocks_while_its_click_is_open_for_a_moment_only_clicks():
    fingers = Fingers(stick_click=CLICK).set(CLICK, True).wait(0.03).set(CLICK, False)
    fingers.set(DOWN, True).wait(0.01).set(CLICK, True).wait(0.05).set(DOWN, False)
    assert fingers.set(CLICK, False).wait(0.005).hold(RIGHT, 0.01).wait(1).seen == [Press("select")]


def test_only_a_stick_waits_and_never_for_more_than_40_ms():
    assert Fingers().hold(RIGHT, 0.1).times == [0]
    assert Fingers(stick_click=CLICK).hold(DEAL, 0.1).times == [0]
    assert Fingers(stick_click=CLICK).hold(RIGHT, 0.1).times[0] <= 0.04
    assert Fingers(stick_click=CLICK).hold(CLICK, 0.098).times[0] <= 0.14


def test_a_direction_that_is_never_let_go_stops_repeating():
    fingers = Fingers().set(RIGHT, True).wait(60)
    assert (fingers.times[-1] < 21, fingers.debouncer.deadline()) == (True, None)


def test_clean_edges_wait_for_nothing():
    debouncer = Fingers(bounces=False).debouncer
    for when in (5, 5.001):
        debouncer.edge(BACK, True, when)
        debouncer.edge(BACK, False, when)
        assert (debouncer.presses(when), debouncer.deadline()) == ([Press("back", at=when)], None)


@pytest.mark.parametrize(
    ("eink", "times"), [(False, [0, 0.25, 0.36, 0.47, 0.58]), (True, [0, 0.45])]
)
def test_repeats_keep_their_pace_and_have_their_own_times(eink, times):
    fingers = Fingers(eink=eink).hold(RIGHT, 0.6)
    assert fingers.times == fingers.stamps == pytest.approx(times)


@pytest.mark.parametrize(("seconds", "long"), [(0.499, False), (0.5, True)])
def test_a_press_is_long_from_half_a_second_whether_or_not_the_loop_was_looking(seconds, long):
    assert Fingers().hold(BACK, seconds - 0.002).seen == [Press("back", long=long)]
    debouncer = Fingers().debouncer
    debouncer.edge(BACK, True, 0)
    debouncer.edge(BACK, False, seconds)
    assert debouncer.presses(9) == [Press("back", long=long, at=0)]


def test_another_button_ends_a_repeat():
    fingers = Fingers().set(RIGHT, True).wait(0.1).hold(DEAL, 1)
    assert fingers.seen == [Press("right"), Press("deal")]


def test_a_button_that_follows_the_stick_at_once_comes_after_it():
    fingers = Fingers(stick_click=CLICK).set(RIGHT, True).hold(DEAL, 1)
    assert fingers.seen == [Press("right"), Press("deal")]


def test_a_stick_whose_click_is_no_button_does_not_wait():
    assert Fingers(stick_click=99).hold(RIGHT, 0.1).times == [0]


def test_a_release_with_no_press_is_nothing():
    assert Fingers().set(DEAL, False).wait(1).seen == []


def test_a_switch_is_not_read_until_it_has_stopped_bouncing_and_then_only_once():
    read_at, now = [], 0
    debouncer = Debouncer({DEAL: "deal"}, (), lambda _: read_at.append(now) or True)
    debouncer.edge(DEAL, True, 0)
    debouncer.edge(DEAL, True, 0.01)
    for now in (0.02, 0.025, 0.03, 1):
        debouncer.presses(now)
    assert (read_at, debouncer.deadline()) == ([0.025], None)


@pytest.mark.parametrize("levels", [[None, None], [True, None]])
def test_nothing_is_judged_while_edges_are_still_on_their_way(levels):
    answers = iter([*levels, False])
    debouncer = Debouncer({BACK: "back"}, {"back"}, lambda _: next(answers))
    debouncer.edge(BACK, True, 0)
    assert debouncer.presses(0.1) == debouncer.presses(2) == []
    debouncer.edge(BACK, False, 0.7)
    assert debouncer.presses(2) == [Press("back", long=True, at=0)]
