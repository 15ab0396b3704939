"""A heap, a table of keys and the network's sums, in the forms that are quickest in plain Python.

The compiled module of this name is made from parts_packed.py, which does the same with arrays.
"""

from array import array
from collections.abc import Iterable
from heapq import heappop, heappush

from spider_device.coach.core.sizes import CODE_STEP, NO_SUIT, PLAIN, ROW, SHARED, SUITED, SUMS

COMPILED = False
# The bytes that a key in a `Seen` takes, at most.
SEEN_BYTES = 130


class Heap:
    """A heap of numbers under 2**64, which gives the least first."""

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
    """A table of keys, each with a mark from 1 to 65,535. Any other key has the mark 0."""

    def __init__(self) -> None:
        self._marks: dict[int, int] = {}

    def mark(self, key: int) -> int:
        return self._marks.get(key, 0)

    def put(self, key: int, mark: int) -> None:
        self._marks[key] = mark

    def add(self, key: int) -> bool:
        """Add a key, and say whether it is new. It is for a table whose marks are never read."""
        if key in self._marks:
            return False
        self._marks[key] = 1
        return True


# A lane is 32 bits of a large integer. _FULL is a lane with every bit set, and _HALF its top bit.
_BITS, _FULL, _HALF = 32, 0xFFFFFFFF, 0x80000000


def _in_lanes(values: Iterable[int]) -> int:
    """The values side by side in one integer, the first in the lowest lane."""
    return sum(value << (_BITS * lane) for lane, value in enumerate(values))


# A total of nothing. Each lane counts from _HALF, so that a negative sum borrows from no other.
_START = _in_lanes([_HALF] * (SUMS + PLAIN))
_TOP_BITS = _in_lanes([_HALF] * SUMS)
_ODD_LANES = _in_lanes([0, _FULL] * (SUMS // 2))


class Sums:
    """The network's arithmetic: the sums of each set of features, and a total of such sets.

    The sums lie side by side in one large integer, so a dozen operations judge a position. Its
    lanes are the shared sums, then each suit's own, and then the two plain ones.
    """

    def __init__(self, weights: "array[int]") -> None:
        self._weights = weights
        self._rows: dict[int, int] = {}
        self._slots: list[int] = []
        self._total = _START

    def forget(self) -> None:
        """Drop every slot, and empty the total."""
        self._slots.clear()
        self._total = _START

    def keep(self, features: list[int]) -> int:
        """Sum the features with these codes. Returns a slot for `swap`."""
        self._slots.append(sum(map(self._row, features)))
        return len(self._slots) - 1

    def swap(self, out: int, into: int) -> None:
        """Take one slot out of the total, and put another in."""
        self._total += self._slots[into] - self._slots[out]

    def worth(self, turning: bool) -> int:
        """What the network makes of the total. `turning` says which plain sum is added.

        Of the other sums, only the positive ones count: the even for, and the odd against.
        """
        sums = self._total
        # A lane has its top bit set unless its sum is negative. Those keep the bits below it.
        top_bits = sums & _TOP_BITS
        positive = sums & (top_bits - (top_bits >> (_BITS - 1)))
        # The remainder by _FULL adds up the lanes, and to it a flipped lane is a negative one.
        remainder = (positive ^ _ODD_LANES) % _FULL
        hidden = (remainder + _HALF) % _FULL - _HALF
        plain_lane = SUMS if turning else SUMS + 1
        plain = ((sums >> (_BITS * plain_lane)) & _FULL) - _HALF
        return hidden + plain

    def _row(self, code: int) -> int:
        """One feature's weights, in lanes. It adds to its own suit's sums, or with none, to all."""
        if code not in self._rows:
            feature, its_suit = divmod(code, CODE_STEP)
            row = self._weights[feature * ROW : (feature + 1) * ROW]
            lanes = list(row[:SHARED])
            for suit in range(4):
                lanes += row[SHARED:-PLAIN] if its_suit in (suit, NO_SUIT) else [0] * SUITED
            lanes += row[-PLAIN:]
            self._rows[code] = _in_lanes(lanes)
        return self._rows[code]
