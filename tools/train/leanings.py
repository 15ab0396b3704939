"""Broad ways to tilt a network, such as the cost of a break in rank.

Knowing the odds best is not quite winning most: the search seeks out whatever the network
overrates. So these are tuned by who wins, in games played leaning one way and then the other.
"""

from array import array
from collections.abc import Iterator
from itertools import product

import numpy as np

from spider_device.coach.core import sizes
from spider_device.coach.network import Network

from . import numbering
from .numbering import BASES, BREAKS, CHANGES, DEPTHS, DOWN, NO_OR_YES, RANKS
from .weights import Floats

_ACE, _SEVEN, _KING = 0, 6, 12
# A leaning's name, a feature, and what one unit of the leaning adds to that feature. A leaning's
# index is that at which its name first comes, so a name is given even where it adds nothing.
_Effects = Iterator[tuple[str, int, float]]


def _of_face_down_cards() -> _Effects:
    """Yield the leanings about empty columns, cards that turn and cards that stay hidden."""
    yield "empty column", sizes.EMPTY, 3
    yield "last card turns", numbering.turning(0), 3
    for down in numbering.DOWN_WHEN_TURNING:
        yield "card turns", numbering.turning(down), 3
        yield from _of_a_cover(numbering.turning(down), down, breaks=0)
    for down, breaks in product(DOWN, BREAKS):
        yield from _of_a_cover(numbering.cover(down, breaks), down, breaks)


def _of_a_cover(feature: int, down: int, breaks: int) -> _Effects:
    """Yield the leanings of one feature that has `down` hidden cards under `breaks` breaks."""
    yield "face down", feature, down
    yield "face down, squared", feature, down * down / 4
    yield "any face down", feature, 2 if down else 0
    yield "face down under breaks", feature, down * breaks / 4


def _of_tangles() -> _Effects:
    """Yield the leanings about a column's breaks in rank and changes of suit."""
    for any_down, breaks, changes in product(NO_OR_YES, BREAKS, CHANGES):
        feature = numbering.mix(any_down, breaks, changes)
        yield f"first breaks {any_down}", feature, 3 * breaks / (breaks + 1)
        yield "first changes", feature, 3 * changes / (changes + 1)
        yield f"one run {any_down}", feature, 0 if breaks or changes else 2


def _of_runs() -> _Effects:
    """Yield the leanings about a run's head, its last card and its length."""
    for rank in RANKS:
        for depth, base in product(DEPTHS, BASES):
            yield from _of_a_head(depth, base, rank)
        free_card = numbering.tail(depth=0, ends_sequence=1, rank=rank)
        yield "free ace", free_card, 2 if rank == _ACE else 0
        yield "free rank", free_card, _highness(rank)
        for tail in range(rank + 1):
            feature, length = numbering.span(rank, tail), rank - tail + 1
            yield "cards", feature, length / 2
            yield "run, squared", feature, length * length / 25
            yield "run from a king", feature, length / 3 if rank == _KING else 0


def _of_a_head(depth: int, base: int, rank: int) -> _Effects:
    """Yield the leanings of a run's highest card, by its depth, what it lies on and its rank."""
    feature, on_table = numbering.head(depth, base, rank), base == sizes.ON_TABLE
    if base in (sizes.ON_OTHER_SUIT, sizes.ON_WRONG_RANK):
        yield f"lies on {base}", feature, 1
        yield f"lies on {base}, near the end", feature, 1 if depth < 2 else 0
        yield f"lies on {base}, by rank", feature, _highness(rank)
    name = "king at base" if on_table else "buried king"
    yield name, feature, 2 if rank == _KING else 0
    yield "rank at base", feature, _highness(rank) if on_table else 0


def _highness(rank: int) -> float:
    """Return a rank as a number from -1.5 for an ace to 1.5 for a king."""
    return (rank - _SEVEN) / 4


def _effects() -> Floats:
    """Return a table with a row for each feature, and a column for each leaning."""
    effects: dict[str, Floats] = {}
    for name, feature, amount in (*_of_face_down_cards(), *_of_tangles(), *_of_runs()):
        effects.setdefault(name, np.zeros(sizes.FEATURES, np.float32))[feature] = amount
    return np.stack(list(effects.values()), axis=1)


# What one unit of each leaning adds to each feature's plain weight.
_EFFECTS = _effects()
# Each leaning has one amount for lines that turn a card, and one for those that don't.
SHAPE = (_EFFECTS.shape[1], sizes.PLAIN)


def leaning(net: Network, amounts: Floats) -> Network:
    """Return the network with these amounts of each leaning added to its tilt."""
    tilt = np.array(net.tilt) + np.rint(sizes.SCALE * _EFFECTS @ amounts).ravel()
    return net._replace(tilt=array("h", tilt.astype(np.int16).tobytes()))
