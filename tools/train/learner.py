"""The network of core/judge.py in floating point, and how it learns from finished games."""

from array import array
from collections.abc import Sequence

import numpy as np

from spider_device.coach.core import sizes

from .selfplay import Played
from .weights import COUNT, PLAIN, Floats, by_feature, by_trait

_SCALE = 1024
# How much of a position's target comes from further on than the next position.
_LAMBDA = 0.3
_SIGNS = np.tile(np.array([1, -1], np.float32), sizes.SHARED // 2)


class Batch:
    """Positions, judged by these weights."""

    def __init__(self, positions: Sequence["array[int]"], weights: Floats) -> None:
        codes = np.frombuffer(b"".join(positions), np.uint16).astype(int)
        owners = np.repeat(np.arange(len(positions)), [len(each) for each in positions])
        features, suits = np.divmod(codes, 8)
        # The features that have no suit come first, and count for every suit.
        self._own = np.zeros((4, len(positions), sizes.FEATURES), np.float32)
        places = (suits % 4 * len(positions) + owners) * sizes.FEATURES + features
        np.add.at(self._own.reshape(-1), places, np.float32(1))
        self._all = self._own.sum(axis=0)
        self._own[1:, :, : sizes.HEAD] = self._own[0, :, : sizes.HEAD]
        self._shared = self._all @ weights[:, : sizes.SHARED]
        self._suited = self._own @ weights[:, sizes.SHARED : PLAIN]
        turning = self._all[:, sizes.TURNING : sizes.COVER].any(axis=1)
        self._plain = np.stack([turning, ~turning], axis=1)
        self.log_odds: Floats = (
            np.maximum(self._shared, 0) @ _SIGNS
            + (np.maximum(self._suited, 0) @ _SIGNS[: sizes.SUITED]).sum(axis=0)
            + (self._all @ weights[:, PLAIN:] * self._plain).sum(axis=1)
        )

    def slopes(self, errors: Floats) -> Floats:
        """Of the log loss, given how much too high each position's chance is."""
        each = errors[:, None]
        shared = self._all.T @ (each * _SIGNS * (self._shared > 0))
        suited = self._own.mT @ (each * _SIGNS[: sizes.SUITED] * (self._suited > 0))
        return np.hstack([shared, suited.sum(axis=0), self._all.T @ (each * self._plain)])


class Learner:
    def __init__(self, start: "array[int] | None", guess: Floats | None = None) -> None:
        """What is learnt is added to `start`."""
        blank = np.zeros(COUNT, np.float32)
        self._start = as_floats(start) if start else by_feature(blank)
        self._learnt = blank.copy() if guess is None else guess
        self._average, self._momentum, self._spread = (
            self._learnt.copy(),
            blank.copy(),
            blank.copy(),
        )
        self._steps = 0

    def weights(self) -> "array[int]":
        """A running average, which plays more steadily than the newest."""
        scaled = np.rint((self._start + by_feature(self._average)) * _SCALE)
        return array("h", scaled.clip(-32767, 32767).astype(np.int16).tobytes())

    def study(self, games: Sequence[Played], rate: float) -> None:
        """Temporal differences: each position's chance moves towards that of those after it."""
        positions = [end for game in games for end in game.ends]
        batch = Batch(positions, self._start + by_feature(self._learnt))
        chances = (0.5 + 0.5 * np.tanh(batch.log_odds / 2)).tolist()
        errors = []
        for game in reversed(games):
            target = game.reward
            for _ in game.ends:
                chance = chances.pop()
                errors.append(chance - target)
                target = _LAMBDA * target + (1 - _LAMBDA) * chance
        self._step(by_trait(batch.slopes(np.array(errors[::-1], np.float32))), rate)

    def _step(self, slopes: Floats, rate: float) -> None:
        """Adam."""
        self._steps += 1
        step = rate * (1 - 0.999**self._steps) ** 0.5 * min(1, self._steps / 300)
        self._momentum += 0.1 * (slopes - self._momentum)
        self._spread += 0.001 * (slopes * slopes - self._spread)
        self._learnt -= step * self._momentum / (np.sqrt(self._spread) + 0.05)
        self._average += max(0.004, 4 / (self._steps + 4)) * (self._learnt - self._average)


def as_floats(weights: "array[int]") -> Floats:
    return np.array(weights, np.float32).reshape(sizes.FEATURES, sizes.ROW) / np.float32(_SCALE)
