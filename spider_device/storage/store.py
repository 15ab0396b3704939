"""Saving in the background, so that a slow card never holds up the screen."""

import errno
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from spider_device.errors import UserError, log
from spider_device.player.packing import unpack
from spider_device.player.played import PlayedGame
from spider_device.player.player import Player
from spider_device.player.stored import StoredGame
from spider_device.storage import aside, disk
from spider_device.storage.envelope import Damaged, TooNew, wrap
from spider_device.storage.lock import Lock
from spider_device.storage.merging import Spare
from spider_device.storage.reading import Found, no_spare, read_folder
from spider_device.storage.snapshot import Snapshot
from spider_device.storage.trouble import Obstacle
from spider_device.storage.writing import Writer


class Store:
    """A player's folder, which is locked until the store is closed."""

    def __init__(
        self,
        path: Path,
        *,
        suspect: bool = False,
        read_spare: Callable[[], Spare] = no_spare,
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        """Lock the folder, read the player's record, and start the thread that saves.

        `suspect` passes over the saved game: opening it has killed the program.

        `read_spare` gives the memory card's copies, for what the folder has lost. `changed` is
        called, from any thread, when `obstacle` changes.
        """
        if disk.exists(path) and not path.is_dir():
            raise UserError(f"{path} is a file; give --state-dir a folder")
        self.path, self._read_spare, self._changed = path, read_spare, changed
        # Why nothing is saved at present.
        self.obstacle: Obstacle | None = None
        self._lock = Lock(path)
        self._attempt(self._lock.take)

        found = self._read(without_game=suspect)
        # The record as it was at start, or None for a new player, and what damage has cost it.
        self.player, self.damage = found.player, found.damage
        if found.unread:
            self.obstacle = found.obstacle
            log(f"{found.unread}; the files stay as they are, and nothing is saved")
        # There is no writer until all has been read: a file that has not must never be replaced.
        self._writer = None if self.obstacle else Writer(path, found)
        if self._writer:
            self._attempt(self._writer.repair)
        self._found_late: Player | None = None

        is_on_disk = found.player and not found.repairs.is_outdated
        self._latest = Snapshot.of(found.player) if found.player and is_on_disk else None
        # These three are shared with the thread.
        self._waiting: Snapshot | None = None
        self._writing = self._closing = False
        self._turn = threading.Condition()
        self._thread = threading.Thread(target=self._work, name="save", daemon=True)
        self._thread.start()

    def save(self, player: Player, *, clock_too: bool = False) -> None:
        """Start saving the player, if more than the clock has changed, or with `clock_too`."""
        taken, latest = Snapshot.of(player), self._latest
        if self.obstacle is Obstacle.NEWER or taken == latest:
            return
        if clock_too or latest is None or taken.has_news(latest):
            self._submit(taken)

    def save_now(self, player: Player) -> None:
        """Save the player and the clock, and wait until that is on the disk or has failed."""
        self.save(player, clock_too=True)
        self.flush()
        if self._latest and not self.obstacle and self._has_vanished():
            self._submit(self._latest)
            self.flush()

    def found_late(self) -> Player | None:
        """Return a record that was unreadable at start, once. The next save must include it."""
        if not self._found_late:
            return None
        self.flush()
        found, self._found_late, self._latest = self._found_late, None, None
        return found

    def open_game(self, stored: StoredGame) -> PlayedGame:
        """Read and replay a stored game. If its file is damaged, keep that, and try the zip.

        Raises Damaged if no copy has it whole, and OSError if it can't be read.
        """
        path = self.path / aside.FOLDER / aside.file_name(stored)
        try:
            return unpack(stored.packed or disk.read(path))
        except (TooNew, MemoryError) as error:
            raise OSError(repr(error)) from error
        except Exception as error:
            if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
                raise
            self.flush()
            disk.keep_as_damaged(path)
            return self._open_from_spare(path)

    def peek_at_game(self, stored: StoredGame) -> PlayedGame | None:
        """Read and replay a stored game, and touch no file. Return None if that fails."""
        path = self.path / aside.FOLDER / aside.file_name(stored)
        try:
            return unpack(stored.packed or disk.read(path))
        except Exception:
            return None

    def flush(self) -> None:
        """Wait until the thread has nothing left to write."""
        with self._turn:
            self._turn.wait_for(lambda: self._waiting is None and not self._writing)

    def close(self) -> None:
        """Finish saving, try once more if the last save failed, and unlock the folder."""
        self.flush()
        has_failed = self.obstacle.is_in_writing if self.obstacle else self._has_vanished()
        if self._latest and has_failed:
            # One more try.
            self._submit(self._latest)
        with self._turn:
            self._closing = True
            self._turn.notify_all()
        self._thread.join()
        if self._latest and self._writer and not self.obstacle:
            self._attempt(partial(self._writer.settle, self._latest))
        self._lock.release()

    def _read(self, *, without_game: bool = False) -> Found:
        found = read_folder(self.path, read_spare=self._read_spare, without_game=without_game)
        if found.damage:
            log(f"files in {self.path} were damaged or gone; {found.damage}")
        return found

    def _open_from_spare(self, path: Path) -> PlayedGame:
        """Open the card's copy of a game, and give it its file back. Raises Damaged."""
        try:
            packed = self._read_spare().games.get(path.name) or {}
            played = unpack(packed)
        except Exception as error:
            raise Damaged(f"no copy has {path.name} whole") from error
        with suppress(OSError):
            path.parent.mkdir(exist_ok=True)
            disk.replace(path, wrap(packed))
        return played

    def _has_vanished(self) -> bool:
        """Whether the folder, or files in it, have been deleted since they were read or written."""
        return bool(self._writer and (not self._lock.is_held or self._writer.files_have_vanished))

    def _submit(self, taken: Snapshot) -> None:
        with self._turn:
            self._waiting = self._latest = taken
            self._turn.notify_all()

    def _work(self) -> None:
        """Write each snapshot that is submitted, until the store is closed."""
        while taken := self._next():
            self._attempt(partial(self._write, taken))

    def _next(self) -> Snapshot | None:
        """Wait for the next snapshot. None once the store is closed."""
        with self._turn:
            self._writing = False
            self._turn.notify_all()
            self._turn.wait_for(lambda: self._waiting or self._closing)
            taken, self._waiting = self._waiting, None
            self._writing = taken is not None
            return taken

    def _write(self, taken: Snapshot) -> Obstacle | None:
        """Write a snapshot. Return the obstacle, if a file that can't be read forbids that."""
        if self._writer and self._has_vanished():
            self._writer.start_over()
        try:
            self._lock.take()
        except UserError as error:
            # Another copy has made the folder while we had none.
            raise OSError(errno.EBUSY, str(error)) from None
        if self._writer is None:
            # What was in the way at start may be gone.
            found = self._read()
            if found.obstacle:
                return found.obstacle
            self._writer = Writer(self.path, found)
            if self.player is None:
                self._found_late = found.player
        if self._found_late is None:
            self._writer.save(taken, more_to_come=lambda: self._waiting is not None)
        return None

    def _attempt(self, action: Callable[[], Obstacle | None]) -> None:
        """Do something to the folder, and note whether there is an obstacle to saving."""
        try:
            obstacle = action()
        except OSError as error:
            if not self.obstacle:
                log(f"can't save in {self.path}: {error.strerror or error}; play goes on")
            obstacle = Obstacle.of_writing(error)
        if obstacle is not self.obstacle:
            self.obstacle = obstacle
            self._changed()
