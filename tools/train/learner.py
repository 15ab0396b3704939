"""The network of core/judge.py in floating point, and how it learns from finished games."""

from array import array
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spider_device.coach.core import sizes

from .selfplay import Played
from .weights import COUNT, FIRST_PLAIN, Floats, by_feature, by_trait

_MOST_WEIGHT = 32767
# How much of a position's target comes from further on than the next position.
_LAMBDA = 0.3
# The sums count for and against by turns.
_SHARED_SIGNS = np.tile(np.array([1, -1], np.float32), sizes.SHARED // 2)
_SUITED_SIGNS = _SHARED_SIGNS[: sizes.SUITED]
# For Adam: how fast its two running means follow the slopes, what keeps it from dividing by
# nothing, and the steps over which it works up to its whole rate.
_MOMENTUM_RATE, _SPREAD_RATE, _EPSILON, _WARM_UP_STEPS = 0.1, 0.001, 0.05, 300
# How fast the average of what is learnt follows it, in the long run.
_AVERAGE_RATE = 0.004


class Batch:
    """Positions, judged by these weights. Each position is the codes of its features."""

    def __init__(self, positions: Sequence["array[int]"], weights: Floats) -> None:
        # How often each position has each feature: for each suit's own sums, and in all.
        self._own, self._all = _count_features(positions)
        self._shared = self._all @ weights[:, : sizes.SHARED]
        self._suited = self._own @ weights[:, sizes.SHARED : FIRST_PLAIN]
        turning = self._all[:, sizes.TURNING : sizes.COVER].any(axis=1)
        # Which of the two plain weights counts.
        self._plain = np.stack([turning, ~turning], axis=1)
        self.log_odds: Floats = (
            np.maximum(self._shared, 0) @ _SHARED_SIGNS
            + (np.maximum(self._suited, 0) @ _SUITED_SIGNS).sum(axis=0)
            + (self._all @ weights[:, FIRST_PLAIN:] * self._plain).sum(axis=1)
        )

    def slopes(self, errors: Floats) -> Floats:
        """Return the log loss's slope for each weight, given how much too high each chance is."""
        error = errors[:, None]
        # A sum that is not positive counts for nothing, and so has no slope.
        shared = self._all.T @ np.where(self._shared > 0, error * _SHARED_SIGNS, 0)
        suited = self._own.mT @ np.where(self._suited > 0, error * _SUITED_SIGNS, 0)
        plain = self._all.T @ np.where(self._plain, error, 0)
        return np.hstack([shared, suited.sum(axis=0), plain])


def _count_features(positions: Sequence["array[int]"]) -> tuple[Floats, Floats]:
    """Return the counts by suit, position and feature, and those by position and feature alone."""
    codes = np.frombuffer(b"".join(positions), np.uint16).astype(int)
    owners = np.repeat(np.arange(len(positions)), [len(position) for position in positions])
    features, suits = np.divmod(codes, sizes.CODE_STEP)
    # At first, the features that have no suit are counted with suit 0.
    suits[suits == sizes.NO_SUIT] = 0
    own = np.zeros((4, len(positions), sizes.FEATURES), np.float32)
    cells = np.ravel_multi_index((suits, owners, features), own.shape)
    np.add.at(own.reshape(-1), cells, np.float32(1))
    in_all = own.sum(axis=0)
    # They are those before HEAD, and count for every suit.
    own[1:, :, : sizes.HEAD] = own[0, :, : sizes.HEAD]
    return own, in_all


class Learner:
    """Learns weights from games. What is learnt is added to the weights that it starts from."""

    def __init__(self, start: "array[int] | None", guess: Floats | None = None) -> None:
        """Go on from a network's weights, or begin with a `guess` of what is to be learnt."""
        self._start = as_floats(start) if start else by_feature(_zeros())
        self._learnt = _zeros() if guess is None else guess
        self._average = self._learnt.copy()
        # The running means of the slopes, and of their squares.
        self._momentum, self._spread = _zeros(), _zeros()
        self._steps = 0

    def weights(self) -> "array[int]":
        """Return weights for the core. They are a running average, which plays more steadily."""
        scaled = np.rint((self._start + by_feature(self._average)) * sizes.SCALE)
        return array("h", scaled.clip(-_MOST_WEIGHT, _MOST_WEIGHT).astype(np.int16).tobytes())

    def study(self, games: Sequence[Played], rate: float) -> None:
        """Learn from these games, in one step."""
        positions = [end for game in games for end in game.ends]
        batch = Batch(positions, self._start + by_feature(self._learnt))
        errors = _errors(games, as_chances(batch.log_odds).tolist())
        self._step(by_trait(batch.slopes(errors)), rate)

    def _step(self, slopes: Floats, rate: float) -> None:
        """Move against the slopes, by Adam's method."""
        self._steps += 1
        # The spread begins at 0, and so is too low at first.
        unbiased = (1 - (1 - _SPREAD_RATE) ** self._steps) ** 0.5
        step = rate * unbiased * min(1, self._steps / _WARM_UP_STEPS)
        self._momentum += _MOMENTUM_RATE * (slopes - self._momentum)
        self._spread += _SPREAD_RATE * (slopes * slopes - self._spread)
        self._learnt -= step * self._momentum / (np.sqrt(self._spread) + _EPSILON)
        # It follows faster at first, to leave the guess behind.
        self._average += max(_AVERAGE_RATE, 4 / (self._steps + 4)) * (self._learnt - self._average)


def _errors(games: Sequence[Played], chances: list[float]) -> Floats:
    """Return how much too high the chance of each position is, by temporal differences.

    A position's target is a blend of the chances after it, and of its game's reward.
    """
    errors = []
    from_the_last = reversed(chances)
    for game in reversed(games):
        target = game.reward
        for chance in islice(from_the_last, len(game.ends)):
            errors.append(chance - target)
            target = _LAMBDA * target + (1 - _LAMBDA) * chance
    return np.array(errors[::-1], np.float32)


def _zeros() -> Floats:
    return np.zeros(COUNT, np.float32)


def as_chances(log_odds: NDArray[Any]) -> NDArray[Any]:
    """Return the logistic function, in a form that can't overflow."""
    chances: NDArray[Any] = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chances


def as_floats(weights: "array[int]") -> Floats:
    """Return the core's weights as log-odds, with a row for each feature."""
    rows = np.array(weights, np.float32).reshape(sizes.FEATURES, sizes.ROW)
    return rows / np.float32(sizes.SCALE)
