"""What the handheld does by itself, between presses."""

from collections import deque
from collections.abc import Callable
from statistics import median_low
from typing import Protocol

from spider_device.app.app import App
from spider_device.errors import log
from spider_device.system.battery import Reading
from spider_device.ui.views import Battery

LOW_PERCENT, CRITICAL_PERCENT = 15, 3
_READINGS = 3
_USUAL_SECONDS, _URGENT_SECONDS = 60, 5


class Chore(Protocol):
    def due(self) -> float | None:
        """On the app's clock. None for never."""

    def do(self) -> None: ...


class Watchdog:
    """Fed from the main loop, so that a hang there has the service restarted."""

    def __init__(self, app: App, seconds: float, notify: Callable[[str], None]) -> None:
        self._idle, self._every, self._notify = app.idle, seconds / 3, notify
        self._fed = app.idle.now

    def due(self) -> float | None:
        return self._fed + self._every if self._every else None

    def do(self) -> None:
        self._fed = self._idle.now
        self._notify("WATCHDOG=1")


class IdleOff:
    def __init__(self, app: App) -> None:
        self._app = app

    def due(self) -> float | None:
        app = self._app
        wanted = app.board.off_after and app.session.device.switches_off
        return app.idle.last_press + app.board.off_after if wanted else None

    def do(self) -> None:
        self._app.switch_off()


class BatteryWatch:
    """Goes by the last three readings, so that one bad one decides nothing."""

    def __init__(self, app: App, read: Callable[[], Reading | None]) -> None:
        self._app, self._read = app, read
        self._next = app.idle.now if app.board.battery != "none" else None
        self._readings: deque[Reading | None] = deque(maxlen=_READINGS)
        self._found = self._warned = False

    def due(self) -> float | None:
        return self._next

    def do(self) -> None:
        app, latest = self._app, self._read()
        self._readings.append(latest)
        good = [reading for reading in self._readings if reading]
        self._found |= bool(good)
        settled = len(self._readings) == _READINGS
        critical = [r for r in good if r.percent <= CRITICAL_PERCENT and not r.charging]
        pause = _USUAL_SECONDS if settled and latest not in critical else _URGENT_SECONDS
        # With no gauge there is nothing to wake up for.
        self._next = app.idle.now + pause if self._found or not settled else None
        if len(critical) == _READINGS:
            log("the battery is empty; switching off")
            app.switch_off("off.battery")
        elif latest:
            percent = median_low(reading.percent for reading in good)
            lows = sum(r.percent <= LOW_PERCENT and not r.charging for r in good)
            low = lows > 1 and not latest.charging
            app.session.battery = Battery(percent, low, latest.charging)
            if low and not self._warned:
                app.announce("notice.battery_low")
            self._warned = low or (self._warned and percent <= LOW_PERCENT + 5)
        elif not good:
            app.session.battery = None
