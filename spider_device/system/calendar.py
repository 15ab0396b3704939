"""Today's date, if it can be believed. A Pi has no clock battery."""

import time
from contextlib import suppress
from datetime import date
from pathlib import Path

_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
_HARDWARE_CLOCKS = Path("/sys/class/rtc")
_FIRST_YEAR = 2026


def today(*, wants_proof: bool) -> date | None:
    """Proof is the network's time, or a hardware clock that agrees."""
    now = date.fromtimestamp(time.time())
    if now.year < _FIRST_YEAR or (wants_proof and not _proven()):
        return None
    return now


def is_from_the_network() -> bool:
    return _SYNCHRONISED.exists()


def _proven() -> bool:
    # A Pi 5 has a clock of its own, which makes a PiSugar's the second.
    for clock in _HARDWARE_CLOCKS.glob("rtc*/since_epoch"):
        with suppress(OSError, ValueError):
            if abs(int(clock.read_text()) - time.time()) < 60:
                return True
    return is_from_the_network()
