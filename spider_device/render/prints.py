"""The sizes that ranks and suits may be printed in, on cards of a given width."""

from itertools import pairwise
from typing import NamedTuple

from spider_device.render.sprites import NARROW, RANK_HEIGHTS, SUIT_HEIGHTS

# ISO 9241 asks for 16 minutes of arc, which is this much at 30 cm.
LEGIBLE_MM = 1.39
# The width of the widest rank, by its height.
_TEN_WIDTHS = {22: 20, 15: 11, 11: 10, 9: 9, 7: 6}
# A pixel before a ten, one between it and its suit, and one after.
_LEAST_PAPER = 3
# A suit may be smaller than its rank, down to this.
_SMALL_SUIT = 9
# A print is used only if the table is high enough for this many ranks. One that few columns could
# keep would only make the table uneven.
_RANKS_IN_A_COLUMN = 9


class Print(NamedTuple):
    """How large a run's cards are printed."""

    # Of the rank's sprite.
    height: int
    # Of the suit beside it, or NARROW. None where that has room only under the last card.
    suit: int | None
    # Paper above and below the ranks, and between two of them.
    pad: int = 1
    gap: int = 2


# A column's print for its locked cards, and that for its movable run.
PrintPair = tuple[Print, Print]


def choose_prints(
    paper_width: int, tallest: int, table_height: int, pixel_mm: float
) -> tuple[list[PrintPair], list[Print]]:
    """Return the legible pairs that a column may use, and the smaller prints for its locked cards.

    Both lists have the largest first. No rank is higher than `tallest`.
    """
    fitting = _side_by_side(paper_width, tallest)
    if not fitting:
        narrow, rank_alone = Print(7, NARROW), Print(9, None)
        return [(narrow, rank_alone), (narrow, narrow)], []
    legible = _legible(fitting, table_height, pixel_mm)
    too_small = [size for size in fitting if size.height < legible[-1].height]
    return _pairs(legible), too_small[-2:]


def _side_by_side(paper_width: int, tallest: int) -> list[Print]:
    """Return the prints in which a ten and its suit fit side by side.

    Each has the largest such suit.
    """
    found = []
    for rank in RANK_HEIGHTS:
        least = min(rank, _SMALL_SUIT)
        most = min(rank, paper_width - _TEN_WIDTHS[rank] - _LEAST_PAPER)
        suits = [height for height in SUIT_HEIGHTS if least <= height <= most]
        if rank <= tallest and suits:
            found.append(Print(rank, max(suits)))
    return found


def _legible(fitting: list[Print], table_height: int, pixel_mm: float) -> list[Print]:
    """Return the prints that are legible and not too large, or else the nearest."""
    readable = [size for size in fitting if size.height * pixel_mm >= LEGIBLE_MM]
    if not readable:
        return [fitting[0]]
    kept = [
        size for size in readable if _RANKS_IN_A_COLUMN * (size.height + size.gap) <= table_height
    ]
    return kept or [readable[-1]]


def _pairs(legible: list[Print]) -> list[PrintPair]:
    """Return pairs of prints, for the locked cards and for the movable run, from airy to tight.

    At each step down, the locked cards shrink first.
    """
    largest = legible[0]
    airy = largest._replace(pad=3 if largest.height > 15 else 2, gap=2 + largest.height // 11)
    pairs = [(airy, airy), (largest, largest)]
    for larger, smaller in pairwise(legible):
        pairs += [(smaller, larger), (smaller, smaller)]
    return pairs
