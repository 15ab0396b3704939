"""What the window remembers from one run to the next. Losing it costs nothing."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_FILE = "window.json"
_MOST_BYTES = 1000


class Memory(NamedTuple):
    board: str | None = None
    size: tuple[int, int] | None = None


def recall(folder: Path) -> Memory:
    with suppress(OSError, ValueError, RecursionError), (folder / _FILE).open("rb") as file:
        data = json.loads(file.read(_MOST_BYTES))
        if isinstance(data, dict):
            board = data.get("board")
            return Memory(board if isinstance(board, str) else None, _size(data.get("size")))
    return Memory()


def remember(folder: Path, memory: Memory) -> None:
    if memory != recall(folder):
        with suppress(OSError):
            (folder / _FILE).write_text(json.dumps(memory._asdict()), encoding="utf-8")


def _size(value: object) -> tuple[int, int] | None:
    match value:
        case [int(width), int(height)] if width > 0 and height > 0:
            return width, height
    return None
