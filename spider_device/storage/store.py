"""Saving in the background, so that a slow card never holds up the screen."""

import errno
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from spider_device.errors import UserError, log
from spider_device.player.played import PlayedGame, SetAside, unpack
from spider_device.player.player import Player
from spider_device.storage import disk
from spider_device.storage.folder import Folder
from spider_device.storage.format import Damaged, Snapshot, TooNew, encode, snapshot


class Store:
    """Holds the folder's lock until it is closed."""

    def __init__(self, path: Path, *, suspect: bool = False) -> None:
        """`suspect` passes over the saved game: opening it has killed the program."""
        self.folder = Folder(path)
        # Why nothing is saved, as a text key under [storage]: `Found.obstacle`, or "failing".
        self.obstacle = ""
        # Called from the writer's thread when `obstacle` changes.
        self.changed: Callable[[], None] = lambda: None
        self._turn = threading.Condition()
        self._waiting: Snapshot | None = None
        self._writing = self._closing = self._backup_is_behind = False
        self._attempt(self.folder.lock)
        self.player, self.damage, obstacle = self.folder.read(suspect)
        if obstacle:
            self.obstacle = obstacle
            log(f"{self.folder.problem}; the files stay as they are, and nothing is saved")
        # Files that have not been read must never be replaced.
        self._all_is_read = not self.obstacle
        self._found_late: Player | None = None
        aside = self.player.aside + self.player.ended if self.player else ()
        self._aside_on_disk = tuple(game for game in aside if not game.packed)
        if self._all_is_read:
            self._attempt(self.folder.tidy)
        # After damage, or from an older version, it is written again at once.
        as_on_disk = not self.damage and len(aside) == len(self._aside_on_disk)
        self._last = snapshot(self.player) if self.player and as_on_disk else None
        self._thread = threading.Thread(target=self._work, name="save", daemon=True)
        self._thread.start()

    def save(self, player: Player, *, clock_too: bool = False) -> None:
        """Returns at once. Writes nothing if nothing but the cursor or the clock has changed."""
        if self._found_late:
            self.flush()
            player.take_in(self._found_late)
            self._found_late, self._last, self._all_is_read = None, None, True
        taken, last = snapshot(player), self._last
        if self.obstacle == "newer" or taken == last:
            return
        if clock_too or last is None or taken.has_news(last):
            self._submit(taken)

    def save_now(self, player: Player) -> None:
        self.save(player, clock_too=True)
        self.flush()
        if self._found_late:
            self.save_now(player)

    def open_aside(self, game: SetAside) -> PlayedGame:
        """Raises Damaged, once the file is kept under another name; or OSError."""
        path = self.folder.aside.file_of(game)
        try:
            return unpack(game.packed or disk.read(path))
        except (TooNew, MemoryError) as error:
            raise OSError(repr(error)) from error
        except Exception as error:
            if isinstance(error, OSError) and error.errno != errno.ENOENT:
                raise
            self.flush()
            disk.keep_as_damaged(path)
            raise Damaged(str(error)) from error

    def flush(self) -> None:
        with self._turn:
            self._turn.wait_for(lambda: self._waiting is None and not self._writing)

    def close(self) -> None:
        self.flush()
        # Leave two equal copies, or have one more try after a failure.
        if self._last and (self._backup_is_behind or self.obstacle == "failing"):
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
            # Another copy may have taken a folder that we could not make at start.
            with suppress(UserError):
                self._attempt(
                    lambda: self._write(taken) if self._all_is_read else self._retry(taken)
                )

    def _next(self) -> Snapshot | None:
        with self._turn:
            self._writing = False
            self._turn.notify_all()
            self._turn.wait_for(lambda: self._waiting or self._closing)
            taken, self._waiting = self._waiting, None
            self._writing = taken is not None
            return taken

    def _retry(self, taken: Snapshot) -> str | None:
        """What was in the way at start may be gone. Returns the obstacle, if it is not."""
        self.folder.lock()
        player, _, obstacle = self.folder.read()
        if obstacle:
            return obstacle
        if player and not self.player:
            self._found_late = player
        else:
            self._all_is_read = True
            self._write(taken)
        return None

    def _write(self, taken: Snapshot) -> None:
        try:
            content = encode(taken)
        except Exception as error:
            # Anything else would end the thread, and leave `flush` waiting for good.
            raise OSError(repr(error)) from error
        if taken.aside == self._aside_on_disk:
            self.folder.write(content, lambda: self._waiting is not None)
            self._backup_is_behind = self.folder.backup.exists()
            if not self._backup_is_behind:
                self.folder.write(content)
            return
        # A game is in its new place before it leaves the old, and in both copies of the save.
        self.folder.aside.add(_only_in(taken.aside, self._aside_on_disk))
        self.folder.write(content)
        self.folder.write(content)
        self.folder.aside.remove(_only_in(self._aside_on_disk, taken.aside))
        self._aside_on_disk, self._backup_is_behind = taken.aside, False

    def _attempt(self, action: Callable[[], str | None]) -> None:
        try:
            obstacle = action() or ""
        except OSError as error:
            if not self.obstacle:
                log(f"can't save in {self.folder.path}: {error.strerror or error}; play goes on")
            obstacle = "failing"
        if obstacle != self.obstacle:
            self.obstacle = obstacle
            self.changed()


def _only_in(these: tuple[SetAside, ...], others: tuple[SetAside, ...]) -> list[SetAside]:
    names = {game._replace(packed=None) for game in others}
    return [game for game in these if game._replace(packed=None) not in names]
