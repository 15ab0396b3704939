"""The player's date and time. The game's own clock is in idle.py."""

from collections.abc import Callable
from datetime import datetime, timedelta

# Seconds. A difference this small comes of the time that it takes to set a clock.
_CLOSE_ENOUGH = 60


class WallClock:
    """The date and time: the device's, corrected by the player, or else just the player's."""

    def __init__(
        self,
        read_device: Callable[[], datetime | None],
        set_device: Callable[[datetime], None] | None,
        uptime: Callable[[], float],
    ) -> None:
        """Go by the device's clock. `set_device` sets its chip, and `uptime` is monotonic."""
        self._read_device = read_device
        self._set_device = set_device
        self._uptime = uptime
        # The date and time at uptime 0, by what the player has said.
        self._origin: datetime | None = None

    def now(self, correction: int) -> datetime | None:
        """Return the date and time, or None if unknown. `correction` is in seconds."""
        if device := self._read_device():
            return device + timedelta(seconds=correction)
        if self._origin:
            return self._origin + timedelta(seconds=self._uptime())
        return None

    def set(self, now: datetime) -> int:
        """Go by this time from now on. Return the correction that the device's own time needs."""
        self._origin = now - timedelta(seconds=self._uptime())
        if self._set_device:
            self._set_device(now)
        device = self._read_device()
        difference = round((now - device).total_seconds()) if device else 0
        return difference if abs(difference) >= _CLOSE_ENOUGH else 0
