"""When to show which frame of a motion. The game is ahead of it already, and a press ends it."""

from PIL import Image

from spider_device.render.film import Part


class Animation:
    """The frames of one turn."""

    def __init__(self, parts: list[Part], frame_seconds: float, now: float) -> None:
        self._parts, self._frame_seconds = parts, frame_seconds
        # The first frame already shows the cards under way.
        self._began = now - frame_seconds
        # When the next frame is due, or None once it is over.
        self.due = now if parts else None

    def frame(self, now: float) -> Image.Image | None:
        """The frame for this moment, or None once it is over."""
        while self._parts and now - self._began >= self._parts[0].seconds:
            # A part that is over is let go, with its pictures.
            self._began += self._parts.pop(0).seconds
        if not self._parts:
            self.due = None
            return None
        self.due = now + self._frame_seconds
        return self._parts[0].paint((now - self._began) / self._parts[0].seconds)
