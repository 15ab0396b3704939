"""From what is learnt about traits to the network's weights, and back.

Most of the hidden sums watch one rank each. The thirteen ranks have sums of the same few kinds, and
each kind is learnt once. The other sums watch the whole table.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spider_device.coach.core import sizes
from spider_device.engine.cards import KING

from . import numbering, traits

Floats = NDArray[np.float32]
# Where the plain weights begin, in a feature's row.
FIRST_PLAIN = sizes.SHARED + sizes.SUITED
# The kinds for each rank. They are even, since the sums count for and against by turns.
_SHARED_KINDS, _SUITED_KINDS = 6, 2
_KINDS = _SHARED_KINDS + _SUITED_KINDS
# Where those sums are in a feature's row, rank by rank.
_BY_RANK = np.hstack(
    [
        np.arange(KING * _SHARED_KINDS).reshape(KING, -1),
        np.arange(KING * _SUITED_KINDS).reshape(KING, -1) + sizes.SHARED,
    ]
).ravel()
# Where the rest are: the sums that watch the whole table, and last, the plain weights.
_WHOLE = np.setdiff1d(np.arange(sizes.ROW), _BY_RANK)


def _marks(viewpoints: Sequence[traits.Traits]) -> tuple[dict[traits.Trait, int], Floats]:
    """Return a number for each trait, and a table of which features have it.

    The table has a row for each feature from each viewpoint, and a column for each trait.
    """
    numbers: dict[traits.Trait, int] = {}
    ones = []
    for viewpoint, features in enumerate(viewpoints):
        for feature, its_traits in features:
            for trait in its_traits:
                number = numbers.setdefault(trait, len(numbers))
                ones.append((feature, viewpoint, number))
    marks = np.zeros((sizes.FEATURES, len(viewpoints), len(numbers)), np.float32)
    for cell in ones:
        marks[cell] = 1
    return numbers, marks.reshape(-1, len(numbers))


_TABLE_TRAITS, _OF_THE_TABLE = _marks([traits.of_the_table()])
_RANK_TRAITS, _FROM_A_RANK = _marks([traits.seen_from(rank) for rank in numbering.RANKS])
# What is learnt is one flat array of COUNT numbers. Up to _SPLIT it has a row for each trait of the
# table, and from there on, a row for each trait that is seen from a rank.
_SPLIT = len(_TABLE_TRAITS) * len(_WHOLE)
COUNT = _SPLIT + len(_RANK_TRAITS) * _KINDS


def by_feature(learnt: Floats) -> Floats:
    """Return the network's weights, a row for each feature: the sum over the feature's traits."""
    weights = np.empty((sizes.FEATURES, sizes.ROW), np.float32)
    weights[:, _WHOLE] = _OF_THE_TABLE @ learnt[:_SPLIT].reshape(-1, len(_WHOLE))
    by_rank = _FROM_A_RANK @ learnt[_SPLIT:].reshape(-1, _KINDS)
    weights[:, _BY_RANK] = by_rank.reshape(sizes.FEATURES, -1)
    return weights


def by_trait(slopes: Floats) -> Floats:
    """Return the slopes for what is learnt. Each trait has the sum of its features' slopes."""
    whole = _OF_THE_TABLE.T @ slopes[:, _WHOLE]
    by_rank = _FROM_A_RANK.T @ slopes[:, _BY_RANK].reshape(-1, _KINDS)
    return np.concatenate([whole.ravel(), by_rank.ravel()])


def first_guess(randomness: np.random.Generator) -> Floats:
    """Return numbers to learn from: noise, and in the plain weights, a rough idea of good play.

    From random weights alone it never wins, and so never learns.
    """
    learnt: Floats = randomness.uniform(-0.01, 0.01, COUNT).astype(np.float32)
    learnt[_SPLIT:] *= 3
    # Writing to this writes to `learnt`.
    plain = learnt[:_SPLIT].reshape(-1, len(_WHOLE))[:, -sizes.PLAIN :]
    plain[:] = 0

    def guess(trait: traits.Trait, log_odds: float) -> None:
        plain[_TABLE_TRAITS[trait]] = log_odds

    for left in numbering.ROWS_LEFT:
        guess(("rows", left), 8.5 - 0.65 * left)
    for down in numbering.DOWN:
        guess(("down", down), -0.15 * down)
    for length in range(1, KING + 1):
        guess(("length", length), length * (0.002 * length - 0.03))
    guess(("empty",), 0.4)
    guess(("base", sizes.ON_OTHER_SUIT), -0.13)
    guess(("base", sizes.ON_WRONG_RANK), -0.18)
    return learnt
