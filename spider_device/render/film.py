"""What an animation is made of, on a panel and on the big table alike."""

from typing import NamedTuple, Protocol

from PIL import Image

from spider_device.engine import Table
from spider_device.engine.table import Play

# A part may draw each frame on the picture of the one before. Then it lists the boxes that it has
# changed under this key, in the picture's `info`.
CHANGED = "changed"


class ShownTurn(NamedTuple):
    """The moves to show, and the table that they are made on."""

    before: Table
    moves: tuple[Play, ...]
    # They are taken back, which is the same film backwards.
    back: bool = False
    # How far the pointer has carried the cards already, across and down.
    dragged: tuple[int, int] | None = None
    # The most that a frame may change.
    most_pixels: float = float("inf")


class Part(Protocol):
    """One stretch of an animation."""

    @property
    def seconds(self) -> float: ...

    def paint(self, share: float) -> Image.Image:
        """The frame after this share of its time."""
