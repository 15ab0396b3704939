"""The pictures that `script` writes."""

import os
from collections import deque
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

from PIL import Image

from spider_device.displays.display import Moment
from spider_device.errors import UserError, log

MAX_FRAMES = 2000
# A press takes no virtual time, but a viewer needs some.
_PRESS_MS, _MOTION_MS, _LAST_MS, _LONGEST_MS = 400, 30, 2000, 3000


class Film:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._shots: deque[tuple[Image.Image, float, Moment]] = deque(maxlen=MAX_FRAMES)

    def add(self, frame: Image.Image, moment: Moment) -> None:
        self._shots.append(
            (frame.convert("L") if frame.mode == "1" else frame, self._now(), moment)
        )

    def save(self, name: str) -> None:
        if len(self._shots) == MAX_FRAMES:
            log(f"{name} has only the last {MAX_FRAMES:,} frames; use a shorter script")
        durations = [
            _MOTION_MS if moment is Moment.MOVING else _shown_for(end - start)
            for (_, start, moment), (_, end, _) in pairwise(self._shots)
        ]
        first, *rest = (frame for frame, _, _ in self._shots)
        timing = [*durations, _LAST_MS] if rest else _LAST_MS
        _save(first, name, "GIF", save_all=True, append_images=rest, duration=timing, loop=0)


def _shown_for(seconds: float) -> int:
    return min(max(round(1000 * seconds), 20), _LONGEST_MS) if seconds else _PRESS_MS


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
