"""The date and time: what is believed, and how the player sets them."""

import time
from contextlib import closing
from datetime import date, datetime, timedelta
from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock, call

import pytest

from spider_device.app import power
from spider_device.app.wall_clock import WallClock
from spider_device.player.days import Days
from spider_device.storage.store import Store
from spider_device.system import calendar
from spider_device.system.battery import Reading
from tests.rigs.helpers import Handheld, any_board
from tests.rigs.standins.i2c_models import PiSugar3, attach

SYSTEM, CHIP = datetime(2027, 1, 31, 12), datetime(2027, 3, 4, 23, 59)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """The files that tell a Pi's time. At first it has no network and no clock chip."""
    monkeypatch.setattr(calendar, "time", SimpleNamespace(time=SYSTEM.timestamp))
    monkeypatch.setattr(calendar, "_SYNCHRONISED", tmp_path / "synchronized")
    monkeypatch.setattr(calendar, "_CLOCK_CHIPS", tmp_path)
    return tmp_path


def fit_chip(pi, name, reading):
    (pi / name).mkdir(exist_ok=True)
    (pi / name / "since_epoch").write_text(f"{reading}\n")


def without_a_clock(board="gamepi20"):
    handheld = Handheld(board)
    handheld.set_date(None)
    return handheld


def test_a_pi_believes_the_network_then_a_chip_that_has_been_set_and_nothing_else(pi):
    assert (calendar.now(wants_proof=True), calendar.now(wants_proof=False)) == (None, SYSTEM)
    fit_chip(pi, "rtc1", 40)
    fit_chip(pi, "rtc2", "garbled")
    assert calendar.now(wants_proof=True) is None
    fit_chip(pi, "rtc0", int(CHIP.timestamp()))
    assert calendar.now(wants_proof=True) == CHIP
    (pi / "synchronized").touch()
    assert calendar.now(wants_proof=True) == SYSTEM


@pytest.mark.parametrize("board", ["gamepi20", "epaper-2.7"])
def test_with_no_clock_the_date_and_time_are_asked_for_and_the_day_turns_at_midnight(board):
    handheld = without_a_clock(board)
    handheld.give(days=Days().with_wins(1, date(2027, 1, 29)))
    assert handheld.menu("new", "today")["screen"] == "calendar"
    state = handheld.keys("right select")
    assert (state["number"], state["screen"]) == (20270131, "clock")
    assert handheld.choose(*["hour"] * 11, "minute", "set")["screen"] == "table"
    handheld.keys(f"wait:{55 * 60 - 1}")
    assert handheld.session.today == date(2027, 1, 31)
    handheld.keys("wait:1 left")
    assert handheld.menu("new", "today")["number"] == 20270201


def test_a_wrong_date_is_corrected_and_a_short_month_holds_the_day():
    handheld = without_a_clock()
    handheld.give(days=Days().with_wins(1, date(2031, 1, 30)))
    handheld.menu("options", "clock", "month")
    handheld.keys("down left left left")
    assert handheld.session.today is None
    handheld.choose("set")
    assert handheld.session.device.now() == datetime(2028, 2, 28, 12)


def test_leaving_the_screen_sets_nothing():
    handheld = Handheld()
    handheld.set_date(date(2027, 1, 31))
    handheld.menu("options", "clock", "day")
    handheld.keys("back")
    assert handheld.session.today == date(2027, 1, 31)


def test_a_clock_that_cannot_be_set_keeps_its_correction(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        handheld.set_date(date(2027, 1, 30))
        handheld.menu("options", "clock", "day", "hour", "set")
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        handheld.set_date(date(2027, 2, 10))
        assert handheld.session.device.now() == datetime(2027, 2, 11, 13)


@pytest.mark.parametrize("network", [False, True])
def test_a_pisugar_is_given_the_time_unless_the_network_has_one(pi, monkeypatch, network):
    attach(monkeypatch, {0x57: (chip := PiSugar3())})
    if network:
        (pi / "synchronized").touch()

    def read_as_the_kernel_does():
        if 0x31 in chip.registers:
            text = bytes(chip.registers[at] for at in (0x31, 0x32, 0x33, 0x35, 0x36, 0x37)).hex()
            utc = datetime.strptime(text + "Z", "%y%m%d%H%M%S%z")
            fit_chip(pi, "rtc0", int(utc.timestamp()))
        return calendar.now(wants_proof=True)

    set_clock = partial(power.set_clock_chip, any_board("gamepi20"))
    handheld = Handheld(read_clock=read_as_the_kernel_does, set_clock=set_clock)
    handheld.menu("options", "clock", "hour", "set")
    if network:
        assert (0x31 in chip.registers, handheld.player.clock_correction) == (False, 3600)
    else:
        assert handheld.player.clock_correction == 0
        assert read_as_the_kernel_does() == datetime(2026, 12, 1, 13)


@pytest.mark.parametrize(("ahead", "correction"), [(59, 0), (-59, 0), (60, 60), (-3600, -3600)])
def test_a_difference_of_under_a_minute_is_no_correction(ahead, correction):
    noon = datetime(2026, 12, 1, 12)
    clock = WallClock(lambda: noon, None, uptime=lambda: 100)
    assert clock.set(noon + timedelta(seconds=ahead)) == correction
    assert clock.now(correction) == noon + timedelta(seconds=correction)


def test_with_no_clock_the_time_that_was_said_runs_on():
    noon, uptimes = datetime(2026, 12, 1, 12), iter([100, 130])
    clock = WallClock(lambda: None, None, uptime=lambda: next(uptimes))
    assert (clock.now(5), clock.set(noon), clock.now(5)) == (None, 0, noon + timedelta(seconds=30))


@pytest.mark.parametrize(
    ("readings", "misses", "is_set"),
    [
        ([None] * 4 + [Reading(50, False, pisugar=True)], 4, True),
        ([Reading(50, False, pisugar=True)], 5, False),
        ([Reading(50, False)], 0, False),
        ([None] * 5, 0, False),
    ],
)
def test_only_a_pisugar_is_set_and_a_missed_transfer_is_tried_again(
    pi, monkeypatch, capsys, readings, misses, is_set
):
    board, now = any_board("gamepi20")._replace(battery_address=0x58), datetime(2026, 12, 1, 12)
    read, chip = Mock(side_effect=readings), Mock()
    chip.return_value.set_clock.side_effect = [OSError] * misses + [None]
    monkeypatch.setattr(power.battery, "read", read)
    monkeypatch.setattr(power, "PiSugar", chip)
    power.set_clock_chip(board, now)
    read.assert_called_with("auto", 0x58)
    assert chip.mock_calls == [call(0x58), call().set_clock(time.gmtime(now.timestamp()))] * (
        misses + is_set
    )
    assert ("could not be set" in capsys.readouterr().err) == (misses == 5)
