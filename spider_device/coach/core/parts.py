"""A heap, a table of keys and the network's sums, in the forms that are quickest in plain Python.

The compiled module of this name is made from parts_packed.py, which does the same with arrays.
"""

from array import array
from heapq import heappop, heappush

from spider_device.coach.core.sizes import NO_SUIT, ROW, SHARED, SUITED, SUMS

COMPILED = False
# The bytes that a key in a `Seen` takes, at most.
SEEN_BYTES = 130
_BITS, _FULL, _HALF = 32, 0xFFFFFFFF, 0x80000000


class Heap:
    """Of numbers under 2**64, the least first."""

    def __init__(self) -> None:
        self._numbers: list[int] = []
        self.size = 0

    def push(self, number: int) -> None:
        heappush(self._numbers, number)
        self.size += 1

    def pop(self) -> int:
        self.size -= 1
        return heappop(self._numbers)


class Seen:
    """Keys, each with a mark from 1 to 65,535. Any other has the mark 0."""

    def __init__(self) -> None:
        self._marks: dict[int, int] = {}

    def mark(self, key: int) -> int:
        return self._marks.get(key, 0)

    def put(self, key: int, mark: int) -> None:
        self._marks[key] = mark

    def add(self, key: int) -> bool:
        """Whether it is new. It is for a table whose marks are never read."""
        if key in self._marks:
            return False
        self._marks[key] = 1
        return True


def _in_each(value: int, count: int) -> int:
    return value * ((1 << _BITS * count) // _FULL)


_ZERO, _START = _in_each(_HALF, SUMS), _in_each(_HALF, SUMS + 2)
_ODD = _in_each(_FULL, SUMS) // (_FULL + 2) << _BITS


class Sums:
    """The sums lie side by side in one large integer, so a dozen operations judge a position."""

    def __init__(self, weights: "array[int]") -> None:
        self._weights = weights
        self._rows: dict[int, int] = {}
        self._slots: list[int] = []
        self._total = _START

    def forget(self) -> None:
        self._slots.clear()
        self._total = _START

    def keep(self, features: list[int]) -> int:
        """Sum these, each as 8 times its number plus its suit. Returns a slot for `swap`."""
        self._slots.append(sum(map(self._row, features)))
        return len(self._slots) - 1

    def swap(self, out: int, into: int) -> None:
        """Take one slot out of the total, and put another in."""
        self._total += self._slots[into] - self._slots[out]

    def worth(self, turning: bool) -> int:
        """Of the total. Positive sums count: even for, odd against."""
        sums = self._total
        signs = sums & _ZERO
        positive = sums & (signs - (signs >> _BITS - 1))
        plain = sums >> _BITS * (SUMS + (not turning)) & _FULL
        # The remainder by _FULL adds up the sums, and to it a flipped sum is a negative one.
        return ((positive ^ _ODD) % _FULL + _HALF) % _FULL + plain - 2 * _HALF

    def _row(self, code: int) -> int:
        if code not in self._rows:
            feature, suit = divmod(code, 8)
            row = self._weights[feature * ROW : (feature + 1) * ROW]
            own = (row[SHARED:-2] if suit in (each, NO_SUIT) else [0] * SUITED for each in range(4))
            lanes = [*row[:SHARED], *(weight for part in own for weight in part), *row[-2:]]
            self._rows[code] = sum(weight << _BITS * at for at, weight in enumerate(lanes))
        return self._rows[code]
