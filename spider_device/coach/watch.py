"""Tells a worker process that has hung from one that is only slow.

The clock can't tell: the process has the lowest priority, so on a busy Pi a second's work may take
a minute. So it is judged by what the kernel says that it does while it is silent.
"""

import os
from pathlib import Path
from typing import NamedTuple

# Seconds of silence between looks at the process.
LOOK_EVERY = 1.0
# Seconds for which it may be stopped or asleep. A search never sleeps.
MOST_IDLE = 5.0
# Seconds of CPU that it may use without a word. The longest step of a search is a hint or two,
# which takes a small part of this on a Pi.
MOST_WORK = 120.0
# Seconds on end for which it may wait for a CPU or for the memory card.
MOST_HELD_UP = 120.0


class Activity(NamedTuple):
    """What a process has done, and is doing."""

    cpu_seconds: float
    # One of its threads runs, or waits for a CPU or for the memory card.
    is_busy: bool


class Watch:
    """Watches a process through one spell of silence."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._last: Activity | None = None
        # Looks are counted, and not the clock, which runs on while the game itself is suspended.
        self._idle = self._worked = self._held_up = 0.0

    def has_hung(self) -> bool:
        """Look at the process again, and return whether it has hung.

        It is to be called after every `LOOK_EVERY` seconds.
        """
        now = read_activity(self._pid)
        last, self._last = self._last, now
        if now is None:
            # With nothing to go by, it is taken to be working.
            self._worked += LOOK_EVERY
        elif last and now.cpu_seconds > last.cpu_seconds:
            self._worked += now.cpu_seconds - last.cpu_seconds
            self._held_up = 0
        elif now.is_busy:
            self._held_up += LOOK_EVERY
        else:
            self._idle += LOOK_EVERY
        return self._idle >= MOST_IDLE or self._worked >= MOST_WORK or self._held_up >= MOST_HELD_UP


def read_activity(pid: int) -> Activity | None:
    """Return a process's activity, or None where there is no /proc to tell it."""
    folder = Path("/proc", str(pid))
    try:
        user_ticks, system_ticks = _stat_fields(folder)[11:13]
        states = {_stat_fields(thread)[0] for thread in (folder / "task").iterdir()}
    except OSError:
        return None
    cpu_seconds = (int(user_ticks) + int(system_ticks)) / os.sysconf("SC_CLK_TCK")
    return Activity(cpu_seconds, is_busy=b"R" in states or b"D" in states)


def _stat_fields(folder: Path) -> list[bytes]:
    """Return the fields of a `stat` file from the state on. The name before it may hold spaces."""
    return (folder / "stat").read_bytes().rpartition(b")")[2].split()
