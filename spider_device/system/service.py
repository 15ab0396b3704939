"""What the game and systemd say to each other. Outside the service, it all does nothing."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from spider_device.errors import UserError

_MOST_FAILED_STARTS = 3
# A file in the runtime folder, which outlasts a restart of the service, but not of the Pi.
_FAILED_STARTS = "failed-starts"
# Two more files there: why the last start failed, and on the card image, the config in force.
FAULT, CONFIG = "fault", "config.toml"


class Service:
    """The service that the game runs as, by what systemd has put in the environment."""

    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        runtime = os.environ.get("RUNTIME_DIRECTORY")
        self._runtime = Path(runtime) if runtime else None
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        # 0 where there is no watchdog.
        self.watchdog_seconds = int(microseconds) / 1e6 if microseconds.isdecimal() else 0.0
        self._failed_starts = 0
        if self._runtime:
            with suppress(OSError, ValueError):
                # An earlier run may have left it.
                (self._runtime / "switch-off").unlink(missing_ok=True)
                self._failed_starts = int((self._runtime / _FAILED_STARTS).read_text())

    @property
    def is_running(self) -> bool:
        """Whether the game is the service, and so can ask for things to be done as root."""
        return self._runtime is not None

    def notify(self, message: str) -> None:
        """Send systemd a message, such as "WATCHDOG=1". It never blocks or fails."""
        if not self._address:
            return
        address = self._address
        # An @ stands for the abstract namespace.
        if address.startswith("@"):
            address = "\0" + address.removeprefix("@")
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), address)

    def ready(self) -> None:
        """Tell systemd that the game has started."""
        self.forget_failed_starts()
        self._leave(FAULT, b"")
        self.notify("READY=1")

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        """Leave word of what ends the game, for the card image's report."""
        try:
            yield
        except Exception as error:
            words = str(error) if isinstance(error, UserError) else repr(error)
            self._leave(FAULT, words.encode(errors="replace"))
            raise

    def leave_config(self, content: bytes) -> None:
        """Leave a copy of the config in the runtime folder, for the shutdown hook.

        The hook tells a PiSugar to cut the power, and by then the image's partitions are gone.
        """
        self._leave(CONFIG, content)

    def ask_for(
        self, what: Literal["switch-off", "copy-saves", "card-report", "card-fault"]
    ) -> None:
        """Have something done as root, by making a file of that name.

        A path unit watches for the file, so the game needs no privilege.
        """
        if self._runtime:
            (self._runtime / what).touch()

    @property
    def save_is_suspect(self) -> bool:
        """Whether so many starts have died while opening the save that it is likely the cause."""
        return self._failed_starts >= _MOST_FAILED_STARTS

    def forget_failed_starts(self) -> None:
        self._failed_starts = 0
        self._write_failed_starts(0)

    @contextmanager
    def opening_save(self) -> Iterator[None]:
        """Count a failed start if the process dies outright in here, by a hang or lack of memory.

        The count is raised beforehand, and put back afterwards.
        """
        self._write_failed_starts(self._failed_starts + 1)
        try:
            yield
        finally:
            self._write_failed_starts(self._failed_starts)

    def _write_failed_starts(self, count: int) -> None:
        self._leave(_FAILED_STARTS, str(count).encode())

    def _leave(self, name: str, content: bytes) -> None:
        """Write a file in the runtime folder, if there is one. A failure is ignored."""
        if self._runtime:
            with suppress(OSError):
                (self._runtime / name).write_bytes(content)
