"""Which deal comes next. None is waited for, and none comes twice until the starters run out."""

import random
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spider_device.engine.table import HOUSE
from spider_device.player.options import Level

# Fresh numbers are short enough to read out to a friend, and lie above the starters. Their count
# is a prime, so steps of any size reach each of them once.
_FIRST_FRESH = 10_000
_FRESH_COUNT = 989_999
_STEP = 611_953


class Kind(NamedTuple):
    """A kind of random deal."""

    suits: int
    level: Level = Level.ANY
    rules: str = HOUSE


class Deal(NamedTuple):
    """A numbered deal, and what is known about it."""

    suits: int
    number: int
    proven: bool = False
    level: Level = Level.ANY
    rules: str = HOUSE


class Draw(NamedTuple):
    """A random deal, and the deals that are left without it."""

    deal: Deal
    rest: "Deals"


class Deals(NamedTuple):
    """The random deals that lie ahead of a player."""

    # The seed gives each player an order of their own.
    seed: int
    # How many fresh numbers are used up.
    drawn: int = 0
    # How many starters of each kind are used up.
    started: Mapping[Kind, int] = {}
    # Proven on this device, and not played yet.
    ready: Mapping[Kind, tuple[int, ...]] = {}

    @classmethod
    def shuffled(cls) -> "Deals":
        return cls(seed=random.randrange(_FRESH_COUNT))

    @property
    def fresh(self) -> int:
        """The next number that has been neither played nor tried."""
        return _FIRST_FRESH + (self.seed + self.drawn * _STEP) % _FRESH_COUNT

    def tried(self, kind: Kind, *, fits: bool) -> "Deals":
        """The deals once the coach has said whether the fresh number is winnable at this level."""
        rest = self._replace(drawn=self.drawn + 1)
        if not fits:
            return rest
        numbers = (*self.ready.get(kind, ()), self.fresh)
        return rest._replace(ready={**self.ready, kind: numbers})

    def draw(self, kind: Kind, *, winnable: bool = True) -> Draw:
        """Return the next deal of a kind: one that was proven here, or else a starter.

        A level that has neither gives a deal of any level. Without `winnable`, any number will do.
        """
        suits, level, rules = kind
        if level is Level.ANY and not winnable:
            return Draw(Deal(suits, self.fresh, rules=rules), self._replace(drawn=self.drawn + 1))
        if ready := self.ready.get(kind):
            number = ready[0]
            rest = self._replace(ready={**self.ready, kind: ready[1:]})
        else:
            # The starters are proven under both rules, which share them.
            shared = Kind(suits, level)
            used, numbers = self.started.get(shared, 0), starters(shared)
            if used >= len(numbers) and level is not Level.ANY:
                return self.draw(Kind(suits, rules=rules))
            number = numbers[(self.seed + used) % len(numbers)]
            rest = self._replace(started={**self.started, shared: used + 1})
        return Draw(Deal(suits, number, proven=True, level=level, rules=rules), rest)


@cache
def starters(kind: Kind) -> Sequence[int]:
    """Return the numbers of the deals that were proven and graded before release."""
    listed = tomllib.loads(Path(__file__).with_name("starters.toml").read_text(encoding="utf-8"))
    of_suits: dict[str, list[int]] = listed[str(kind.suits)]
    if kind.level is not Level.ANY:
        return of_suits[kind.level]
    first, last = listed["any"]
    return [number for number in range(first, last + 1) if number not in of_suits["unproven"]]
