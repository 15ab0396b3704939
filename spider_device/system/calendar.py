"""Today's date, if it can be believed. A Pi has no clock battery."""

import time
from contextlib import suppress
from pathlib import Path

_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
_HARDWARE_CLOCK = Path("/sys/class/rtc/rtc0/since_epoch")
_FIRST_YEAR = 2026


def today(*, wants_proof: bool) -> int | None:
    """As a number: 20270131. Proof is the network's time, or a hardware clock that agrees."""
    now = time.localtime()
    if now.tm_year < _FIRST_YEAR or (wants_proof and not _proven()):
        return None
    return now.tm_year * 10_000 + now.tm_mon * 100 + now.tm_mday


def _proven() -> bool:
    with suppress(OSError, ValueError):
        return _SYNCHRONISED.exists() or abs(int(_HARDWARE_CLOCK.read_text()) - time.time()) < 60
    return False
