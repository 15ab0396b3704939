"""Rounds of self-play and study."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from .learner import Learner
from .selfplay import Played, play
from .weights import first_guess

# `map`, or a pool's. The result is the same with either.
Mapper = Callable[[Callable[[str], Any], list[str]], Iterable[Any]]
# Games played with one set of weights; new and old games in one step; games remembered.
ROUND, _NEW, _OLD, _KEPT = 100, 4, 16, 40_000


def train(
    suits: int,
    budget: int,
    games: int,
    rate: float,
    seed: int,
    start: "array[int] | None" = None,
    mapper: Mapper = map,
) -> Iterator[tuple[int, "array[int]"]]:
    """After each round: the games won in it, and the weights."""
    chance = np.random.default_rng(seed)
    learner = Learner(start, None if start else first_guess(chance))
    kept: deque[Played] = deque(maxlen=_KEPT)
    for done in range(0, games, ROUND):
        seeds = [f"train {seed} {number}" for number in range(done, done + ROUND)]
        new = list(mapper(partial(play, suits, budget, learner.weights()), seeds))
        kept.extend(new)
        for at in range(0, ROUND, _NEW):
            old = [kept[each] for each in chance.integers(len(kept), size=_OLD)]
            learner.study(new[at : at + _NEW] + old, rate * (1 - 0.9 * done / games))
        yield sum(game.won for game in new), learner.weights()


def wins(suits: int, budget: int, games: int, weights: "array[int]", mapper: Mapper = map) -> int:
    """On shuffles that are always the same, and that no training uses."""
    seeds = [f"measure {number}" for number in range(games)]
    return sum(game.won for game in mapper(partial(play, suits, budget, weights), seeds))
