"""Waking the loop from outside it, and ending play in good order at SIGTERM or Ctrl-C."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Bell:
    """Wakes the loop. A signal and the saves need one before the buttons or the window exist."""

    def __init__(self) -> None:
        self._wake: Callable[[], None] | None = None

    def ring(self) -> None:
        """Wake whoever listens. Any thread may call it, and so may a signal handler."""
        if wake := self._wake:
            wake()

    @contextmanager
    def heard_by(self, wake: Callable[[], None]) -> Iterator[None]:
        """Have each ring call `wake`, until the block ends."""
        self._wake = wake
        try:
            yield
        finally:
            self._wake = None


class Stop:
    """Catches the signals that end a program. It notes that it was `asked`, and calls `wake`."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.asked, self._wake = False, wake
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGTERM", "SIGINT", "SIGHUP"):
                if hasattr(signal, name):
                    signal.signal(getattr(signal, name), self._ask)

    def _ask(self, *_details: object) -> None:
        self.asked = True
        self._wake()
