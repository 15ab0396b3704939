"""The GIF that `script` writes. However long it is, only a few frames are in memory."""

import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from spider_device.displays.display import Moment
from spider_device.errors import UserError, log
from spider_device.plane import Pixel

MAX_FRAMES = 2000
# How long a GIF shows a frame. A press takes no virtual time, but a viewer needs some.
_PRESS_MS = 400
_MOTION_MS = 30
_LAST_MS = 2000
_SHORTEST_MS = 20
_LONGEST_MS = 3000
# A GIF counts hundredths of a second, in 16 bits.
_MOST_MS = 655_350
_GIF_END = b";"


class _Shot(NamedTuple):
    """A frame of a GIF, and when it was shown on the script's clock."""

    seconds: float
    moment: Moment
    # A picture of the part that differs from the frame before, or None if none does.
    patch: Path | None
    corner: Pixel


class Gif:
    """The latest frames of a script. They wait in a temporary folder, until it is closed."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._folder = tempfile.TemporaryDirectory(prefix="spider-gif-")
        self._shots: deque[_Shot] = deque()
        self._count = 0
        # The whole pictures of the first shot and of the latest.
        self._first = self._latest = Image.new("RGB", (0, 0))

    def add(self, frame: Image.Image, moment: Moment) -> None:
        """Keep a frame, as the patch in which it differs from the one before."""
        frame = frame.convert("RGB")
        patch, corner = None, (0, 0)
        if not self._shots:
            self._first = frame.copy()
        elif box := ImageChops.difference(frame, self._latest).getbbox():
            patch, corner = Path(self._folder.name, f"{self._count}.png"), box[:2]
            frame.crop(box).save(patch, compress_level=1)
        self._shots.append(_Shot(self._now(), moment, patch, corner))
        self._latest = frame
        self._count += 1
        if len(self._shots) > MAX_FRAMES:
            self._drop_the_first()

    def save(self, name: str) -> None:
        if self._count > MAX_FRAMES:
            log(f"{name} has only the last {MAX_FRAMES:,} frames; use a shorter script")
        try:
            with Path(name).open("wb") as file:
                file.writelines(self._as_gif())
        except OSError as error:
            raise UserError(f"can't write {name}: {error.strerror}; choose another place") from None

    def close(self) -> None:
        self._folder.cleanup()

    def _drop_the_first(self) -> None:
        """Forget the oldest frame, and make the next one the whole picture to start from."""
        self._shots.popleft()
        first = self._shots[0]
        if first.patch:
            self._first.paste(_read(first.patch), first.corner)
            first.patch.unlink()
            self._shots[0] = first._replace(patch=None, corner=(0, 0))

    def _as_gif(self) -> Iterator[bytes]:
        """Yield the GIF's bytes, a frame at a time. Pillow's `save` would gather them all first."""
        yield from GifImagePlugin.getheader(self._first.quantize(), info={"loop": 0})[0]
        for shot, milliseconds in self._timed_shots():
            # The default, median cut, is true enough to the felt that no patch shows against it.
            picture = (_read(shot.patch) if shot.patch else self._first).quantize()
            # Disposal 1 leaves a frame standing under the next patch.
            options = {"duration": milliseconds, "disposal": 1, "include_color_table": True}
            pieces = GifImagePlugin.getdata(picture, shot.corner, **options)
            yield from pieces
            # Pillow keeps the list in a class, which only the garbage collector would free.
            pieces.clear()
        yield _GIF_END

    def _timed_shots(self) -> Iterator[tuple[_Shot, int]]:
        """Yield the first shot and each that differs, with the milliseconds for which it stands."""
        standing, total = self._shots[0], 0
        for shot, following in pairwise(self._shots):
            total += _milliseconds(shot, following)
            if following.patch:
                yield standing, min(total, _MOST_MS)
                standing, total = following, 0
        yield standing, min(total + _LAST_MS, _MOST_MS)


def _read(path: Path) -> Image.Image:
    with Image.open(path) as picture:
        return picture.convert("RGB")


def _milliseconds(shot: _Shot, following: _Shot) -> int:
    """Return how long a frame stands before the following one."""
    if shot.moment is Moment.MOVING:
        return _MOTION_MS
    if following.seconds == shot.seconds:
        return _PRESS_MS
    waited = round(1000 * (following.seconds - shot.seconds))
    return min(max(waited, _SHORTEST_MS), _LONGEST_MS)
