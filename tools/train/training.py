"""Rounds of self-play and study."""

import pickle
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spider_device.coach.core import sizes
from spider_device.coach.network import Network

from . import leanings
from .learner import Learner
from .selfplay import Played, play
from .weights import Floats, first_guess

# `map`, or a pool's. The result is the same with either.
Mapper = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
# Games that are played with one set of weights.
ROUND = 100
# Games between two checkpoints, which hold all the games that are kept, and so are large.
CHECKPOINT_EVERY = 2000
# The games that one step of study takes: new ones, and old ones out of those that are kept.
_NEW, _OLD, _KEPT = 4, 16, 40_000
# How far a game leans.
_LEAN = 0.03
# How many shuffles must have told a difference before any is replayed.
_ENOUGH_TELLING = 300
# How much of the rates is gone by the end.
_SLOWING = 0.9
NO_TILT = array("h", [0]) * (sizes.PLAIN * sizes.FEATURES)


class _Trial(NamedTuple):
    """A shuffle, to be played leaning this way, and then the opposite way."""

    shuffle: str
    way: Floats
    is_fresh: bool


class _Pair(NamedTuple):
    """The two games of a trial."""

    towards: Played
    away: Played


def train(
    suits: int,
    budgets: Sequence[int],
    games: int,
    rate: float,
    seed: int,
    tilt_rate: float = 0,
    start: Network | None = None,
    mapper: Mapper = map,
    checkpoint: Path | None = None,
) -> Iterator[tuple[int, Network]]:
    """Train a network. After each round it yields the games won in it, and the network so far.

    Each shuffle is played twice, leaning opposite ways. The network learns the odds from both
    games, and the tilt moves towards the one that did better.

    A run that is cut off goes on from its `checkpoint`, and ends as if it never had been.
    """
    recipe = (suits, list(budgets), games, rate, seed, tilt_rate)
    if checkpoint and checkpoint.exists():
        first, trainer = _resume(checkpoint, recipe)
    else:
        first, trainer = 0, _Trainer(suits, seed, start)
    for done in range(first, games, ROUND):
        if checkpoint and done > first and done % CHECKPOINT_EVERY == 0:
            _keep(checkpoint, recipe, done, trainer)
        pace = 1 - _SLOWING * done / games
        # Quick games teach the most at first, and long searches find the faults that are left.
        budget = round(budgets[0] * (budgets[-1] / budgets[0]) ** (done / games))
        trials = trainer.trials(done)
        pairs = list(mapper(partial(_play_both_ways, budget, trainer.network()), trials))
        for trial, pair in zip(trials, pairs, strict=True):
            trainer.compare(trial, pair, tilt_rate * pace)
        played = [game for pair in pairs for game in pair]
        if rate:
            trainer.study(played, rate * pace)
        yield _count_wins(played), trainer.network()
    if checkpoint:
        checkpoint.unlink(missing_ok=True)


def _keep(checkpoint: Path, recipe: object, done: int, trainer: "_Trainer") -> None:
    """Write a checkpoint, whole or not at all."""
    unfinished = checkpoint.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps((recipe, done, trainer)))
    unfinished.replace(checkpoint)


def _resume(checkpoint: Path, recipe: object) -> tuple[int, "_Trainer"]:
    """Read a checkpoint, and return how many games are done, and the trainer after them."""
    its_recipe, done, trainer = pickle.loads(checkpoint.read_bytes())
    if its_recipe != recipe:
        raise SystemExit(f"{checkpoint} is of a run with another recipe; delete it to begin anew")
    return done, trainer


class _Trainer:
    """All that is carried from one round to the next."""

    def __init__(self, suits: int, seed: int, start: Network | None) -> None:
        self._suits, self._seed = suits, seed
        self._randomness = np.random.default_rng(seed)
        if start:
            self._learner, self._first_tilt = Learner(start.weights), start.tilt
        else:
            self._learner, self._first_tilt = Learner(None, first_guess(self._randomness)), NO_TILT
        # How much of each leaning has been added to the first tilt.
        self._leanings = np.zeros(leanings.SHAPE, np.float32)
        self._kept: deque[Played] = deque(maxlen=_KEPT)
        # Most shuffles end the same either way, so those that did not are played again.
        self._telling: list[str] = []

    def network(self) -> Network:
        untilted = Network(self._suits, self._learner.weights(), self._first_tilt)
        return leanings.leaning(untilted, self._leanings)

    def trials(self, done: int) -> list[_Trial]:
        """Return the trials of the round after `done` games.

        Half are replays, once there are enough.
        """
        shuffles = [f"train {self._seed} {number}" for number in range(done, done + ROUND, 2)]
        replays = len(shuffles) // 2 if len(self._telling) >= _ENOUGH_TELLING else 0
        for index in range(replays):
            shuffles[index] = self._telling[self._randomness.integers(len(self._telling))]
        signs = np.array([-1, 1], np.float32)
        ways = _LEAN * self._randomness.choice(signs, (len(shuffles), *leanings.SHAPE))
        return [
            _Trial(shuffle, ways[index], is_fresh=index >= replays)
            for index, shuffle in enumerate(shuffles)
        ]

    def compare(self, trial: _Trial, pair: _Pair, rate: float) -> None:
        """Lean a little more like the game of the two that did better."""
        self._leanings += rate * (pair.towards.reward - pair.away.reward) * trial.way
        if trial.is_fresh and pair.towards.won != pair.away.won:
            self._telling.append(trial.shuffle)

    def study(self, games: list[Played], rate: float) -> None:
        """Learn the odds from a round's games, a few at a time, each time with some old ones."""
        self._kept.extend(games)
        for first in range(0, len(games), _NEW):
            picks = self._randomness.integers(len(self._kept), size=_OLD)
            old = [self._kept[pick] for pick in picks]
            self._learner.study(games[first : first + _NEW] + old, rate)


def _play_both_ways(budget: int, net: Network, trial: _Trial) -> _Pair:
    def play_leaning(way: Floats) -> Played:
        return play(net.suits, budget, leanings.leaning(net, way).tilted(), trial.shuffle)

    return _Pair(play_leaning(trial.way), play_leaning(-trial.way))


def wins(net: Network, budget: int, games: int, mapper: Mapper = map) -> int:
    """Count a network's wins, on shuffles that are always the same and never trained on."""
    seeds = [f"measure {number}" for number in range(games)]
    return _count_wins(mapper(partial(play, net.suits, budget, net.tilted()), seeds))


def _count_wins(games: Iterable[Played]) -> int:
    return len([game for game in games if game.won])
