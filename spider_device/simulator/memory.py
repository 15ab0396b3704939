"""What the window remembers from one run to the next. Losing it costs nothing."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spider_device.plane import Size

_FILE = "window.json"
_MOST_BYTES = 1000


class Memory(NamedTuple):
    """What the player chose in the toolbar, and the sizes that they gave the window."""

    # The handheld.
    board: str | None = None
    size: Size | None = None
    # The player has switched to the big table, which has a size of its own.
    big: bool = False
    big_size: Size | None = None


def recall(folder: Path) -> Memory:
    """Return what was remembered in this folder. Whatever is missing or damaged is None."""
    with suppress(OSError, ValueError, RecursionError), (folder / _FILE).open("rb") as file:
        data = json.loads(file.read(_MOST_BYTES))
        if isinstance(data, dict):
            board = data.get("board")
            return Memory(
                board if isinstance(board, str) else None,
                _size(data.get("size")),
                big=data.get("big") is True,
                big_size=_size(data.get("big_size")),
            )
    return Memory()


def remember(folder: Path, memory: Memory) -> None:
    """Write the memory down, if it has changed and the folder allows it."""
    if memory != recall(folder):
        with suppress(OSError):
            (folder / _FILE).write_text(json.dumps(memory._asdict()), encoding="utf-8")


def _size(value: object) -> Size | None:
    """Return the value as a width and a height, if it is one."""
    match value:
        case [int(width), int(height)] if width > 0 and height > 0:
            return width, height
    return None
