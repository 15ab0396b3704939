"""Where the parts of the big table go, in a frame of any size.

From the top: the toolbar, the stock and the finished runs, the columns, any words, and the footer.
Lengths of text and of controls are in *ems*, the size of the usual font.
"""

from functools import cache
from typing import NamedTuple

from spider_device.engine import Table
from spider_device.engine.table import COLUMNS, RUNS_TO_WIN
from spider_device.plane import Box
from spider_device.render.big.cards import CardSize, least_step

# In points.
_LEAST_EM = 11
# In pixels. A smaller rank can't be read, and is not counted as drawn.
_LEAST_RANK = 6


class Measures(NamedTuple):
    """The measures of a whole frame. On HiDPI it has `density` pixels to a point."""

    width: int
    height: int
    density: float = 1

    @property
    def em(self) -> float:
        return max(_LEAST_EM * self.density, min(self.width / 70, self.height / 47))

    def ems(self, count: float) -> int:
        return max(1, round(count * self.em))

    @property
    def toolbar(self) -> Box:
        return Box(0, 0, self.width, self.ems(2.4))

    @property
    def footer(self) -> Box:
        return Box(0, self.height - self.ems(1.8), self.width, self.ems(1.8))

    @property
    def middle(self) -> Box:
        """All between the toolbar and the footer."""
        return Box(0, self.toolbar.bottom, self.width, self.footer.y - self.toolbar.bottom)

    @property
    def side(self) -> Box:
        """The right-hand part of the middle, which a menu beside the table takes."""
        width = min(self.ems(25), max(self.ems(18), round(self.width * 0.3)))
        return self.middle._replace(x=self.width - width, width=width)


class Spread(NamedTuple):
    """How one column's cards lie."""

    # The y of each, the face-down ones too.
    tops: list[int]
    rank_height: int
    # False if the cards lie too close for their ranks to be read.
    is_legible: bool


class Geometry:
    """The table, within one box of the frame."""

    def __init__(self, box: Box, strip: int = 0, ends_whole: bool = False) -> None:
        """`strip` is the height that words or the timeline take from the bottom of the box.

        With `ends_whole`, ranks shrink a little to keep a column's last card clear of the strip.
        """
        self._ends_whole = ends_whole
        self.box, self.floor = box, box.bottom - strip
        self.card = CardSize(min(box.width * 88 // 1000, box.height * 158 // 1000))
        self.pitch = min(box.width * 985 // 10_000, round(self.card.width * 1.32))
        self.left = box.x + (box.width - (COLUMNS - 1) * self.pitch - self.card.width) // 2
        self.right = self.column_x(COLUMNS - 1) + self.card.width
        # Those of the stock and the finished runs, which are smaller to leave the columns room.
        self.pile_card = CardSize(round(self.card.width * 0.5))
        gap = max(3, self.card.width // 11)
        self.piles_top = box.y + gap
        self.top = self.piles_top + self.pile_card.height + gap
        self.spread_of = cache(self._spread_of)

    def column_x(self, column: int) -> int:
        return self.left + column * self.pitch

    def column_box(self, column: int) -> Box:
        """Return a column's box, with the gaps beside it, so that no click falls between two."""
        x = self.column_x(column) - (self.pitch - self.card.width) // 2
        return Box(x, self.top, self.pitch, self.floor - self.top)

    def stock_box(self, row: int) -> Box:
        """Return the card that stands for one of the five rows.

        The next to be dealt is the last.
        """
        return self.pile_card.box_at(self.left + row * (self.pile_card.width // 4), self.piles_top)

    def slot_box(self, slot: int) -> Box:
        pitch = round(self.pile_card.width * 1.1)
        x = self.right - self.pile_card.width - (RUNS_TO_WIN - 1 - slot) * pitch
        return self.pile_card.box_at(x, self.piles_top)

    def card_box(self, table: Table, column: int, index: int) -> Box:
        tops = self.spread(table, column).tops
        return self.card.box_at(self.column_x(column), tops[index] if tops else self.top)

    def spread(self, table: Table, column: int) -> Spread:
        return self.spread_of(len(table.columns[column]), table.face_down[column])

    def _spread_of(self, count: int, down: int) -> Spread:
        """Return how so many cards lie, of which so many are face down.

        A tall column closes up evenly, then runs off the table, and then prints smaller.
        """
        card = self.card
        steps, room = count - down - 1, self.floor - self.top - card.margin
        rank_height = card.rank_height
        snug = least_step(rank_height)
        back_step, step = max(2, round(card.width * 0.1)), round(snug * 1.22)

        def widest_step(last_card: int) -> int:
            return (room - last_card - down * back_step) // max(steps, 1)

        if widest_step(card.height) < step:
            back_step = max(2, back_step * 2 // 3)
            # The last card is shown whole, or else only its top is, before the ranks must shrink.
            with_it_whole = widest_step(card.height)
            with_its_top = min(snug, widest_step(snug * 3 // 2))
            if self._ends_whole:
                with_its_top = min(with_its_top, least_step(max(_LEAST_RANK, rank_height * 3 // 4)))
            step = min(step, max(with_it_whole, with_its_top))
        while rank_height > _LEAST_RANK and least_step(rank_height) > step:
            rank_height -= 1
        step = max(step, 1)
        tops = [self.top + index * back_step for index in range(down)]
        tops += [self.top + down * back_step + index * step for index in range(steps + 1)]
        return Spread(tops, rank_height, is_legible=steps < 1 or least_step(rank_height) <= step)
