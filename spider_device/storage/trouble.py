"""What can be wrong with a player's files. Each word is a key under [storage] in the texts."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from spider_device.errors import cure
from spider_device.storage.envelope import TooNew


class Damage(StrEnum):
    """What wrong content has cost."""

    # Nothing, or the latest move: there was a good copy.
    RECOVERED = "recovered"
    # The history and the days won.
    LOST_RESULTS = "lost_results"
    # The game on the table.
    LOST = "lost"


class Obstacle(StrEnum):
    """Why nothing is saved."""

    NEWER = "newer"
    PERMISSION = "permission"
    MEMORY = "memory"
    UNREADABLE = "unreadable"
    # The others keep a file from being read. This is a failure to write.
    FAILING = "failing"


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
