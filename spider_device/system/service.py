"""What the game and systemd say to each other. Outside the service, it all does nothing."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

_MOST_FAILED_STARTS = 3


class Service:
    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        runtime = os.environ.get("RUNTIME_DIRECTORY")
        self._runtime = Path(runtime) if runtime else None
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self.watchdog_seconds = int(microseconds) / 1e6 if microseconds.isdecimal() else 0.0
        self._failed_starts = 0
        if self._runtime:
            with suppress(OSError, ValueError):
                (self._runtime / "switch-off").unlink(missing_ok=True)
                self._failed_starts = int((self._runtime / "failed-starts").read_text())

    @property
    def can_switch_off(self) -> bool:
        return self._runtime is not None

    def notify(self, message: str) -> None:
        if not self._address:
            return
        # An @ stands for the abstract namespace.
        address = "\0" + self._address[1:] if self._address[0] == "@" else self._address
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), address)

    def ready(self) -> None:
        self.forget_failed_starts()
        self.notify("READY=1")

    def ask_for(self, what: Literal["switch-off", "card-report", "card-fault"]) -> None:
        """A root path unit watches for the file, so the game needs no privilege."""
        if self._runtime:
            (self._runtime / what).touch()

    @property
    def save_is_suspect(self) -> bool:
        return self._failed_starts >= _MOST_FAILED_STARTS

    def forget_failed_starts(self) -> None:
        self._failed_starts = 0
        self._record(0)

    @contextmanager
    def opening_save(self) -> Iterator[None]:
        """Counts the times that the process dies outright in here, by a hang or lack of memory."""
        self._record(self._failed_starts + 1)
        try:
            yield
        finally:
            self._record(self._failed_starts)

    def _record(self, count: int) -> None:
        if self._runtime:
            with suppress(OSError):
                (self._runtime / "failed-starts").write_text(str(count))
