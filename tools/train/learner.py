"""How a network learns from games: each position's chance is drawn towards that of the next."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spider_device.coach.core import sizes
from spider_device.coach.network import Network

from . import weights
from .batch import Batch, as_chances
from .selfplay import Lesson
from .weights import Floats, Layers

# For Adam: how fast its two running means follow the slopes, what keeps it from dividing by
# nothing, and the steps over which it works up to its whole rate.
_MOMENTUM_RATE, _SPREAD_RATE, _EPSILON, _WARM_UP_STEPS = 0.1, 0.002, 0.03, 50
# How much of the rate draws every learnt number towards 0.
_DECAY = 0.1
# The network is the average of what was learnt in about this share of the steps, the latest.
_AVERAGED = 0.15
# How fast the usual position follows the games.
_USUAL_RATE = 0.001
SCALES = np.repeat([sizes.SCALE, sizes.HIDDEN_SCALE], [sizes.PHASES, sizes.HIDDEN])


class Teaching(NamedTuple):
    """How games are learnt from."""

    rate: float
    # How much of a position's target comes from further on than the next position.
    foresight: float
    # What a lost game earns for getting all the way. Without it, four suits teach slowly at first.
    consolation: float


class Learner:
    """Learns one network.

    What is learnt applies to how a position differs from the usual one with as many rows to deal.
    Otherwise every step shifts all the sums one way, and half of them end up dead, never above 0.
    """

    def __init__(self, suits: int, randomness: np.random.Generator) -> None:
        self._suits = suits
        self._learnt = weights.noise(randomness)
        self._average = np.zeros_like(self._learnt)
        # The running means of the slopes, and of their squares.
        self._momentum, self._spread = np.zeros_like(self._learnt), np.zeros_like(self._learnt)
        # The running totals of `Batch.totals`.
        self._totals = np.zeros((6, sizes.FEATURES), np.float32)
        self._guess = weights.rough_guess()
        self._steps = 0

    def network(self) -> Network:
        """Return the network for the core. It is a running average, which plays more steadily."""
        layers = self._layers(self._average)
        outputs = _whole(layers.outputs * sizes.OUTPUT_SCALE)
        return Network(self._suits, _whole(layers.weights * SCALES), outputs)

    def study(self, games: Sequence[Lesson], teaching: Teaching) -> None:
        """Learn from these games, in one step."""
        codes = np.frombuffer(b"".join(game.codes for game in games), np.uint16)
        lengths = np.frombuffer(b"".join(game.lengths for game in games), np.uint16)
        batch = Batch(codes, lengths, self._suits)
        self._totals += _USUAL_RATE * (batch.totals() - self._totals)
        chances = as_chances(batch.log_odds(self._layers(self._learnt)))
        slopes = batch.slopes(errors(games, chances, teaching))
        for columns, usual in self._usual():
            slopes.weights[:, columns] -= usual.T @ slopes.weights[: sizes.EMPTY, columns]
        self._step(weights.by_trait(slopes), teaching.rate)

    def _layers(self, learnt: Floats) -> Layers:
        layers = weights.layers(learnt)
        # Every position has one of the features for its rows, so those take the usual sums away.
        for columns, usual in self._usual():
            layers.weights[: sizes.EMPTY, columns] -= usual @ layers.weights[:, columns]
        layers.weights[:, : sizes.PHASES] += self._guess[:, None]
        return layers

    def _usual(self) -> list[tuple[slice, Floats]]:
        """Return each feature's mean count by rows: for the common sums, and for one suit's own."""
        positions = self._totals[:, : sizes.EMPTY].sum(axis=1, keepdims=True)
        usual = self._totals / np.maximum(positions, 1e-9)
        usual[:, : sizes.EMPTY] = 0
        of_a_suit = usual.copy()
        of_a_suit[:, sizes.UNSEEN :] /= self._suits
        return [(slice(-sizes.SUITED), usual), (slice(-sizes.SUITED, None), of_a_suit)]

    def _step(self, slopes: Floats, rate: float) -> None:
        """Move against the slopes, by Adam's method."""
        self._steps += 1
        # The spread begins at 0, and so is too low at first.
        unbiased = (1 - (1 - _SPREAD_RATE) ** self._steps) ** 0.5
        step = rate * unbiased * min(1, self._steps / _WARM_UP_STEPS)
        self._momentum += _MOMENTUM_RATE * (slopes - self._momentum)
        self._spread += _SPREAD_RATE * (slopes * slopes - self._spread)
        self._learnt *= 1 - rate * _DECAY
        self._learnt -= step * self._momentum / (np.sqrt(self._spread) + _EPSILON)
        self._average += (self._learnt - self._average) / (1 + _AVERAGED * self._steps)


def errors(games: Sequence[Lesson], chances: Floats, teaching: Teaching) -> Floats:
    """Return how much too high each chance is, by temporal differences.

    A position's own error is against the best line that was found after it. To that is added a
    share of the error of the position that was played next.
    """
    found, first = [], 0
    for game in games:
        ratings = chances[first : first + len(game.teachers)].tolist()
        first += len(ratings)
        ratings.append(1 if game.won else teaching.consolation * game.progress)
        its_errors, later = [0.0] * len(game.teachers), 0.0
        for at, teacher in reversed(list(enumerate(game.teachers))):
            if teacher != at:
                its_errors[at] = later = ratings[at] - ratings[teacher] + teaching.foresight * later
        found += its_errors
    return np.array(found, np.float32)


def _whole(numbers: Floats) -> "array[int]":
    return array("h", np.rint(numbers).clip(-32767, 32767).astype(np.int16).tobytes())
