"""Every measure on the screen, derived from its size in pixels and in millimetres."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from spider_device.engine.table import COLUMNS
from spider_device.render.fonts import Font, font
from spider_device.render.sprites import NARROW, RANK_HEIGHTS, SUIT_HEIGHTS

# ISO 9241 asks for 16 minutes of arc, which is this much at 30 cm.
LEGIBLE_MM = 1.39
# In colour, a wider card or a taller mark would take a move past its share of the bus.
_WIDEST_IN_COLOUR, _TALLEST_IN_COLOUR = 32, 18
_TEN_WIDTHS = {22: 20, 15: 11, 11: 10, 9: 9, 7: 6}
# Least width and height; the height of the header's marks; fonts for small print, the footer,
# sentences, menu rows and titles.
_CLASSES = (
    (400, 280, 13, ("7x13", "7x13B", "9x15", "9x15B", "10x20")),
    (240, 220, 9, ("6x10", "6x13", "7x13", "7x13B", "9x15B")),
    (260, 160, 9, ("5x8", "6x10", "6x13", "7x13B", "7x13B")),
    (240, 0, 7, ("5x8", "5x8", "6x10", "6x10", "7x13B")),
    (0, 0, 7, ("5x8", "5x8", "5x8", "6x10", "6x10")),
)


class Print(NamedTuple):
    """How large a run's cards are printed."""

    rank: int
    # The height of the suit beside the rank, or None where it has room only under the last card.
    suit: int | None
    # Paper above and below the ranks, and between two of them.
    pad: int = 1
    gap: int = 2

    @property
    def height(self) -> int:
        return self.rank or 7


class Layout:
    def __init__(
        self, width: int, height: int, mono: bool, pixel_mm: float, *, under: str = ""
    ) -> None:
        """`under` is what has a strip under the table: a "caption" or a "bar"."""
        self.width, self.height, self.mono, self.pixel_mm = width, height, mono, pixel_mm
        self.size = (width, height)
        self.glyph, self._fonts = next(
            (glyph, fonts) for w, h, glyph, fonts in _CLASSES if width >= w and height >= h
        )
        self.narrow = width < 240
        self.roomy = height >= 220 and not self.narrow
        # On 128 pixels the last column loses a pixel of margin, which gives every card one more.
        self.pitch = (width + 2 * self.narrow) // COLUMNS
        self.card_width = self.pitch - (1 if self.pitch < 30 else 2)
        self.card_width = self.card_width if mono else min(self.card_width, _WIDEST_IN_COLOUR)
        self.left = max(0, (width - (COLUMNS - 1) * self.pitch - self.card_width) // 2)
        self.stripe = 3 if self.roomy else 2
        self.marker = self.glyph // 2
        self.header = self.glyph + (8 if self.roomy else 6)
        self.footer_lines = 1 + self.narrow
        line = int(self._fonts[1].rstrip("B").split("x")[1])
        self.footer = (line + self.narrow) * self.footer_lines + 3 - self.narrow
        self.table_top = self.header + (self.roomy or not mono)
        self.caption_lines = 6 if self.narrow else 5 if width < 320 and self.roomy else 4
        self.strip = (26 if self.roomy else 13) if under == "bar" else 0
        if under == "caption":
            self.strip = self.prose.height * self.caption_lines + 4
        self.table_height = height - self.footer - self.strip - self.table_top
        # Below the cards goes the cursor, or the mark of a target.
        self.column_height = self.table_height - self.marker - 1
        self.margin = 8 if self.roomy else 3 if self.narrow else 4
        self._choose_prints(self.table_height + self.strip)

    def column_x(self, column: int) -> int:
        return self.left + column * self.pitch

    def _choose_prints(self, room: int) -> None:
        inside = self.card_width - 2 * self.mono
        tallest = max(7, min(self.card_width * 2 // 3, inside if self.mono else _TALLEST_IN_COLOUR))
        # The suit under a free card's rank.
        self.large_suit = next(height for height in SUIT_HEIGHTS if height <= tallest)
        fitting = []
        for rank in (height for height in RANK_HEIGHTS if height <= tallest):
            most = min(rank, inside - _TEN_WIDTHS[rank] - 3)
            if suit := next((h for h in SUIT_HEIGHTS if min(rank, 9) <= h <= most), None):
                fitting.append(Print(rank, suit))
        if not fitting:
            least = Print(NARROW, NARROW)
            self.prints, self.small_prints = [(least, Print(9, None)), (least, least)], []
            return
        legible = [each for each in fitting if each.rank * self.pixel_mm >= LEGIBLE_MM] or fitting[
            :1
        ]
        # A size that few columns could keep would only make the table uneven.
        legible = [each for each in legible if room >= 9 * (each.rank + 2)] or legible[-1:]
        airy = legible[0]._replace(pad=2 + (legible[0].rank > 15), gap=2 + legible[0].rank // 11)
        # For the locked cards and for the movable run, the largest first. All are legible.
        self.prints = [(airy, airy), (legible[0], legible[0])]
        for larger, smaller in pairwise(legible):
            self.prints += [(smaller, larger), (smaller, smaller)]
        # What locked cards may shrink to, before any is hidden.
        self.small_prints = [each for each in fitting if each.rank < legible[-1].rank][-2:]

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
