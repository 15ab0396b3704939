"""A display that only remembers."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from spider_device.displays.display import Moment

if TYPE_CHECKING:
    from PIL.Image import Image


class VirtualDisplay:
    """Keeps the newest frame and brightness. A `watcher` is called with every frame.

    The big table paints each frame on the last, so whoever keeps one must copy it.
    """

    stale = False
    behind = 0

    def __init__(self, watcher: "Callable[[Image, Moment], None] | None" = None) -> None:
        self.frame: Image | None = None
        self.level = 0.0
        self._watcher = watcher

    def show(self, frame: "Image", moment: Moment) -> None:
        self.frame = frame
        if self._watcher:
            self._watcher(frame, moment)

    def light(self, level: float) -> None:
        self.level = level

    def close(self) -> None:
        pass
