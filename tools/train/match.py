"""Paired matches. Each side follows its hints on the same shuffles, and keeps its games in a file.

So the two sides can be different networks, budgets or checkouts, and an old side is played once.
"""

import json
import math
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spider_device.coach import hints
from spider_device.engine import Game, read_record, write_record

from .selfplay import shuffled
from .training import Mapper

# Games that are played between two writes of the file.
_BATCH = 20
# A side has won the match when it leads by so many standard errors.
_DECISIVE = 2


class Score(NamedTuple):
    """How two sides did on the same shuffles."""

    games: int
    both_won: int
    only_ours: int
    only_theirs: int

    @property
    def lead(self) -> float:
        """Our share of wins, less theirs."""
        return (self.only_ours - self.only_theirs) / self.games

    @property
    def error(self) -> float:
        """The lead's standard error. Shuffles that end alike for both sides add nothing to it."""
        differing = (self.only_ours + self.only_theirs) / self.games
        return math.sqrt((differing - self.lead**2) / self.games)

    @property
    def is_decided(self) -> bool:
        return abs(self.lead) > _DECISIVE * self.error

    def __str__(self) -> str:
        ours, theirs = self.both_won + self.only_ours, self.both_won + self.only_theirs
        return (
            f"won {ours} against {theirs} of {self.games}: "
            f"{100 * self.lead:+.1f} ± {100 * self.error:.1f} points, "
            f"which is {'decided' if self.is_decided else 'undecided'}"
        )


def play_one(suits: int, budget: int | None, seed: str) -> Game:
    """Follow the hints through one shuffle, with no undo."""
    game = Game(shuffled(suits, seed), suits)
    for _ in hints.follow(game, budget):
        pass
    return game


def play_into(
    path: Path, suits: int, budget: int | None, seeds: Sequence[str], mapper: Mapper = map
) -> Iterator[int]:
    """Add the games that the file lacks, a record to a line. Yields how many it has so far."""
    path.touch()
    # A run that was killed may have left half a line.
    whole_lines = path.read_text(encoding="utf-8").split("\n")[:-1]
    path.write_text("".join(f"{line}\n" for line in whole_lines), encoding="utf-8")
    for done in range(len(whole_lines), len(seeds), _BATCH):
        batch = list(seeds[done : done + _BATCH])
        games = list(mapper(partial(play_one, suits, budget), batch))
        with path.open("a", encoding="utf-8") as file:
            file.writelines(json.dumps(write_record(game)) + "\n" for game in games)
        yield done + len(batch)


def read_games(path: Path) -> list[Game]:
    return [read_record(line) for line in path.read_bytes().split(b"\n")[:-1]]


def score(ours: Sequence[Game], theirs: Sequence[Game]) -> Score:
    """Score two sides over the games that both have. Raises ValueError if their shuffles differ."""
    pairs = list(zip(ours, theirs, strict=False))
    if not pairs or any(one.start != other.start for one, other in pairs):
        raise ValueError("the two sides have not played the same shuffles")
    ends = [(one.won, other.won) for one, other in pairs]
    return Score(
        games=len(ends),
        both_won=ends.count((True, True)),
        only_ours=ends.count((True, False)),
        only_theirs=ends.count((False, True)),
    )
