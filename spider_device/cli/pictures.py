"""The pictures that `script` writes."""

import os
from collections import deque
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from spider_device.displays.display import Moment
from spider_device.errors import UserError, log

MAX_FRAMES = 2000
# Of all frames together. It binds only on the big table.
_MOST_PIXELS = 400_000_000
# How long a film shows a frame. A press takes no virtual time, but a viewer needs some.
_PRESS_MS = 400
_MOTION_MS = 30
_LAST_MS = 2000
_SHORTEST_MS = 20
_LONGEST_MS = 3000


class _Shot(NamedTuple):
    """A frame of a film, and when it was shown on the script's clock."""

    frame: Image.Image
    seconds: float
    moment: Moment


class Film:
    """The latest frames of a script, for a GIF."""

    def __init__(self, now: Callable[[], float], size: tuple[int, int]) -> None:
        self._now = now
        self._most = min(MAX_FRAMES, _MOST_PIXELS // (size[0] * size[1]))
        self._shots: deque[_Shot] = deque(maxlen=self._most)

    def add(self, frame: Image.Image, moment: Moment) -> None:
        if frame.mode == "1":
            frame = frame.convert("L")
        elif frame.mode == "RGB":
            frame = frame.quantize(method=Image.Quantize.FASTOCTREE)
        self._shots.append(_Shot(frame, self._now(), moment))

    def save(self, name: str) -> None:
        if len(self._shots) == self._most:
            log(f"{name} has only the last {self._most:,} frames; use a shorter script")
        durations = [_milliseconds(shot, following) for shot, following in pairwise(self._shots)]
        first, *rest = (shot.frame for shot in self._shots)
        timing = [*durations, _LAST_MS] if rest else _LAST_MS
        _save(first, name, "GIF", save_all=True, append_images=rest, duration=timing, loop=0)


def _milliseconds(shot: _Shot, following: _Shot) -> int:
    if shot.moment is Moment.MOVING:
        return _MOTION_MS
    if following.seconds == shot.seconds:
        return _PRESS_MS
    waited = round(1000 * (following.seconds - shot.seconds))
    return min(max(waited, _SHORTEST_MS), _LONGEST_MS)


def check_writable(name: str) -> None:
    """Refuse a file that can't be written. It is asked first, so that a slip costs no move."""
    path = Path(name)
    if path.exists():
        is_writable = not path.is_dir() and os.access(path, os.W_OK)
    else:
        is_writable = path.parent.is_dir() and os.access(path.parent, os.W_OK)
    if not is_writable:
        raise UserError(f"can't write {name}; name a file in a folder that exists and is yours")


def save_png(frame: Image.Image, name: str) -> None:
    _save(frame.convert("RGB") if frame.mode == "P" else frame, name, "PNG")


def _save(image: Image.Image, name: str, kind: str, **options: Any) -> None:
    try:
        image.save(name, kind, **options)
    except OSError as error:
        raise UserError(f"can't write {name}: {error.strerror}; choose another place") from None
