"""How good a position looks from its face-up cards, by a small network trained in self-play.

The network's 128 sums lie side by side in one large integer, 24 bits each, with two plain sums
above them. So a position is judged with a dozen integer operations, and the same on every machine.
docs/performance.md has the method.
"""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from pathlib import Path

from spider_device.coach.piles import Pile
from spider_device.coach.shape import features

_BITS, _FULL, _HALF = 24, 0xFFFFFF, 0x800000
# Sums over all the cards, and sums that each suit has its own copy of.
_SHARED, _SUITED = 64, 16
_SUMS = _SHARED + 4 * _SUITED
# A file has a row for each feature: shared, suited and plain weights, of 16 bits, each plus 0x8000.
_ROW = (_SHARED, _SUITED, 2)


def _each(value: int, count: int) -> int:
    return value * ((1 << _BITS * count) // _FULL)


_ZERO = _each(_HALF, _SUMS)
_ODD = _each(_FULL, _SUMS) // (_FULL + 2) << _BITS


@cache
def _network(suits: int) -> bytearray:
    stored = (Path(__file__).parent / "networks" / f"{suits}-suit.bin").read_bytes()
    widened = bytearray(len(stored) // 2 * 3)
    widened[0::3], widened[1::3] = stored[0::2], stored[1::2]
    return widened


@cache
def _weights(suits: int, feature: int, suit: int | None) -> int:
    shared, own, plain = (
        int.from_bytes(_network(suits)[3 * start : 3 * (start + count)], "little")
        - _each(0x8000, count)
        for start, count in zip(accumulate(_ROW, initial=feature * sum(_ROW)), _ROW, strict=False)
    )
    # A feature with no suit counts for all four.
    places = range(4) if suit is None else (suit,)
    suited = sum(own << _BITS * (_SHARED + place * _SUITED) for place in places)
    return shared + suited + (plain << _BITS * _SUMS)


class Judge(dict[Pile, int]):
    """Remembers each pile's sums."""

    def __init__(self, suits: int, rows: int) -> None:
        self._suits = suits
        self._start = _each(_HALF, _SUMS + 2) + _weights(suits, rows, None)

    def __missing__(self, pile: Pile) -> int:
        found = features(pile.cards, pile.down)
        sums = self[pile] = sum(_weights(self._suits, *feature) for feature in found)
        return sums

    def sums(self, columns: Iterable[Pile]) -> int:
        return sum(map(self.__getitem__, columns), self._start)


def worth(sums: int, turning: bool) -> int:
    """About 1024 times the log-odds of a win. Positive sums count: even ones for, odd against."""
    signs = sums & _ZERO
    positive = sums & (signs - (signs >> _BITS - 1))
    plain = sums >> _BITS * (_SUMS + (not turning)) & _FULL
    # The remainder by _FULL adds up the sums, and to it a flipped sum is a negative one.
    return ((positive ^ _ODD) % _FULL + _HALF) % _FULL + plain - 2 * _HALF
