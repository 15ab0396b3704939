"""Which deal comes next. None comes twice, and none is waited for."""

import random
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spider_device.engine import Game
from spider_device.player.played import PlayedGame

# Fresh numbers are short enough to read out to a friend, and lie above the starters. Their count
# is a prime, so steps of any size reach each of them once.
_FIRST_FRESH, _FRESH, _STRIDE = 10_000, 989_999, 611_953


class Kind(NamedTuple):
    suits: int
    level: str = "any"

    def __str__(self) -> str:
        return str(self.suits) if self.level == "any" else f"{self.suits}-{self.level}"


class Deals:
    def __init__(self, seed: int | None = None) -> None:
        # It gives each player an order of their own.
        self.seed = random.randrange(_FRESH) if seed is None else seed
        # How many fresh numbers are used up, and how many starters of each kind.
        self.drawn = 0
        self.started: dict[Kind, int] = {}
        # Proven on this device, and not played yet.
        self.ready: dict[Kind, tuple[int, ...]] = {}

    @property
    def fresh(self) -> int:
        """The next number that has been neither played nor tried."""
        return _FIRST_FRESH + (self.seed + self.drawn * _STRIDE) % _FRESH

    def tried(self, kind: Kind, *, fits: bool) -> None:
        """The coach has had its say on the fresh number."""
        if fits:
            self.ready[kind] = (*self.ready.get(kind, ()), self.fresh)
        self.drawn += 1

    def deal(self, kind: Kind, *, winnable: bool = True) -> PlayedGame:
        """One that was proven here, or else a starter. When a level has neither, it is of any."""
        used, pool = self.started.get(kind, 0), starters(kind)
        if kind.level == "any" and not winnable:
            number, self.drawn = self.fresh, self.drawn + 1
            return PlayedGame(Game.numbered(kind.suits, number))
        if ready := self.ready.get(kind):
            number, self.ready[kind] = ready[0], ready[1:]
        elif kind.level == "any" or used < len(pool):
            number, self.started[kind] = pool[(self.seed + used) % len(pool)], used + 1
        else:
            return self.deal(Kind(kind.suits))
        return PlayedGame(Game.numbered(kind.suits, number), proven=True, level=kind.level)


@cache
def starters(kind: Kind) -> Sequence[int]:
    """Deals that were proven and graded before release."""
    listed = tomllib.loads(Path(__file__).with_name("starters.toml").read_text(encoding="utf-8"))
    of_suits: dict[str, list[int]] = listed[str(kind.suits)]
    if kind.level != "any":
        return of_suits[kind.level]
    first, last = listed["any"]
    return [number for number in range(first, last + 1) if number not in of_suits["unproven"]]
