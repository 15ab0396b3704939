"""Points, sizes and boxes in a picture. The origin is top left, and y grows downwards."""

from typing import NamedTuple

# A whole pixel, or an offset of whole pixels: across, and down.
Pixel = tuple[int, int]
# A point that may lie between pixels, or a touch chip's reading.
Point = tuple[float, float]
# A width and a height.
Size = tuple[int, int]


class Box(NamedTuple):
    """A rectangle of pixels."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first x beyond it."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first y below it."""
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def inset(self, by: int) -> "Box":
        """With so much less on every side, or if that is negative, more."""
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def joined(self, other: "Box") -> "Box":
        """The least box that holds both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def overlaps(self, other: "Box") -> bool:
        x, y, width, height = self
        other_x, other_y, other_width, other_height = other
        return -other_width < other_x - x < width and -other_height < other_y - y < height
