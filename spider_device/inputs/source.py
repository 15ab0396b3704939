"""What every source of presses does."""

from typing import Protocol

from spider_device.buttons import Press


class Source(Protocol):
    def now(self) -> float:
        """Seconds on a monotonic clock."""

    def wait(self, until: float | None) -> list[Press] | None:
        """Every press so far. May return early with none; None means that play is over."""

    def wake(self) -> None:
        """Make `wait` return. Safe from any thread, and from a signal handler."""
