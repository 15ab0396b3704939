"""The few drawing operations that every screen is made of."""

from typing import NamedTuple

from PIL import Image

from spider_device.render.fonts import Font, stencil
from spider_device.ui.events import Input
from spider_device.ui.views import Spot


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)


class Place(NamedTuple):
    """Something that can be clicked. A later one lies on top."""

    box: Box
    target: Spot | Input
    # For a card, tight around its rank's ink.
    rank: Box | None = None


class Canvas:
    """`clipped` collects text that had no room, so that tests can insist on none."""

    def __init__(self, width: int, height: int, ink: int) -> None:
        self.image = Image.new("L", (width, height), ink)
        self.width, self.height = width, height
        self.clipped: list[str] = []
        # In parts, each with where it is placed, so that a frame need not move them all.
        self._places: list[tuple[int, int, Place | Canvas]] = []

    def mark(self, box: Box, target: Spot | Input, rank: Box | None = None) -> None:
        self._places.append((0, 0, Place(box, target, rank)))

    def places(self) -> list[Place]:
        return [
            Place(box.moved(x, y), target, rank.moved(x, y) if rank else None)
            for x, y, part in self._places
            for box, target, rank in (part.places() if isinstance(part, Canvas) else [part])
        ]

    def fill(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        if width > 0 and height > 0:
            self.image.paste(ink, (x, y, x + width, y + height))

    def box(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        """Filled, with its corners off."""
        self.fill(x + 1, y, width - 2, height, ink)
        self.fill(x, y + 1, width, height - 2, ink)

    def outline(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        for edge in (y, y + height - 1):
            self.fill(x + 1, edge, width - 2, 1, ink)
        for edge in (x, x + width - 1):
            self.fill(edge, y + 1, 1, height - 2, ink)

    def arrow(self, middle: int, y: int, height: int, ink: int, *, down: bool = False) -> None:
        for row in range(height):
            self.fill(middle - row, y + (height - 1 - row if down else row), 2 * row + 1, 1, ink)

    def stamp(self, x: int, y: int, mask: Image.Image, ink: int) -> None:
        self.image.paste(ink, (x, y, x + mask.width, y + mask.height), mask)

    def place(self, x: int, y: int, other: "Canvas") -> None:
        self.image.paste(other.image, (x, y))
        self.clipped += other.clipped
        self._places.append((x, y, other))

    def text(self, x: int, y: int, text: str, face: Font, ink: int, room: int | None = None) -> int:
        """Write from x, ending in dots if there is no room. Returns the x after it."""
        room = self.width - x if room is None else room
        if text and stencil(face, text).width > room:
            self.clipped.append(text)
            while text and face.width(text + "…") > room:
                text = text[:-1]
            text += "…"
        mask = stencil(face, text)
        self.stamp(x, y, mask, ink)
        return x + mask.width

    def centred(self, x: int, width: int, y: int, text: str, face: Font, ink: int) -> None:
        self.text(x + max(0, (width - face.width(text)) // 2), y, text, face, ink, width)
