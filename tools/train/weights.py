"""What is learnt: a row for each feature, and coarse rows that related features share.

A feature's weights are the sum of its own row and its coarse ones, so a rare feature learns from
its common relatives.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from spider_device.coach.core import sizes

Floats = NDArray[np.float32]
PLAIN = sizes.SHARED + sizes.SUITED
_Trait = tuple[str | int, ...]


def _traits() -> Iterator[tuple[int, list[_Trait]]]:
    for down in range(5):
        yield sizes.TURNING + down, [("turning",), ("down", down)]
    for down, breaks in product(range(6), range(5)):
        yield sizes.COVER + 5 * down + breaks, [("down", down), ("breaks", breaks)]
    for at in range(sizes.HEAD - sizes.MIX):
        yield sizes.MIX + at, [("changes", at % 6)]
    for depth, base, rank in product(range(4), range(4), range(13)):
        by_rank: list[_Trait] = [("head on", base, rank), ("head at", depth, rank)]
        feature = sizes.HEAD + (depth * 4 + base) * 13 + rank
        yield feature, [("base", base), ("place", depth, base), *by_rank]
    for depth, ends, rank in product(range(4), range(2), range(13)):
        feature = sizes.TAIL + (depth * 2 + ends) * 13 + rank
        yield feature, [("end", depth, ends), ("tail", ends, rank)]
    for head in range(13):
        for tail in range(head + 1):
            yield sizes.SPAN + head * 13 + tail, [("length", head - tail + 1)]


_TRAITS = dict(_traits())
_NAMES = dict.fromkeys(trait for traits in _TRAITS.values() for trait in traits)
_ROW_OF = {trait: at for at, trait in enumerate(_NAMES, sizes.FEATURES)}
ROWS = sizes.FEATURES + len(_ROW_OF)
# 1 where a feature has a coarse row.
_SHARES = np.zeros((sizes.FEATURES, len(_ROW_OF)), np.float32)
for _feature, _its in _TRAITS.items():
    _SHARES[_feature, [_ROW_OF[trait] - sizes.FEATURES for trait in _its]] = 1
HAS_RELATIVES = np.pad(_SHARES.any(axis=1), (0, len(_ROW_OF)))[:, None]


def by_feature(rows: Floats) -> Floats:
    return rows[: sizes.FEATURES] + _SHARES @ rows[sizes.FEATURES :]


def by_row(slopes: Floats) -> Floats:
    """Each coarse row has the slopes of all who share it."""
    return np.concatenate([slopes, _SHARES.T @ slopes])


def first_guess(chance: np.random.Generator) -> Floats:
    """From random weights alone it never wins, and so never learns."""
    rows = chance.uniform(-0.01, 0.01, (ROWS, sizes.ROW)).astype(np.float32)
    rows[:, PLAIN:] = 0
    for count in range(6):
        rows[count, PLAIN:] = 8.5 - 0.65 * count
        rows[_ROW_OF["down", count], PLAIN:] = -0.15 * count
    for length in range(1, 14):
        rows[_ROW_OF["length", length], PLAIN:] = length * (0.002 * length - 0.03)
    rows[sizes.EMPTY, PLAIN:] = 0.4
    rows[_ROW_OF["base", sizes.ON_OTHER_SUIT], PLAIN:] = -0.13
    rows[_ROW_OF["base", sizes.ON_WRONG_RANK], PLAIN:] = -0.18
    return rows
