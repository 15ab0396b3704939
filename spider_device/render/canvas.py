"""The few drawing operations that every screen is made of."""

from PIL import Image

from spider_device.render.fonts import Font, stencil


class Canvas:
    """`clipped` collects text that had no room, so that tests can insist on none."""

    def __init__(self, width: int, height: int, ink: int) -> None:
        self.image = Image.new("L", (width, height), ink)
        self.width, self.height = width, height
        self.clipped: list[str] = []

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

    def text(self, x: int, y: int, text: str, face: Font, ink: int, room: int | None = None) -> int:
        """Write from x, ending in dots if there is no room. Returns the x after it."""
        room = self.width - x if room is None else room
        if stencil(face, text).width > room:
            self.clipped.append(text)
            while text and face.width(text + "…") > room:
                text = text[:-1]
            text += "…"
        mask = stencil(face, text)
        self.stamp(x, y, mask, ink)
        return x + mask.width

    def centred(self, x: int, width: int, y: int, text: str, face: Font, ink: int) -> None:
        self.text(x + max(0, (width - face.width(text)) // 2), y, text, face, ink, width)
