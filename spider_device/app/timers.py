"""What the handheld does by itself, between presses."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Protocol

from spider_device.app.app import App
from spider_device.errors import log
from spider_device.system import calendar
from spider_device.system.battery import Reading
from spider_device.system.pisugar import PiSugar
from spider_device.ui.events import Effects, ShowBattery, SwitchOff, say
from spider_device.ui.views import Battery

LOW_PERCENT, CRITICAL_PERCENT = 15, 3
_READINGS = 3
_USUAL_SECONDS, _URGENT_SECONDS, _SEARCHING_SECONDS = 60, 5, 20
_OFF_AFTER_ON_BATTERY = 30 * 60
# The PiSugar remembers a long press, and each look costs two wake-ups.
_BUTTON_SECONDS = 2
# It misses a transfer now and then.
_CLOCK_TRIES = 5


class Timer(Protocol):
    def due(self) -> float | None:
        """On the app's clock. None for never."""

    def do(self) -> Effects: ...


class Watchdog:
    """Fed from the main loop, so that a hang there has the service restarted."""

    def __init__(self, app: App, seconds: float, notify: Callable[[str], None]) -> None:
        self._idle, self._every, self._notify = app.idle, seconds / 3, notify
        self._fed = app.idle.now

    def due(self) -> float | None:
        return self._fed + self._every if self._every else None

    def do(self) -> Effects:
        self._fed = self._idle.now
        self._notify("WATCHDOG=1")
        return []


class IdleOff:
    def __init__(self, app: App) -> None:
        self._app = app

    def due(self) -> float | None:
        app = self._app
        after = app.board.off_after
        if after is None:
            after = _OFF_AFTER_ON_BATTERY if app.session.battery else 0
        return app.idle.last_press + after if after and app.session.device.switches_off else None

    def do(self) -> Effects:
        return [SwitchOff()]


class BatteryWatch:
    """Goes by the last three readings, so that one bad one decides nothing."""

    def __init__(self, app: App, read: Callable[[], Reading | None]) -> None:
        self._app, self._read = app, read
        self._next = app.idle.now if app.board.battery != "none" else None
        self._readings: deque[Reading | None] = deque(maxlen=_READINGS)
        self._warned = False
        self.latest: Reading | None = None

    def due(self) -> float | None:
        return self._next

    def do(self) -> Effects:
        app, latest = self._app, self._read()
        self._readings.append(latest)
        good = [reading for reading in self._readings if reading]
        self.latest = latest or self.latest
        settled = len(self._readings) == _READINGS
        critical = [r for r in good if r.percent <= CRITICAL_PERCENT and not r.charging]
        pause = _USUAL_SECONDS if good else _SEARCHING_SECONDS
        self._next = app.idle.now + (
            pause if settled and latest not in critical else _URGENT_SECONDS
        )
        if len(critical) == _READINGS:
            log("the battery is empty; switching off")
            return [SwitchOff("off.battery")]
        if not latest:
            return [ShowBattery(None)] if app.session.battery and not good else []
        percent = sorted(reading.percent for reading in good)[(len(good) - 1) // 2]
        lows = sum(r.percent <= LOW_PERCENT and not r.charging for r in good)
        shown = Battery(percent, lows > 1 and not latest.charging, latest.charging)
        warning = say("notice.battery_low") if shown.low and not self._warned else []
        self._warned = shown.low or (self._warned and percent <= LOW_PERCENT + 5)
        return [ShowBattery(shown), *warning]


def set_clock_chip(gauge: BatteryWatch, pisugar: PiSugar, now: datetime) -> None:
    """Give a PiSugar the player's time to keep, unless it gets the network's at switch-off."""
    if not (gauge.latest and gauge.latest.pisugar) or calendar.is_from_the_network():
        return
    for _ in range(_CLOCK_TRIES):
        with suppress(OSError):
            pisugar.set_clock(time.gmtime(now.timestamp()))
            return
    log("the PiSugar's clock could not be set")


class PowerButton:
    """Once a PiSugar has answered, a long press on its button switches off in good order."""

    def __init__(self, app: App, gauge: BatteryWatch, pisugar: PiSugar) -> None:
        self._app, self._gauge, self._pisugar = app, gauge, pisugar
        self._next, self._taken = app.idle.now, False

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
        """With nobody watching, the button must cut the power again. But not in mid-halt."""
        if self._taken and not self._app.leaving:
            with suppress(OSError):
                self._pisugar.release_button()
