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

from .weights import Floats

_KING = 12


def _of_columns() -> Iterator[tuple[str, int, float]]:
    yield "empty column", sizes.EMPTY, 3
    yield "last card turns", sizes.TURNING, 3
    turning = [(sizes.TURNING + down, down, 0) for down in range(5)]
    covered = [
        (sizes.COVER + 5 * d + breaks, d, breaks) for d, breaks in product(range(6), range(5))
    ]
    for feature, _, _ in turning:
        yield "card turns", feature, 3
    for feature, down, breaks in turning + covered:
        yield "face down", feature, down
        yield "face down, squared", feature, down * down / 4
        yield "any face down", feature, 2 * (down > 0)
        yield "face down under breaks", feature, down * breaks / 4
    for hides, breaks, changes in product(range(2), range(5), range(6)):
        feature = sizes.MIX + (hides * 5 + breaks) * 6 + changes
        yield f"first breaks {hides}", feature, 3 * breaks / (breaks + 1)
        yield "first changes", feature, 3 * changes / (changes + 1)
        yield f"one run {hides}", feature, 2 * (breaks + changes == 0)


def _of_runs() -> Iterator[tuple[str, int, float]]:
    for rank in range(13):
        high = (rank - 6) / 4
        for depth, base in product(range(4), range(4)):
            feature = sizes.HEAD + (depth * 4 + base) * 13 + rank
            on_table = base == sizes.ON_TABLE
            if base >= sizes.ON_OTHER_SUIT:
                yield f"lies on {base}", feature, 1
                yield f"lies on {base}, near the end", feature, depth < 2
                yield f"lies on {base}, by rank", feature, high
            yield "king at base" if on_table else "buried king", feature, 2 * (rank == _KING)
            yield "rank at base", feature, on_table * high
        yield "free ace", sizes.TAIL + 13 + rank, 2 * (rank == 0)
        yield "free rank", sizes.TAIL + 13 + rank, high
        for tail in range(rank + 1):
            feature, length = sizes.SPAN + rank * 13 + tail, rank - tail + 1
            yield "cards", feature, length / 2
            yield "run, squared", feature, length * length / 25
            yield "run from a king", feature, (rank == _KING) * length / 3


def _effects() -> Floats:
    effects: dict[str, Floats] = {}
    for name, feature, amount in (*_of_columns(), *_of_runs()):
        effects.setdefault(name, np.zeros(sizes.FEATURES, np.float32))[feature] = amount
    return np.stack(list(effects.values()), axis=1)


# What one unit of each leaning adds to each feature's plain weight.
_EFFECTS = _effects()
# Each leaning has one amount for lines that turn a card, and one for those that don't.
SHAPE = (_EFFECTS.shape[1], 2)


def leaning(net: Network, amounts: Floats) -> Network:
    tilt = np.array(net.tilt) + np.rint(1024 * _EFFECTS @ amounts).ravel()
    return net._replace(tilt=array("h", tilt.astype(np.int16).tobytes()))
