"""The battery and the PiSugar, as the running game watches them."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from spider_device.app.app import App
from spider_device.boards.board import Board, Gauge
from spider_device.errors import log
from spider_device.system import battery, calendar
from spider_device.system.battery import Reading
from spider_device.system.pisugar import PiSugar
from spider_device.ui.events import Effects, ShowBattery, SwitchOff, insist
from spider_device.ui.views import Battery

LOW_PERCENT = 15
CRITICAL_PERCENT = 3
# A low battery is announced again only once it has been this far above low.
_RECOVERED_PERCENT = LOW_PERCENT + 5
_READINGS = 3
# Seconds between readings: as a rule, while there is doubt, and while no gauge answers.
_USUAL_SECONDS = 60
_URGENT_SECONDS = 5
_SEARCHING_SECONDS = 20
# The PiSugar remembers a long press, and each look costs two wake-ups.
_BUTTON_SECONDS = 2
# A PiSugar misses a transfer now and then.
_CLOCK_TRIES = 5


class BatteryWatch:
    """A timer that reads the gauge. It goes by three readings, so a bad one decides nothing."""

    def __init__(self, app: App, read: Callable[[], Reading | None]) -> None:
        self._app, self._read = app, read
        self._next = app.idle.now if app.board.battery != Gauge.NONE else None
        self._readings: deque[Reading | None] = deque(maxlen=_READINGS)
        self._warned = False
        self.latest: Reading | None = None

    def due(self) -> float | None:
        return self._next

    def do(self) -> Effects:
        """Read the gauge. Return the new sign for the header, a warning, or the switch-off."""
        latest = self._read()
        self._readings.append(latest)
        self.latest = latest or self.latest
        good = [reading for reading in self._readings if reading]
        self._next = self._app.idle.now + self._pause(latest, good)
        if sum(map(_is_critical, good)) == _READINGS:
            log("the battery is empty; switching off")
            return [SwitchOff("off.battery")]
        if latest:
            return self._show(latest, good)
        has_gone = self._app.session.battery and not good
        return [ShowBattery(None)] if has_gone else []

    def _pause(self, latest: Reading | None, good: list[Reading]) -> float:
        """Return the seconds until the next reading."""
        if len(self._readings) < _READINGS or (latest and _is_critical(latest)):
            return _URGENT_SECONDS
        return _USUAL_SECONDS if good else _SEARCHING_SECONDS

    def _show(self, latest: Reading, good: list[Reading]) -> Effects:
        """Return the sign for the header, and a notice when the battery has just become low."""
        percents = sorted(reading.percent for reading in good)
        median = percents[(len(percents) - 1) // 2]
        is_low = sum(map(_is_low, good)) > 1 and not latest.charging
        warning = insist("notice.battery_low") if is_low and not self._warned else []
        self._warned = is_low or (self._warned and median <= _RECOVERED_PERCENT)
        return [ShowBattery(Battery(median, is_low, latest.charging)), *warning]


def _is_low(reading: Reading) -> bool:
    return reading.percent <= LOW_PERCENT and not reading.charging


def _is_critical(reading: Reading) -> bool:
    return reading.percent <= CRITICAL_PERCENT and not reading.charging


def set_clock_chip(board: Board, now: datetime) -> None:
    """Give a PiSugar the player's time to keep, unless it gets the network's at switch-off."""
    if calendar.is_from_the_network():
        return
    readings = (battery.read(board.battery, board.battery_address) for _ in range(_CLOCK_TRIES))
    gauge = next(filter(None, readings), None)
    if not (gauge and gauge.pisugar):
        return
    for _ in range(_CLOCK_TRIES):
        with suppress(OSError):
            PiSugar(board.battery_address).set_clock(time.gmtime(now.timestamp()))
            return
    log("the PiSugar's clock could not be set")


class PowerButton:
    """A timer that switches off in good order at a long press on a PiSugar's button."""

    def __init__(self, app: App, gauge: BatteryWatch, pisugar: PiSugar) -> None:
        self._app, self._gauge, self._pisugar = app, gauge, pisugar
        self._next = app.idle.now
        # The PiSugar has been told to leave a long press to us, and not to cut the power.
        self._taken = False

    def due(self) -> float | None:
        found = self._gauge.latest and self._gauge.latest.pisugar
        return self._next if found and self._app.session.device.switches_off else None

    def do(self) -> Effects:
        self._next = self._app.idle.now + _BUTTON_SECONDS
        with suppress(OSError):
            if not self._taken:
                self._pisugar.take_button()
                self._taken = True
            elif self._pisugar.button_held():
                return [SwitchOff()]
        return []

    def close(self) -> None:
        """Let the button cut the power again, unless the Pi is halting: nobody will watch it."""
        if self._taken and not self._app.leaving:
            with suppress(OSError):
                self._pisugar.release_button()
