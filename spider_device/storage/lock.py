"""The lock that keeps a second copy of the program out of a player's folder."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from spider_device.errors import UserError, log

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


class Lock:
    """A lock on a player's folder, which the system releases if the program dies."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptor: int | None = None

    @property
    def is_held(self) -> bool:
        """Whether the lock is ours. It is not once the folder is removed or replaced."""
        with suppress(OSError):
            held = self._descriptor
            return held is not None and os.path.samestat(
                os.fstat(held), _locked(self._folder).stat()
            )
        return False

    def take(self) -> None:
        """Make the folder if need be, and lock it.

        Raises UserError if another copy has it, and OSError if it can't be made or opened.
        """
        folder = self._folder
        if self.is_held:
            return
        self.release()
        folder.mkdir(parents=True, exist_ok=True)
        flags = os.O_RDWR | os.O_CREAT if sys.platform == "win32" else os.O_RDONLY
        descriptor = os.open(_locked(folder), flags)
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


def _locked(folder: Path) -> Path:
    """Return the path to lock: the folder itself, which works on a read-only disk too.

    Windows can't lock a folder, so there it is a file in it.
    """
    return folder / "lock" if sys.platform == "win32" else folder


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
