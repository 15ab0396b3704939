"""When the loop wakes, and what then reaches the display."""

from types import SimpleNamespace
from unittest import mock

import pytest

from spider_device.app import animation, loop, timers
from spider_device.app.app import App
from spider_device.app.drawing import Motion
from spider_device.app.opening import Wish
from spider_device.app.pointer import Carry, DragFrom, InSight, Meant, PutBack, TapAt
from spider_device.boards.config import load_board, parse_config
from spider_device.buttons import Press
from spider_device.displays.display import Moment
from spider_device.displays.virtual import VirtualDisplay
from spider_device.engine import Move
from spider_device.errors import HardwareError
from spider_device.player.changes import Restart
from spider_device.sound.sounds import Sound
from spider_device.storage.trouble import Obstacle
from spider_device.ui.events import Drag, Open, Scroll, ShowBattery, SwitchOff, Tap, Touched, say
from spider_device.ui.screens.table import TableScreen
from spider_device.ui.session import Means
from spider_device.ui.views import Battery, Spot
from tests.rigs.helpers import Handheld, game

FIVE = Spot(0, 0)


def cards():
    return game("5S", "6S", *["KH"] * 8, stock="2C " * 10)


class Watched(Handheld):
    def __init__(self, board="gamepi20", power="", **more):
        self.heard, self._moments = [], []
        config = parse_config(f"[power]\n{power}".encode(), "c.toml")
        super().__init__(board, cards(), config=config, play_sounds=self._hear, **more)
        self.display._watcher = lambda _frame, moment: self._moments.append(moment)

    def _hear(self, sounds, _loud):
        self.heard += sounds

    def after(self, *deeds, at=None):
        """Gives the moment of each frame that one round of the loop sends."""
        self._moments.clear()
        self.app.advance(self.app.idle.now if at is None else at)
        for deed in deeds:
            self.app.handle(deed)
        self.app.present()
        return list(self._moments)


def test_the_light_dims_and_goes_out_each_at_its_time_and_then_nothing_is_due():
    handheld = Watched(power="dim_after = 20\nsleep_after = 50", options={"brightness": 60})
    levels = []
    handheld.display.light = levels.append
    handheld.after(Press("right"), at=5)
    for due in (25, 55):
        assert handheld.after(at=due - 0.01) == []
        assert handheld.app.deadline() == due
        assert handheld.after(at=due) == []
    assert (levels, handheld.app.deadline()) == ([0.15, 0], None)
    # The panel may have lost its picture, so the same one is sent again.
    assert (len(handheld.after(Press("right"), at=99)), levels[-1]) == (1, 0.6)


def test_a_key_that_woke_the_panel_does_nothing_while_held_and_keeps_no_light_on():
    handheld = Watched(power="dim_after = 0\nsleep_after = 50")
    handheld.after(Press("right"), Press("right", repeat=True), at=60)
    assert handheld.state["cursor"] == 0
    handheld.after(Press("right"), at=61)
    handheld.after(Press("right", repeat=True), at=70)
    assert (handheld.state["cursor"], handheld.app.deadline()) == (2, 111)


def test_the_clock_wakes_the_loop_at_each_whole_second_until_it_stops():
    handheld = Watched(power="dim_after = 0\nsleep_after = 0")
    assert handheld.app.deadline() is None
    handheld.after(Press("down"), at=10)
    handheld.after(at=12.25)
    assert (handheld.game.seconds, handheld.app.deadline()) == (2.25, 13)
    for now in (500, 600):
        handheld.after(at=now)
        assert (handheld.game.seconds, handheld.app.deadline()) == (120, None)


def test_the_clock_stands_still_while_the_window_is_hidden():
    handheld = Watched()
    handheld.after(Press("down"))
    handheld.after(InSight(is_seen=False), at=2)
    handheld.after(InSight(is_seen=True), at=9)
    handheld.after(at=10)
    assert handheld.game.seconds == 3


def test_e_ink_flashes_for_new_cards_or_another_screen_and_never_in_mid_move():
    handheld = Watched("epaper-2.7")
    assert handheld.after(Press("select")) == [Moment.MID_MOVE]
    assert handheld.after(Press("select")) == [Moment.SETTLED]
    assert handheld.after(Press("back", long=True)) == [Moment.FRESH]
    assert handheld.after(Press("right")) == [Moment.SETTLED]
    assert handheld.after(Press("back")) == [Moment.FRESH]
    for effects in (handheld.session.controls.play("deal"), [Restart()]):
        handheld.app.carry_out(effects)
        assert handheld.after() == [Moment.FRESH]


def test_e_ink_is_not_drawn_for_the_clock_or_the_battery_but_is_for_a_notice():
    handheld = Watched("epaper-2.7")
    handheld.after(Press("select"), Press("select"))
    handheld.app.carry_out([ShowBattery(Battery(50, False, False))])
    assert (handheld.after(at=100), handheld.app.deadline()) == ([], None)
    handheld.app.carry_out(say("notice.stock_empty"))
    assert (len(handheld.after()), handheld.app.deadline()) == (1, None)


def test_a_panel_that_has_failed_is_tried_every_second_until_it_sleeps():
    handheld = Watched(power="dim_after = 0\nsleep_after = 50")
    handheld.display.stale = True
    assert (len(handheld.after(at=7)), handheld.app.deadline()) == (1, 8)
    assert (handheld.after(at=50), handheld.app.deadline()) == ([], None)


def test_a_notice_goes_just_when_its_time_is_up():
    handheld = Watched()
    handheld.after(at=3)
    handheld.app.carry_out(say("notice.stock_empty"))
    assert (len(handheld.after(at=6.9)), handheld.app.deadline()) == (1, 7)
    assert (len(handheld.after(at=7)), handheld.session.notice) == (1, "")


def test_each_frame_of_a_move_comes_when_it_is_due_and_no_sooner():
    handheld = Watched(motion=Motion.TIMED)
    assert handheld.after(Press("down"), at=5) == [Moment.MOVING]
    steps = []
    while (due := handheld.app.drawing.due) is not None:
        steps.append(round(due - handheld.app.idle.now, 6))
        assert (handheld.app.deadline(), handheld.after(at=due - 0.001)) == (due, [])
        last = handheld.after(at=due)
    assert (len(set(steps)), 0.01 < steps[0] < 0.05, 2 < len(steps) < 12) == (1, True, True)
    assert (last, handheld.display.frame) == ([Moment.SETTLED], handheld.app.frame())


def test_the_big_table_uses_idle_moments_to_prepare_and_then_lets_the_loop_sleep():
    handheld, rounds = Watched("desktop 480x320", motion=Motion.TIMED), 0
    while handheld.app.deadline() == 0:
        assert (handheld.after(), rounds < 500) == ([], True)
        rounds += 1
    assert rounds > 1
    assert not Watched("desktop 480x320").app.drawing.has_work_ahead
    assert not Watched(motion=Motion.TIMED).app.drawing.has_work_ahead


def test_carried_cards_sound_once_are_drawn_only_when_they_move_and_go_back():
    handheld = Watched()
    still = handheld.display.frame.copy()
    assert handheld.after(Carry(FIVE, (9, 30))) == [Moment.MOVING]
    assert handheld.after(Carry(FIVE, (9, 30))) == []
    assert handheld.after(Carry(FIVE, (9, 60))) == [Moment.MOVING]
    assert (handheld.heard, handheld.display.frame != still) == ([Sound.LIFT], True)
    assert (len(handheld.after(PutBack())), handheld.display.frame) == (1, still)


@pytest.mark.parametrize(("finger", "frames"), [(None, 1), ((20, 60), 0)])
def test_e_ink_follows_a_mouse_but_no_finger(finger, frames):
    handheld = Watched("epaper-2.7")
    assert len(handheld.after(Carry(FIVE, (9, 30), finger))) == frames
    assert len(handheld.after(PutBack())) == frames


def test_no_cards_are_carried_in_a_menu_or_in_the_dark_or_after_the_table_has_changed():
    handheld = Watched()
    handheld.after(Press("menu"), Carry(FIVE, (9, 30)))
    handheld.after(Press("menu"))
    handheld.after(Carry(FIVE, (9, 30)), at=5000)
    assert (handheld.app.drawing.is_carrying, handheld.heard) == (False, [])
    handheld.after(Press("left"), Carry(FIVE, (9, 30)))
    handheld.play("deal")
    assert (handheld.app.drawing.is_carrying, handheld.display.frame) == (
        False,
        handheld.app.frame(),
    )


@pytest.mark.parametrize(("finger", "glides"), [(None, True), ((20, 60), False)])
def test_only_a_mouses_refused_cards_glide_home(finger, glides):
    handheld = Watched(motion=Motion.TIMED)
    handheld.after(Carry(FIVE, (90, 30), finger))
    moments = handheld.after(Meant(Drag(FIVE, Spot(3)), (90, 30)))
    assert (moments == [Moment.MOVING], handheld.game.moves) == (glides, [])


@pytest.mark.parametrize(
    ("drop", "flies"),
    [
        (Drag(FIVE, Spot(1)), True),
        (Meant(Drag(FIVE, Spot(1)), (32, 100)), False),
        (DragFrom(15, 28, 47, 100), False),
    ],
)
def test_cards_that_a_drag_has_brought_do_not_fly_there_again(drop, flies):
    handheld = Watched(motion=Motion.TIMED)
    assert handheld.after(drop) == [Moment.MOVING if flies else Moment.SETTLED]
    assert handheld.game.moves == [Move(0, 1, 1)]


@pytest.mark.parametrize(("board", "pixels"), [("gamepi20", 10_000), ("ili9488", 20_000 / 3)])
def test_a_frame_of_a_motion_may_hold_the_bus_for_twenty_milliseconds(board, pixels):
    config = parse_config(b"spi.speed = '8 MHz'", "c.toml")
    with mock.patch.object(animation, "Film", wraps=animation.Film) as film:
        Handheld(board, config=config, motion=Motion.TIMED).play("deal")
    assert film.call_args.kwargs["most_pixels"] == pytest.approx(pixels)


def test_a_lift_of_the_finger_does_not_end_the_motion_of_its_move():
    handheld = Watched(motion=Motion.TIMED)
    handheld.after(Press("down"), PutBack())
    assert handheld.app.drawing.due


@pytest.mark.parametrize(
    ("board", "deed", "means"),
    [
        ("pitft-2.8", TapAt(150, 150), Means.FINGER),
        ("pitft-2.8", Scroll(1), Means.POINTER),
        ("gamepi20", DragFrom(150, 150, 160, 160), Means.POINTER),
    ],
)
def test_the_screens_are_told_what_the_player_last_used(board, deed, means):
    handheld = Watched(board)
    handheld.after(deed)
    assert handheld.session.means is means
    handheld.after(Press("left"))
    assert handheld.session.means is Means.BUTTONS


def broken(*_):
    raise ZeroDivisionError("on purpose")


@pytest.mark.parametrize("where", ["handle", "view", "search"])
def test_a_fault_is_logged_and_shown_and_leaves_the_table_at_rest(where, monkeypatch, capsys):
    handheld = Watched()
    handheld.after(Press("right"), Press("left"), Press("select"))
    with monkeypatch.context() as patch:
        owner = handheld.app.searches if where == "search" else TableScreen
        patch.setattr(owner, "next_event" if where == "search" else where, broken)
        handheld.after(Press("right"))
    state = handheld.state
    assert (state["screen"], state["lifted"], state["cursor"]) == ("error", None, 0)
    assert (handheld.display.frame, state["notice"]) == (handheld.app.frame(), "")
    assert "on purpose" in capsys.readouterr().err
    # This press was made before the message could be seen.
    handheld.after(Press("back", at=0.0))
    assert handheld.state["screen"] == "error"


def test_a_panel_that_never_worked_ends_the_program():
    def fail(*_):
        raise HardwareError("no panel")

    handheld = Watched()
    handheld.display.show = fail
    with pytest.raises(HardwareError):
        handheld.after(Press("right"))
    assert handheld.state["screen"] == "table"


def test_switching_off_puts_lifted_cards_back_and_closes_the_menus():
    handheld = Watched()
    handheld.after(Press("select"))
    handheld.app.carry_out([SwitchOff("off.battery")])
    assert (handheld.state["lifted"], len(handheld.session.screens)) == (None, 2)
    assert handheld.session.text("off.battery") in repr(handheld.view)


class Source:
    """Gives these batches, each at the time that it is asked to wait until."""

    def __init__(self, *batches):
        self._batches, self.waits = [*batches, None], []

    def now(self):
        return self.waits[-1] or 0

    def wait(self, until):
        self.waits.append(until)
        return self._batches.pop(0)


def test_the_loop_waits_for_the_earliest_timer_and_runs_only_that():
    handheld, notes = Watched(power="dim_after = 0\nsleep_after = 25"), []
    never = timers.Watchdog(handheld.app, 0, notes.append)
    watchdog = timers.Watchdog(handheld.app, 30, notes.append)
    at_sleep = timers.AtSleep(handheld.app, lambda: notes.append("asleep"))
    # The press wakes the panel, and the loop comes round at once to see that it is lit.
    source = Source([], [], [], [], [Press("left")], [], [], [], [])
    loop.play(handheld.app, source, lambda: False, [never, watchdog, at_sleep])
    assert source.waits == [10, 20, 25, 30, 40, 40, 50, 60, 65, 70]
    assert notes == (["WATCHDOG=1"] * 2 + ["asleep"]) + (["WATCHDOG=1"] * 4 + ["asleep"])


def test_what_is_done_at_sleep_is_done_on_a_panel_that_never_sleeps_too():
    usual, never = (Watched(power=power).app for power in ("", "sleep_after = 0"))
    assert timers.AtSleep(never, list).due() == usual.board.sleep_after


def test_the_rest_of_a_batch_is_dropped_once_the_game_is_leaving():
    closed = []
    searcher = SimpleNamespace(start=id, stop=list, close=lambda: closed.append(True))
    handheld = Watched(searcher=searcher)
    handheld.app.handle = lambda deed: handheld.app.carry_out([deed])
    source = Source([SwitchOff(), Sound.WIN], [Sound.RUN])
    loop.play(handheld.app, source, lambda: handheld.app.leaving)
    assert (handheld.heard, len(source.waits), closed) == ([], 1, [True])


def test_a_warning_is_in_the_first_frame_comes_in_play_and_goes_when_saving_works_again():
    store = mock.Mock(player=None, damage=None, obstacle=Obstacle.FULL, found_late=lambda: None)
    app = App(load_board("gamepi20"), VirtualDisplay(), store, Wish(cards()))
    app.show_first_frame()
    assert (app.session.notice, app.display.frame) == (
        app.session.text("storage.full_short"),
        app.frame(),
    )
    assert not store.save.called
    for obstacle, warning in ((None, ""), (Obstacle.GONE, "storage.gone")):
        store.obstacle = obstacle
        app.present()
        assert (app.session.warning, app.display.frame) == (warning, app.frame())


def test_a_stored_game_is_opened_for_the_screen_that_asks():
    handheld, numbers = Handheld(), []
    handheld.keys("deal")
    handheld.deal_number(7)

    def then(played):
        numbers.append(played.game.number)
        return say("notice.no_cards")

    handheld.app.carry_out([Open(handheld.player.last_ended, then)])
    assert (numbers, handheld.session.notice) == ([1], handheld.session.text("notice.no_cards"))


def test_a_click_on_nothing_is_a_touch_only_for_the_test_pattern():
    handheld = Handheld("pitft-2.8")
    assert repr(handheld.app.meaning(TapAt(150, 8))) == repr(Tap(None))
    handheld.menu("more", "test")
    assert handheld.app.meaning(TapAt(150, 8)) == Touched((150, 8), (150, 8))
    assert not isinstance(handheld.app.meaning(DragFrom(150, 8, 160, 9)), Touched)
