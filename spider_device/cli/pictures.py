"""The pictures that `script` writes."""

import os
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

from PIL import Image

from spider_device.errors import UserError, log

MAX_FRAMES = 2000
# A press takes no virtual time, but a viewer needs some.
_PRESS_MS, _LAST_MS, _LONGEST_MS = 400, 2000, 3000


class Film:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._frames: list[Image.Image] = []
        self._times: list[float] = []
        self._cut = False

    def add(self, frame: Image.Image) -> None:
        if len(self._frames) == MAX_FRAMES:
            del self._frames[0], self._times[0]
            self._cut = True
        self._frames.append(frame)
        self._times.append(self._now())

    def save(self, name: str) -> None:
        if self._cut:
            log(f"{name} has only the last {MAX_FRAMES:,} frames; use a shorter script")
        gaps = [round(1000 * (end - start)) for start, end in pairwise(self._times)]
        durations = [min(max(gap, 20), _LONGEST_MS) if gap else _PRESS_MS for gap in gaps]
        first, *rest = (
            frame.convert("L") if frame.mode == "1" else frame for frame in self._frames
        )
        durations.append(_LAST_MS)
        timing = durations if rest else _LAST_MS
        _save(first, name, "GIF", save_all=True, append_images=rest, duration=timing, loop=0)


def check_writable(name: str) -> None:
    """Before any press, so that a slip in the name costs no move."""
    path = Path(name)
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UserError(f"can't write {name}; name a file in a folder that exists and is yours")


def save_png(frame: Image.Image, name: str) -> None:
    _save(frame.convert("RGB") if frame.mode == "P" else frame, name, "PNG")


def _save(image: Image.Image, name: str, kind: str, **options: Any) -> None:
    try:
        image.save(name, kind, **options)
    except OSError as error:
        raise UserError(f"can't write {name}: {error.strerror}; choose another place") from None
