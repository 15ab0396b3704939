"""The device's date and time, if they can be believed. A Pi has no clock battery."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
_CLOCK_CHIPS = Path("/sys/class/rtc")
# A clock that says an earlier year has never been set.
_FIRST_YEAR = 2026


def now(*, wants_proof: bool) -> datetime | None:
    """Return the local time, or None if no clock has been set.

    With `wants_proof`, it must come from the network or from a clock chip.
    """
    trusts_the_system = not wants_proof or is_from_the_network()
    readings = [time.time()] if trusts_the_system else _chip_readings()
    times = map(datetime.fromtimestamp, readings)
    return next((each for each in times if each.year >= _FIRST_YEAR), None)


def is_from_the_network() -> bool:
    return _SYNCHRONISED.exists()


def _chip_readings() -> Iterator[float]:
    """Yield the time that each clock chip has, in seconds since 1970."""
    # A Pi 5 has a chip of its own, seldom with a battery. A PiSugar's comes after it.
    for chip in sorted(_CLOCK_CHIPS.glob("rtc*/since_epoch"), reverse=True):
        with suppress(OSError, ValueError):
            yield int(chip.read_text())
