"""The files in a player's folder. At every instant, one of them holds a whole save."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spider_device.errors import UserError, log
from spider_device.player.player import Player
from spider_device.storage import disk
from spider_device.storage.aside import AsideFolder
from spider_device.storage.format import Damaged, Data, TooNew, decode

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


class Found(NamedTuple):
    player: Player | None
    # What wrong content has cost: "", "recovered" for nothing, or "lost" for the game.
    damage: str = ""
    # Why the files must be left as they are: "", "newer", "permission", "memory" or "unreadable".
    obstacle: str = ""


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.incoming = path / "save.new"
        self.current = path / "save.json"
        self.backup = path / "save.backup.json"
        self.aside = AsideFolder(path / "aside")
        self._lock: int | None = None
        # Files to keep under another name before anything is written. True for a copy, where
        # the file is whole and only a part of it is wrong.
        self._damaged: dict[Path, bool] = {}
        self._unfinished = self._backup_is_unread = False
        # The latest obstacle, in words.
        self.problem = ""

    def lock(self) -> None:
        """Raises UserError if another copy has it, and OSError if it can't be made."""
        if self._lock is not None:
            return
        if self.path.exists() and not self.path.is_dir():
            raise UserError(f"{self.path} is a file; give --state-dir a folder")
        self.path.mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":
            descriptor = os.open(self.path / "lock", os.O_RDWR | os.O_CREAT)
            take = partial(msvcrt.locking, descriptor, msvcrt.LK_NBLCK, 1)
        else:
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

    def unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def read(self, suspect: bool = False) -> Found:
        """Changes nothing on disk: `tidy` does that."""
        whole, obstacle = self._read_files()
        damage = "recovered" * bool(self._damaged)
        try:
            decoded = decode(list(whole.values()), without_game=suspect) if whole else None
        except MemoryError as error:
            decoded, obstacle = None, self._obstacle(self.current, error)
        if decoded:
            player = decoded.player
            self._damaged |= {list(whole)[place]: True for place in decoded.faulty}
            damage = "lost" if decoded.lost_the_game else "recovered" * bool(self._damaged)
        elif obstacle or not (damage or self.aside.games()):
            return Found(None, "", obstacle)
        else:
            player, damage = decode([]).player, damage and "lost"
        # A migration that was cut off has left some in both places.
        games = {game._replace(packed=None): game for game in (*player.aside, *self.aside.games())}
        kept = sorted(games.values(), key=lambda game: -game.place)
        player.aside = tuple(game for game in kept if not game.ended)
        player.ended = tuple(game for game in kept if game.ended)
        return Found(player, damage, obstacle)

    def tidy(self) -> None:
        """Keep damaged files, and finish a save that was cut off. Raises OSError."""
        for path, copy in list(self._damaged.items()):
            disk.keep_as_damaged(path, copy=copy)
            del self._damaged[path]
        if self._unfinished:
            with self.incoming.open("r+b") as file:
                os.fsync(file.fileno())
            self._rotate()

    def write(self, content: bytes, more_to_come: Callable[[], bool] = lambda: False) -> None:
        self.tidy()
        disk.write(self.incoming, content)
        self._unfinished = True
        self._rotate()
        # On a slow card the next save is more urgent, and it syncs the folder in its turn.
        if not more_to_come():
            disk.sync_folder(self.path)

    def _read_files(self) -> tuple[dict[Path, Data], str]:
        """The whole ones, the newest first, and the obstacle."""
        whole: dict[Path, Data] = {}
        self._damaged, self._backup_is_unread, obstacle = {}, False, ""
        for path in (self.incoming, self.current, self.backup):
            try:
                whole[path] = disk.read(path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except Damaged:
                # Half a save.new is only the save that was under way.
                if path != self.incoming:
                    self._damaged[path] = False
            except (TooNew, OSError, MemoryError) as error:
                if whole and isinstance(error, TooNew):
                    # A newer version would have written the newest file too.
                    self._damaged[path] = False
                elif whole and path == self.backup:
                    self._backup_is_unread = True
                else:
                    obstacle = obstacle or self._obstacle(path, error)
        self._unfinished = self.incoming in whole
        return whole, obstacle

    def _obstacle(self, path: Path, error: Exception) -> str:
        obstacle, cause = "unreadable", f"can't be read ({getattr(error, 'strerror', '')})"
        if isinstance(error, TooNew):
            obstacle, cause = "newer", "is from a newer version; upgrade"
        elif isinstance(error, MemoryError):
            obstacle, cause = "memory", "can't be read for lack of memory"
        elif isinstance(error, PermissionError):
            obstacle, cause = "permission", f"{cause}; give it back to its owner with chown"
        self.problem = f"{path} {cause}"
        return obstacle

    def _rotate(self) -> None:
        if not self._backup_is_unread:
            with suppress(FileNotFoundError):
                self.current.replace(self.backup)
        self.incoming.replace(self.current)
        self._unfinished = False
