"""SIGTERM and Ctrl-C end play in good order, between two presses."""

import signal
import threading
from collections.abc import Callable


class Stop:
    """Catches those signals. It notes that it was `asked`, and calls `wake`."""

    def __init__(self) -> None:
        self.asked = False
        self.wake: Callable[[], None] = lambda: None
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGTERM", "SIGINT", "SIGHUP"):
                if hasattr(signal, name):
                    signal.signal(getattr(signal, name), self._ask)

    def _ask(self, *_details: object) -> None:
        self.asked = True
        self.wake()
