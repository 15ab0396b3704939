"""Rounds of self-play and study."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from spider_device.coach.core import sizes
from spider_device.coach.network import Network

from . import leanings
from .learner import Learner
from .selfplay import Played, play
from .weights import Floats, first_guess

# `map`, or a pool's. The result is the same with either.
Mapper = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
# Games played with one set of weights; new and old games in one step; games remembered.
ROUND, _NEW, _OLD, _KEPT = 100, 4, 16, 40_000
# How far a game leans, and how many shuffles must have told a difference before any is replayed.
_LEAN, _ENOUGH_TELLING = 0.03, 300
NO_TILT = array("h", [0]) * (2 * sizes.FEATURES)


def train(
    suits: int,
    budgets: Sequence[int],
    games: int,
    rate: float,
    seed: int,
    tilt_rate: float = 0,
    start: Network | None = None,
    mapper: Mapper = map,
) -> Iterator[tuple[int, Network]]:
    """After each round: the games won in it, and the network.

    Each shuffle is played twice, leaning opposite ways. The network learns the odds from both
    games, and the tilt moves towards the one that did better.
    """
    chance = np.random.default_rng(seed)
    learner = Learner(start.weights) if start else Learner(None, first_guess(chance))
    tilt = np.zeros(leanings.SHAPE, np.float32)
    kept: deque[Played] = deque(maxlen=_KEPT)
    # Most shuffles end the same either way, so those that did not are played again.
    telling: list[str] = []
    net = first = Network(suits, learner.weights(), start.tilt if start else NO_TILT)
    for done in range(0, games, ROUND):
        left = 1 - 0.9 * done / games
        # Quick games teach the most at first, and long searches find the faults that are left.
        budget = round(budgets[0] * (budgets[-1] / budgets[0]) ** (done / games))
        fresh = [f"train {seed} {number}" for number in range(done, done + ROUND, 2)]
        replays = len(fresh) // 2 if len(telling) >= _ENOUGH_TELLING else 0
        seeds = [telling[chance.integers(len(telling))] for _ in range(replays)] + fresh[replays:]
        ways = _LEAN * chance.choice(np.array([-1, 1], np.float32), (len(seeds), *leanings.SHAPE))
        tries = list(zip(seeds, ways, strict=True))
        pairs = list(mapper(partial(_both_ways, budget, net), tries))
        for (shuffle, way), (towards, away) in zip(tries, pairs, strict=True):
            tilt += tilt_rate * left * (towards.reward - away.reward) * way
            if towards.won != away.won and shuffle in fresh:
                telling.append(shuffle)
        new = [game for pair in pairs for game in pair]
        kept.extend(new)
        for at in range(0, ROUND if rate else 0, _NEW):
            old = [kept[each] for each in chance.integers(len(kept), size=_OLD)]
            learner.study(new[at : at + _NEW] + old, rate * left)
        net = leanings.leaning(first._replace(weights=learner.weights()), tilt)
        yield sum(game.won for game in new), net


def _both_ways(budget: int, net: Network, attempt: tuple[str, Floats]) -> list[Played]:
    seed, way = attempt
    tries = (leanings.leaning(net, each).tilted() for each in (way, -way))
    return [play(net.suits, budget, weights, seed) for weights in tries]


def wins(net: Network, budget: int, games: int, mapper: Mapper = map) -> int:
    """On shuffles that are always the same, and that no training uses."""
    seeds = [f"measure {number}" for number in range(games)]
    return sum(game.won for game in mapper(partial(play, net.suits, budget, net.tilted()), seeds))
