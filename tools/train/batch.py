"""The network of core/judge.py in floating point, on many positions at once, with its slopes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spider_device.coach.core import sizes

from .weights import Floats, Layers

_FIRST_SUITED = sizes.PHASES + sizes.SHARED


class Batch:
    """Positions, as tables of how often each has each feature."""

    def __init__(self, codes: NDArray[np.uint16], lengths: NDArray[np.uint16], suits: int) -> None:
        """`codes` has the positions' features in a row, and `lengths` how many each has."""
        self._count, self._suits = len(lengths), suits
        features, of_suit = np.divmod(codes.astype(np.int32), sizes.CODE_STEP)
        owners = np.repeat(np.arange(self._count, dtype=np.int32), lengths)
        ones = np.ones(len(codes), np.float32)
        self._counts = sparse.coo_array((ones, (owners, features)), (self._count, sizes.FEATURES))
        # The same with a row for each suit of each position, and last a row for what has no suit.
        rows = owners * (suits + 1) + np.minimum(of_suit, suits)
        shape = (self._count * (suits + 1), sizes.FEATURES)
        self._by_suit = sparse.coo_array((ones, (rows, features)), shape)
        is_turning = (features >= sizes.TURNING) & (features < sizes.COVER)
        self.rows = features[features < sizes.EMPTY] - sizes.ROWS
        self._phases = 2 * self.rows + (np.bincount(owners[is_turning], None, self._count) > 0)
        self._cells = self.rows[owners] * sizes.FEATURES + features

    def totals(self) -> Floats:
        """Return how often each feature occurs, with a row for each count of rows left to deal."""
        totals = np.bincount(self._cells, minlength=6 * sizes.FEATURES)
        return totals.reshape(6, -1).astype(np.float32)

    def log_odds(self, layers: Layers) -> Floats:
        """Return each position's rating."""
        common = self._counts @ layers.weights[:, :_FIRST_SUITED]
        parts = self._by_suit @ layers.weights[:, _FIRST_SUITED:]
        parts = parts.reshape(self._count, self._suits + 1, -1)
        shared, self._shared_slopes = _curve(common[:, sizes.PHASES :])
        suited, self._suited_slopes = _curve(parts[:, :-1] + parts[:, -1:])
        self._hidden = np.hstack([shared, suited.sum(axis=1)])
        self._outputs = layers.outputs[self._phases]
        plain = common[np.arange(self._count), self._phases]
        ratings: Floats = plain + np.einsum("ij,ij->i", self._hidden, self._outputs)
        return ratings

    def slopes(self, errors: Floats) -> Layers:
        """Return the log loss's slopes, given how much too high each chance was when last rated."""
        plain = np.eye(sizes.PHASES, dtype=np.float32)[self._phases] * errors[:, None]
        hidden = self._outputs * errors[:, None]
        common = np.hstack([plain, hidden[:, : sizes.SHARED] * self._shared_slopes])
        suited = hidden[:, None, sizes.SHARED :] * self._suited_slopes
        parts = np.hstack([suited, suited.sum(axis=1, keepdims=True)]).reshape(-1, sizes.SUITED)
        weights = np.hstack([self._counts.T @ common, self._by_suit.T @ parts])
        return Layers(weights, plain.T @ self._hidden)


def _curve(sums: Floats) -> tuple[Floats, Floats]:
    """Return what hidden sums count as, and its slopes. `Sums.worth` has the same curve."""
    slopes = sums.clip(0, 1)
    return slopes * (sums - slopes / 2), slopes


def as_chances(log_odds: NDArray[Any]) -> NDArray[Any]:
    """Return the logistic function, in a form that can't overflow."""
    chances: NDArray[Any] = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chances
