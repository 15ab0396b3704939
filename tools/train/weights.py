"""From what is learnt to the network's weights and outputs, and back. It is one linear map.

Most of the hidden sums watch one rank each. The thirteen ranks have sums of the same few kinds, and
each kind is learnt once. The other sums watch the whole table.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spider_device.coach.core import sizes

from . import numbering, traits
from .numbering import RANKS

Floats = NDArray[np.float32]
_SHARED_KINDS, _SUITED_KINDS = 12, 3
# Which of the hidden sums watch each rank, kind by kind, and which are left for the whole table.
_BY_RANK = np.hstack(
    [
        np.arange(len(RANKS) * _SHARED_KINDS).reshape(len(RANKS), -1),
        np.arange(len(RANKS) * _SUITED_KINDS).reshape(len(RANKS), -1) + sizes.SHARED,
    ]
)
_WHOLE = np.setdiff1d(np.arange(sizes.HIDDEN), _BY_RANK)


class Layers(NamedTuple):
    """A network in floating point, or the slopes of one."""

    # A row for each feature, and a row for each phase.
    weights: Floats
    outputs: Floats


def _marks(viewpoints: Sequence[traits.Traits]) -> list[sparse.coo_array]:
    """Return a table for each viewpoint, with a row for each feature and a column for a trait."""
    numbers: dict[traits.Trait, int] = {}
    tables = []
    for viewpoint in viewpoints:
        amounts, rows, columns = [], [], []
        for feature, its_traits in viewpoint:
            for trait, amount in its_traits.items():
                amounts.append(amount)
                rows.append(feature)
                columns.append(numbers.setdefault(trait, len(numbers)))
        tables.append((amounts, (rows, columns)))
    return [sparse.coo_array(table, (sizes.FEATURES, len(numbers))) for table in tables]


def _spread(rows: object, columns: object) -> sparse.csr_array:
    """Return the map from a table of learnt numbers to a layer.

    `rows` says how much each row of the layer takes from each row of the table, and `columns` the
    same for the columns.
    """
    return sparse.csr_array(sparse.kron(sparse.coo_array(rows), sparse.coo_array(columns), "coo"))


def _phase_groups() -> NDArray[np.float64]:
    """Return what each phase takes from all phases, from those with its rows, and from its kind."""
    rows, turning = np.divmod(np.arange(sizes.PHASES), 2)
    return np.hstack([np.ones((sizes.PHASES, 1)), np.eye(6)[rows] / 2, np.eye(2)[turning] / 2])


def _weight_maps() -> list[sparse.csr_array]:
    """Return the maps to the weights: for the ranks' sums, the table's sums, and the plain ones."""
    plain, hidden = np.hsplit(np.eye(sizes.ROW), [sizes.PHASES])
    seen = _marks([traits.seen_from(rank) for rank in RANKS])
    first, *others = (_spread(seen[rank], hidden[:, _BY_RANK[rank]]) for rank in RANKS)
    (of_the_table,) = _marks([traits.of_the_table()])
    return [
        sum(others, first),
        _spread(of_the_table, hidden[:, _WHOLE]),
        _spread(of_the_table, plain @ _phase_groups() / 2),
    ]


def _output_map() -> sparse.csr_array:
    """Return the map to the outputs. Each phase and each sum has a little of its own."""
    phases, hidden = np.eye(sizes.PHASES), np.eye(sizes.HIDDEN)
    kinds = [hidden[:, _BY_RANK].sum(axis=1), hidden[:, _WHOLE]]
    return _spread(np.hstack([_phase_groups(), phases / 4]), np.hstack([*kinds, hidden / 4]))


_PARTS = [*_weight_maps(), _output_map()]
# The noise that each part's learnt numbers begin with.
_NOISE = 0.03, 0.02, 0, 0.1
_MAP = sparse.block_diag([sparse.hstack(_PARTS[:-1]), _PARTS[-1]], "csr", np.float32)
# What is learnt is one flat array of so many numbers.
COUNT = _MAP.shape[1]


def layers(learnt: Floats) -> Layers:
    """Return the layers that these learnt numbers stand for."""
    weights, outputs = np.split(_MAP @ learnt, [sizes.FEATURES * sizes.ROW])
    return Layers(weights.reshape(sizes.FEATURES, -1), outputs.reshape(sizes.PHASES, -1))


def by_trait(slopes: Layers) -> Floats:
    """Return the slopes for what is learnt. Each trait has the sum of its features' slopes."""
    summed: Floats = _MAP.T @ np.concatenate([slopes.weights.ravel(), slopes.outputs.ravel()])
    return summed


def noise(randomness: np.random.Generator) -> Floats:
    """Return numbers to begin learning from."""
    spreads = np.repeat(_NOISE, [part.shape[1] for part in _PARTS])
    return randomness.normal(0, spreads).astype(np.float32)


def rough_guess() -> Floats:
    """Return plain weights, one for each feature, with a rough idea of good play.

    From noise alone the network never wins, and so never learns.
    """
    guess = np.zeros(sizes.FEATURES, np.float32)
    for feature, (rows,) in numbering.ROWS:
        guess[feature] = 7.5 - 0.65 * rows
    for feature, (down, *_) in numbering.TURNING + numbering.COVER:
        guess[feature] = -0.15 * down
    for feature, (_, head, tail) in numbering.SPAN:
        length = head - tail + 1
        guess[feature] = length * (0.002 * length - 0.03)
    for feature, (_, base, _) in numbering.HEAD:
        guess[feature] = {sizes.ON_OTHER_SUIT: -0.13, sizes.ON_WRONG_RANK: -0.18}.get(base, 0)
    guess[sizes.EMPTY] = 0.4
    return guess
