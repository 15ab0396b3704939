"""Rounds of self-play and study, which can be cut off and resumed."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spider_device.coach.network import Network

from .learner import Learner, Teaching
from .selfplay import Lesson, Style, play_all

# `map`, or a pool's `imap`. The result is the same with either.
Mapper = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
# Games that are played with one network, and those of them that one process is given at a time.
ROUND, _SHARE = 500, 50
# The games that one step of study takes, and how many of the latest they are picked from at most.
_STEP, _KEPT = 50, 300_000
# Older games were played worse, so only this share of all the games is picked from.
_RECENT = 0.7


class Stage(NamedTuple):
    """A part of a recipe. `Style` and `Teaching` explain the most of it."""

    games: int
    # How often each game is studied, on average.
    studies: float
    budget: int
    exploring: float
    sure: float
    # These go steadily from the first number to the second.
    rate: tuple[float, float]
    foresight: tuple[float, float]
    consolation: tuple[float, float] = (0, 0)


class _Round(NamedTuple):
    """What a recipe says for one round."""

    steps: int
    style: Style
    teaching: Teaching


class _State(NamedTuple):
    """All that a run needs to go on, but for its games."""

    suits: int
    seed: int
    done: list[_Round]
    learner: Learner


def _rounds(stages: Sequence[Stage]) -> Iterator[_Round]:
    for stage in stages:
        steps = round(stage.studies * ROUND / _STEP)
        style = Style(stage.budget, stage.exploring, stage.sure)
        first, last = zip(stage.rate, stage.foresight, stage.consolation, strict=True)
        for teaching in np.linspace(first, last, stage.games // ROUND).tolist():
            yield _Round(steps, style, Teaching(*teaching))


def train(
    suits: int, stages: Sequence[Stage], seed: int, folder: Path, mapper: Mapper = map
) -> Iterator[tuple[int, list[Lesson], Network]]:
    """Train a network. After each round it yields the games so far, its own, and the network.

    A run that is cut off goes on from what it has kept in `folder`, and ends as if it never had
    been. Its recipe may change or grow beyond the rounds that are done.
    """
    rounds, run = list(_rounds(stages)), _Run(folder)
    state = run.resume() or _State(suits, seed, [], Learner(suits, np.random.default_rng(seed)))
    learner, done = state.learner, len(state.done)
    if (state.suits, state.seed, state.done) != (suits, seed, rounds[:done]):
        raise SystemExit(f"{folder} has a run with another recipe; delete it to begin anew")
    kept = deque(run.games(done), maxlen=_KEPT)
    for number in range(done, len(rounds)):
        now = rounds[number]
        seeds = [f"train {seed} {number} {game}" for game in range(ROUND)]
        shares = [seeds[first : first + _SHARE] for first in range(0, ROUND, _SHARE)]
        # A pool plays these while the earlier games are studied.
        coming = mapper(partial(play_all, learner.network(), now.style), shares)
        recent = list(kept)[-max(round(_RECENT * number), 1) * ROUND :]
        randomness = np.random.default_rng([seed, number])
        for _ in range(now.steps if recent else 0):
            picks = randomness.integers(len(recent), size=_STEP)
            learner.study([recent[pick] for pick in picks], now.teaching)
        games = list(chain.from_iterable(coming))
        kept.extend(games)
        state.done.append(now)
        run.keep(number, games, state)
        yield (number + 1) * ROUND, games, learner.network()


class _Run:
    """A run's folder: a file for each of the latest rounds' games, and one for all else."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._state = folder, folder / "state"
        folder.mkdir(parents=True, exist_ok=True)

    def resume(self) -> _State | None:
        return pickle.loads(self._state.read_bytes()) if self._state.exists() else None

    def games(self, done: int) -> Iterator[Lesson]:
        for number in range(max(done - _KEPT // ROUND, 0), done):
            yield from pickle.loads(self._path(number).read_bytes())

    def keep(self, number: int, games: list[Lesson], state: _State) -> None:
        """Add a round. It counts once the state is in place, which is whole or not at all."""
        self._path(number).write_bytes(pickle.dumps(games))
        unfinished = self._state.with_suffix(".part")
        unfinished.write_bytes(pickle.dumps(state))
        unfinished.replace(self._state)
        self._path(number - _KEPT // ROUND).unlink(missing_ok=True)

    def _path(self, number: int) -> Path:
        return self._folder / f"round-{number}"


def wins(net: Network, budget: int, games: int, mapper: Mapper = map) -> int:
    """Count a network's wins, on shuffles that are always the same and never trained on."""
    seeds = [f"measure {number}" for number in range(games)]
    shares = [seeds[first : first + _SHARE] for first in range(0, games, _SHARE)]
    played = chain.from_iterable(mapper(partial(play_all, net, Style(budget)), shares))
    return sum(game.won for game in played)
