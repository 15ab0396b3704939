"""Every measure on the screen, derived from its size."""

from functools import cached_property

from spider_device.engine.table import COLUMNS
from spider_device.render.fonts import Font, font

# Least width and height; glyph height; fonts for small print, footer, body and headings.
_CLASSES = (
    (400, 280, 13, ("7x13", "7x13B", "9x15", "9x15B", "10x20")),
    (240, 220, 9, ("6x10", "6x13", "7x13", "7x13B", "9x15B")),
    (260, 160, 9, ("5x8", "6x10", "6x13", "7x13B", "7x13B")),
    (0, 0, 7, ("5x8", "5x8", "6x10", "6x10", "7x13B")),
)


class Layout:
    def __init__(self, width: int, height: int, mono: bool, *, captioned: bool = False) -> None:
        self.width, self.height, self.mono = width, height, mono
        self.size = (width, height)
        self.glyph, self._fonts = next(
            (glyph, fonts) for w, h, glyph, fonts in _CLASSES if width >= w and height >= h
        )
        self.roomy = height >= 220
        self.pitch = width // COLUMNS
        self.left = width % COLUMNS // 2
        # A pixel on each side is kept for the cursor's outline.
        self.card_width = self.pitch - 2
        self.step = self.glyph + (3 if not self.roomy else 5 if self.glyph > 9 else 4)
        self.tight_step = self.glyph + 1
        self.card_height = self.step + (8 if self.roomy else self.step // 3)
        self.stripe = 3 if self.roomy or not mono else 2
        self.fold = 5 if self.glyph > 7 else 4
        self.marker = self.glyph // 2 + 1
        self.header = self.glyph + (11 if self.roomy else 6)
        self.footer = int(self._fonts[1].rstrip("B").split("x")[1]) + (4 if self.roomy else 3)
        self.table_top = self.header + (2 if self.roomy else 0)
        self.caption_lines = 5 if width < 320 and self.roomy else 4
        self.caption = self.prose.height * self.caption_lines + 4 if captioned else 0
        self.table_height = height - self.footer - self.caption - self.table_top
        # Below the cards go the target's marker and the gap that lifted cards open.
        self.column_height = self.table_height - self.marker - 4
        self.margin = 8 if self.roomy else 4

    def column_x(self, column: int) -> int:
        return self.left + column * self.pitch

    @cached_property
    def small(self) -> Font:
        return font(self._fonts[0])

    @cached_property
    def bar(self) -> Font:
        return font(self._fonts[1])

    @cached_property
    def prose(self) -> Font:
        """For whole sentences, where the smallest print would be hard going."""
        return self.bar if self.glyph > 7 else self.body

    @cached_property
    def body(self) -> Font:
        return font(self._fonts[2])

    @cached_property
    def strong(self) -> Font:
        return font(self._fonts[3])

    @cached_property
    def heading(self) -> Font:
        return font(self._fonts[4])
