"""The lock that keeps a second copy of the program out of a player's folder."""

import os
import sys
from pathlib import Path

from spider_device.errors import UserError, log

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


class Lock:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptor: int | None = None

    def take(self) -> None:
        """Makes the folder. Raises UserError if another copy has it, and OSError if it can't."""
        folder = self._folder
        if self._descriptor is not None:
            return
        if folder.exists() and not folder.is_dir():
            raise UserError(f"{folder} is a file; give --state-dir a folder")
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = _open(folder)
        try:
            _lock(descriptor)
        except (BlockingIOError, PermissionError):
            os.close(descriptor)
            raise UserError(
                f"another copy is playing with the data in {folder}; "
                "close it, or give this one its own --state-dir"
            ) from None
        except OSError as error:
            log(f"can't lock {folder} ({error.strerror}); don't start a second copy")
        self._descriptor = descriptor

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


def _open(folder: Path) -> int:
    if sys.platform == "win32":
        return os.open(folder / "lock", os.O_RDWR | os.O_CREAT)
    # The folder itself is locked, which works on a read-only disk too.
    return os.open(folder, os.O_RDONLY)


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
