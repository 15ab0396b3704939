"""The network's features, each with its number and its facts, as core/sizes.py lays them out.

Ranks count from 0 for an ace. A run's head is its highest card, and its tail its lowest.
"""

from itertools import product

from spider_device.coach.core import sizes
from spider_device.engine.cards import KING

RANKS = range(KING)
# A feature's number, and its facts.
Numbered = list[tuple[int, tuple[int, ...]]]


def _cells(first: int, *dimensions: int) -> Numbered:
    return list(enumerate(product(*map(range, dimensions)), first))


ROWS = _cells(sizes.ROWS, 6)
TURNING = _cells(sizes.TURNING, 5)
COVER = _cells(sizes.COVER, 6, 6)
MIX = _cells(sizes.MIX, 3, 5, 6)
UNSEEN = _cells(sizes.UNSEEN, 8, KING)
MISSING = _cells(sizes.MISSING, 4, 8)
HEAD = _cells(sizes.HEAD, 6, 4, KING)
TAIL = _cells(sizes.TAIL, 6, 2, KING)
_SPANS = [(reach, head, tail) for reach in range(3) for head in RANKS for tail in range(head + 1)]
SPAN: Numbered = list(enumerate(_SPANS, sizes.SPAN))
OVER = _cells(sizes.OVER, 3, 3, 4, KING)
BLOCK = _cells(sizes.BLOCK, 2, KING, KING)
