"""Saving in the background, so that a slow card never holds up the screen."""

import threading
from collections.abc import Callable
from pathlib import Path

from spider_device.errors import UserError, log
from spider_device.player.player import Player
from spider_device.storage.folder import Folder
from spider_device.storage.format import Snapshot, encode, snapshot


class Store:
    """Holds the folder's lock until it is closed."""

    def __init__(self, path: Path, *, suspect: bool = False) -> None:
        """`suspect` passes over the newest save unread: opening it has killed the program."""
        if path.exists() and not path.is_dir():
            raise UserError(f"{path} is a file; give --state-dir a folder")
        self.folder = Folder(path)
        self.failing = False
        # Called from the writer's thread when `failing` changes.
        self.changed: Callable[[], None] = lambda: None
        self._turn = threading.Condition()
        self._waiting: Snapshot | None = None
        self._writing = self._closing = self._backup_is_behind = False
        self._attempt(self.folder.lock)
        self.player, self.trouble = self.folder.read(suspect)
        if self.trouble == "newer":
            log(f"{path} was saved by a newer version; upgrade, as nothing is saved until then")
        elif not self.failing:
            self._attempt(self.folder.tidy)
        # After damage, the good copy is written again at once.
        self._last = snapshot(self.player) if self.player and not self.trouble else None
        self._thread = threading.Thread(target=self._work, name="save", daemon=True)
        self._thread.start()

    def save(self, player: Player, *, clock_too: bool = False) -> None:
        """Returns at once. Writes nothing if nothing but the cursor or the clock has changed."""
        taken, last = snapshot(player), self._last
        if self.trouble == "newer" or taken == last:
            return
        if clock_too or last is None or taken.content != last.content:
            self._submit(taken)

    def flush(self) -> None:
        with self._turn:
            self._turn.wait_for(lambda: self._waiting is None and not self._writing)

    def close(self) -> None:
        self.flush()
        # Leave two equal copies, or have one more try after a failure.
        if self._last and (self._backup_is_behind or self.failing):
            self._submit(self._last)
        with self._turn:
            self._closing = True
            self._turn.notify_all()
        self._thread.join()
        self.folder.unlock()

    def _submit(self, taken: Snapshot) -> None:
        with self._turn:
            self._waiting = self._last = taken
            self._turn.notify_all()

    def _work(self) -> None:
        while taken := self._next():
            self._attempt(lambda: self._write(taken))

    def _next(self) -> Snapshot | None:
        with self._turn:
            self._writing = False
            self._turn.notify_all()
            self._turn.wait_for(lambda: self._waiting or self._closing)
            taken, self._waiting = self._waiting, None
            self._writing = taken is not None
            return taken

    def _write(self, taken: Snapshot) -> None:
        if not self.folder.locked:
            # Its files could not be read at start, so they must not be replaced now.
            raise OSError("the folder could not be opened at start")
        try:
            content = encode(taken)
        except Exception as error:
            # Anything else would end the thread, and leave `flush` waiting for good.
            raise OSError(repr(error)) from error
        self.folder.write(content, lambda: self._waiting is not None)
        self._backup_is_behind = self.folder.backup.exists()
        if not self._backup_is_behind:
            self.folder.write(content)

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except OSError as error:
            if not self.failing:
                log(f"can't save in {self.folder.path}: {error.strerror or error}; play goes on")
            failing = True
        else:
            failing = False
        if failing != self.failing:
            self.failing = failing
            self.changed()
