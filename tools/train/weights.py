"""From what is learnt about traits to the network's weights, and back.

Most of the hidden sums watch one rank each. The thirteen ranks have sums of the same few kinds, and
each kind is learnt once. The other sums watch the whole table.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spider_device.coach.core import sizes
from spider_device.engine.cards import KING

from . import traits

Floats = NDArray[np.float32]
PLAIN = sizes.SHARED + sizes.SUITED
# The kinds for each rank. They are even, since the sums count for and against by turns.
_SHARED_KINDS, _SUITED_KINDS = 6, 2
_KINDS = _SHARED_KINDS + _SUITED_KINDS
# Their places in a feature's row: rank by rank, and then the rest.
_BY_RANK = np.hstack(
    [
        np.arange(KING * _SHARED_KINDS).reshape(KING, -1),
        np.arange(KING * _SUITED_KINDS).reshape(KING, -1) + sizes.SHARED,
    ]
).ravel()
_WHOLE = np.setdiff1d(np.arange(sizes.ROW), _BY_RANK)


def _marks(views: Sequence[traits.Traits]) -> tuple[dict[traits.Trait, int], Floats]:
    """A number for each trait, and a table with a 1 where a feature has it in a view."""
    found = [(f, at, trait) for at, view in enumerate(views) for f, its in view for trait in its]
    numbers = {trait: at for at, trait in enumerate(dict.fromkeys(each[2] for each in found))}
    marks = np.zeros((sizes.FEATURES, len(views), len(numbers)), np.float32)
    for feature, view, trait in found:
        marks[feature, view, numbers[trait]] = 1
    return numbers, marks.reshape(-1, len(numbers))


_ROW_OF, _OF_THE_TABLE = _marks([traits.of_the_table()])
_, _FROM_A_RANK = _marks([traits.seen_from(rank) for rank in range(KING)])
_SPLIT = len(_ROW_OF) * len(_WHOLE)
# How many numbers are learnt.
COUNT = _SPLIT + _FROM_A_RANK.shape[1] * _KINDS


def by_feature(learnt: Floats) -> Floats:
    weights = np.empty((sizes.FEATURES, sizes.ROW), np.float32)
    weights[:, _WHOLE] = _OF_THE_TABLE @ learnt[:_SPLIT].reshape(-1, len(_WHOLE))
    by_rank = _FROM_A_RANK @ learnt[_SPLIT:].reshape(-1, _KINDS)
    weights[:, _BY_RANK] = by_rank.reshape(sizes.FEATURES, -1)
    return weights


def by_trait(slopes: Floats) -> Floats:
    """Each trait has the slopes of all who share it."""
    whole = _OF_THE_TABLE.T @ slopes[:, _WHOLE]
    by_rank = _FROM_A_RANK.T @ slopes[:, _BY_RANK].reshape(-1, _KINDS)
    return np.concatenate([whole.ravel(), by_rank.ravel()])


def first_guess(chance: np.random.Generator) -> Floats:
    """From random weights alone it never wins, and so never learns."""
    learnt: Floats = chance.uniform(-0.01, 0.01, COUNT).astype(np.float32)
    learnt[_SPLIT:] *= 3
    plain = learnt[:_SPLIT].reshape(-1, len(_WHOLE))[:, -2:]
    plain[:] = 0
    for count in range(6):
        plain[_ROW_OF["rows", count]] = 8.5 - 0.65 * count
        plain[_ROW_OF["down", count]] = -0.15 * count
    for length in range(1, KING + 1):
        plain[_ROW_OF["length", length]] = length * (0.002 * length - 0.03)
    plain[_ROW_OF["empty",]] = 0.4
    plain[_ROW_OF["base", sizes.ON_OTHER_SUIT]] = -0.13
    plain[_ROW_OF["base", sizes.ON_WRONG_RANK]] = -0.18
    return learnt
