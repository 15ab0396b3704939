"""Writing a player's folder. At every instant, one of its files holds a whole save."""

import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from spider_device.storage import disk
from spider_device.storage.encoding import encode
from spider_device.storage.pending import NOTHING_PENDING, Pending, SideFiles
from spider_device.storage.reading import BACKUP, INCOMING, SAVE, Repairs
from spider_device.storage.snapshot import Snapshot

# The save and its backup.
_COPIES = 2


class Writer:
    """For a folder that has been read whole. Every method raises OSError."""

    def __init__(self, folder: Path, repairs: Repairs) -> None:
        self._folder = folder
        self._damaged, self._faulty = list(repairs.damaged), list(repairs.faulty)
        self._has_incoming = repairs.has_incoming
        self._backup_is_unread = repairs.backup_is_unread
        self._side_files = SideFiles(folder, repairs.names, repairs.results)
        # What this run has put in the backup and in the save.
        self._written: deque[bytes] = deque(maxlen=_COPIES)

    def repair(self) -> None:
        """Keep damaged files under other names, and finish a save that was cut off."""
        while self._damaged:
            disk.keep_as_damaged(self._damaged[0])
            del self._damaged[0]
        while self._faulty:
            disk.keep_as_damaged(self._faulty[0], copy=True)
            del self._faulty[0]
        if self._has_incoming:
            with (self._folder / INCOMING).open("r+b") as file:
                os.fsync(file.fileno())
            self._rotate()

    def save(self, taken: Snapshot, more_to_come: Callable[[], bool] = lambda: False) -> None:
        pending = self._side_files.pending(taken)
        content = _encode(taken, pending)
        self._write(content)
        # No other file changes until both copies agree, so that either can stand alone.
        if not pending.is_empty or not (self._folder / BACKUP).exists():
            self._write(content)
        # On a slow card the next save is more urgent, and it syncs the folder in its turn.
        if not (pending.is_empty and more_to_come()):
            disk.sync_folder(self._folder)
        self._side_files.carry_out(pending, taken)

    def settle(self, taken: Snapshot) -> None:
        """After a run that has saved, leave two equal copies with nothing pending."""
        if self._written:
            content = _encode(taken, NOTHING_PENDING)
            while list(self._written) != [content] * _COPIES:
                self._write(content)
            disk.sync_folder(self._folder)

    def _write(self, content: bytes) -> None:
        self.repair()
        disk.write(self._folder / INCOMING, content)
        self._has_incoming = True
        self._rotate()
        self._written.append(content)

    def _rotate(self) -> None:
        if not self._backup_is_unread:
            with suppress(FileNotFoundError):
                (self._folder / SAVE).replace(self._folder / BACKUP)
        (self._folder / INCOMING).replace(self._folder / SAVE)
        self._has_incoming = False


def _encode(taken: Snapshot, pending: Pending) -> bytes:
    try:
        return encode(taken, pending)
    except Exception as error:
        # Any other error would end the writer's thread, and leave the game waiting for it.
        raise OSError(repr(error)) from error
