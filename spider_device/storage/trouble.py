"""What can keep a record from being saved. Each word is a key under [storage] in the texts."""

import errno
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from spider_device.errors import cure
from spider_device.storage.envelope import TooNew


class Obstacle(StrEnum):
    """Why nothing is saved."""

    # A file can't be read.
    NEWER = "newer"
    PERMISSION = "permission"
    MEMORY = "memory"
    UNREADABLE = "unreadable"
    # A file can't be written.
    FULL = "full"
    READ_ONLY = "read_only"
    DENIED = "denied"
    GONE = "gone"
    IN_USE = "in_use"
    FAILING = "failing"

    @classmethod
    def of_writing(cls, error: OSError) -> "Obstacle":
        """Return the cause of a failure to write."""
        code = getattr(error, "winerror", None)
        # Windows denies access to a rename over a file that another program has open.
        if code in _WINDOWS_IN_USE or (code == _WINDOWS_DENIED and error.filename2):
            return cls.IN_USE
        return _BY_ERRNO.get(error.errno or 0, cls.FAILING)

    @property
    def is_in_writing(self) -> bool:
        return self is Obstacle.FAILING or self in _BY_ERRNO.values()


_BY_ERRNO = {
    errno.ENOSPC: Obstacle.FULL,
    errno.EDQUOT: Obstacle.FULL,
    errno.EROFS: Obstacle.READ_ONLY,
    errno.EACCES: Obstacle.DENIED,
    errno.EPERM: Obstacle.DENIED,
    errno.ENOENT: Obstacle.GONE,
    errno.ENOTDIR: Obstacle.GONE,
    errno.EEXIST: Obstacle.GONE,
    errno.ESTALE: Obstacle.GONE,
    errno.EBUSY: Obstacle.IN_USE,
    errno.ETXTBSY: Obstacle.IN_USE,
}
# ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION; ERROR_ACCESS_DENIED.
_WINDOWS_IN_USE, _WINDOWS_DENIED = (32, 33), 5


class Unread(NamedTuple):
    """A file that could not be read, although nothing is known to be wrong with it."""

    path: Path
    error: Exception

    @property
    def obstacle(self) -> Obstacle:
        match self.error:
            case TooNew():
                return Obstacle.NEWER
            case MemoryError():
                return Obstacle.MEMORY
            case PermissionError():
                return Obstacle.PERMISSION
        return Obstacle.UNREADABLE

    def __str__(self) -> str:
        cannot = f"can't be read ({getattr(self.error, 'strerror', '')})"
        causes = {
            Obstacle.NEWER: "is from a newer version; upgrade",
            Obstacle.MEMORY: "can't be read for lack of memory",
            Obstacle.PERMISSION: f"{cannot}; {cure('give it back to its owner with chown')}",
            Obstacle.UNREADABLE: cannot,
        }
        return f"{self.path} {causes[self.obstacle]}"
