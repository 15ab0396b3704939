"""The number of each of the network's features, as core/sizes.py lays them out.

Ranks count from 0 for an ace. A run's head is its highest card, and its tail its lowest.
"""

from spider_device.coach.core import sizes
from spider_device.engine.cards import KING

# The values that a feature's facts can have.
ROWS_LEFT = range(6)
DOWN_WHEN_TURNING = range(5)
DOWN = range(6)
BREAKS = range(5)
CHANGES = range(6)
# How hard a run is to get at, and what it lies on.
DEPTHS = range(4)
BASES = range(4)
RANKS = range(KING)
NO_OR_YES = range(2)


def rows(left: int) -> int:
    """Return the feature for so many rows left to deal."""
    return sizes.ROWS + left


def turning(down: int) -> int:
    """Return the feature for a column whose card is about to turn, by its `down` hidden cards."""
    return sizes.TURNING + down


def cover(down: int, breaks: int) -> int:
    """Return the feature for `down` face-down cards, under cards with so many breaks in rank."""
    return sizes.COVER + down * len(BREAKS) + breaks


def mix(any_down: int, breaks: int, changes: int) -> int:
    """Return the feature for a column's breaks in rank and changes of suit."""
    return sizes.MIX + (any_down * len(BREAKS) + breaks) * len(CHANGES) + changes


def head(depth: int, base: int, rank: int) -> int:
    """Return the feature for a run's highest card, by its depth and what it lies on."""
    return sizes.HEAD + (depth * len(BASES) + base) * KING + rank


def tail(depth: int, ends_sequence: int, rank: int) -> int:
    """Return the feature for a run's lowest card, by its depth and whether it ends a sequence."""
    return sizes.TAIL + (depth * len(NO_OR_YES) + ends_sequence) * KING + rank


def span(head_rank: int, tail_rank: int) -> int:
    """Return the feature for a run from one rank down to another."""
    return sizes.SPAN + head_rank * KING + tail_rank
