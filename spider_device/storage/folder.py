"""The files in a player's folder. At every instant, one of them holds a whole save."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from spider_device.errors import UserError, log
from spider_device.player.player import Player
from spider_device.storage.format import Damaged, TooNew, decode, verify

MAX_BYTES = 32_000_000


class Found(NamedTuple):
    player: Player | None
    # "", "recovered", "lost" or "newer".
    trouble: str = ""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.incoming = path / "save.new"
        self.current = path / "save.json"
        self.backup = path / "save.backup.json"
        self._lock: int | None = None
        # Files that must be moved out of the way before anything is written.
        self._damaged: list[Path] = []
        self._unfinished = False

    def lock(self) -> None:
        """Raises UserError if another copy has it, and OSError if it can't be made."""
        self.path.mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":
            import msvcrt

            descriptor = os.open(self.path / "lock", os.O_RDWR | os.O_CREAT)
            take = partial(msvcrt.locking, descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            # The folder itself is locked, which works on a read-only disk too.
            descriptor = os.open(self.path, os.O_RDONLY)
            take = partial(fcntl.flock, descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        try:
            take()
        except (BlockingIOError, PermissionError):
            os.close(descriptor)
            raise UserError(
                f"another copy is playing with the data in {self.path}; "
                "close it, or give this one its own --state-dir"
            ) from None
        except OSError as error:
            log(f"can't lock {self.path} ({error.strerror}); don't start a second copy")
        self._lock = descriptor

    @property
    def locked(self) -> bool:
        return self._lock is not None

    def unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def read(self, suspect: bool = False) -> Found:
        """Changes nothing on disk: `tidy` does that."""
        self._damaged, self._unfinished = [], False
        for path in (self.incoming, self.current, self.backup):
            if suspect and path.exists():
                suspect = False
                self._damaged.append(path)
                continue
            try:
                player = decode(_read(path))
            except (FileNotFoundError, NotADirectoryError):
                continue
            except TooNew:
                return Found(None, "newer")
            except (Damaged, OSError):
                # Half a save.new is only the save that was under way.
                if path != self.incoming:
                    self._damaged.append(path)
                continue
            self._unfinished = path == self.incoming
            return self._check_rest(path, player)
        return Found(None, "lost" if self._damaged else "")

    def _check_rest(self, opened: Path, player: Player) -> Found:
        """The next save would replace the older files, so they are looked at too."""
        files = [self.incoming, self.current, self.backup]
        for path in files[files.index(opened) + 1 :]:
            try:
                verify(_read(path))
            except FileNotFoundError:
                continue
            except TooNew:
                return Found(None, "newer")
            except (Damaged, OSError):
                self._damaged.append(path)
        return Found(player, "recovered" if self._damaged else "")

    def tidy(self) -> None:
        """Set damaged files aside, and finish a save that was cut off. Raises OSError."""
        while self._damaged:
            self.set_aside(self._damaged[-1])
            self._damaged.pop()
        if self._unfinished:
            with self.incoming.open("r+b") as file:
                os.fsync(file.fileno())
            self._rotate()

    def set_aside(self, path: Path) -> None:
        names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        with suppress(FileNotFoundError):
            path.rename(aside)
            log(f"{path} can't be opened, and is set aside as {aside.name}")

    def write(self, content: bytes, more_to_come: Callable[[], bool] = lambda: False) -> None:
        if len(content) > MAX_BYTES:
            raise OSError(errno.EFBIG, f"the save is over the limit of {MAX_BYTES:,} bytes")
        self.tidy()
        with self.incoming.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        self._unfinished = True
        self._rotate()
        # On a slow card the next save is more urgent, and it syncs the folder in its turn.
        if sys.platform != "win32" and not more_to_come():
            descriptor = os.open(self.path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def _rotate(self) -> None:
        with suppress(FileNotFoundError):
            self.current.replace(self.backup)
        self.incoming.replace(self.current)
        self._unfinished = False


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > MAX_BYTES:
            raise Damaged("too large")
        return file.read()
