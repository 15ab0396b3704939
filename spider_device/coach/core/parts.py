"""A heap, a table of keys and the network's sums, in the forms that are quickest in plain Python.

The compiled module of this name is made from parts_packed.py, which does the same with arrays.
"""

from array import array
from heapq import heappop, heappush
from struct import Struct, pack

from spider_device.coach.core import sizes
from spider_device.coach.core.sizes import CODE_STEP, HIDDEN, NO_SUIT, PHASES, ROW, SHARED, SUITED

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


# A lane is 32 bits of a large integer. It counts from the middle of them, so that a negative sum
# borrows from no other.
_MIDDLE = 0x80000000
_ONE = sizes.HIDDEN_SCALE


def _in_lanes(values: list[int]) -> int:
    """The values side by side in one integer, the first in the lowest lane."""
    packed = pack(f"<{len(values)}I", *[_MIDDLE + value for value in values])
    return int.from_bytes(packed, "little")


class Sums:
    """The network's arithmetic: the sums of each set of features, and a total of such sets.

    The sums lie side by side in one large integer, so that one operation adds them all. Its lanes
    are the plain sums, the shared ones, and then each suit's own.
    """

    def __init__(self, weights: "array[int]", outputs: "array[int]", suits: int) -> None:
        """`weights` has a row for each feature, and `outputs` one for each phase."""
        self._weights, self.suits = weights, suits
        rows = (outputs[at : at + HIDDEN] for at in range(0, PHASES * HIDDEN, HIDDEN))
        self._outputs = [list(row[:SHARED] + row[SHARED:] * suits) for row in rows]
        lanes = PHASES + SHARED + suits * SUITED
        # Only a lane's low 16 bits are read, since that is all that the compiled form has.
        self._layout = Struct("<" + "hxx" * lanes)
        self._nothing = _in_lanes([0] * lanes)
        self._rows: dict[int, int] = {}
        self._slots: list[int] = []
        self._total = self._nothing

    def forget(self) -> None:
        """Drop every slot, and empty the total."""
        self._slots.clear()
        self._total = self._nothing

    def keep(self, features: list[int]) -> int:
        """Sum the features with these codes. Returns a slot for `swap`."""
        self._slots.append(sum(map(self._row, features)))
        return len(self._slots) - 1

    def swap(self, out: int, into: int) -> None:
        """Take one slot out of the total, and put another in."""
        self._total += self._slots[into] - self._slots[out]

    def worth(self, phase: int) -> int:
        """What the network makes of the total: the phase's plain sum, and the hidden ones weighed.

        A hidden sum counts for nothing below 0, as half its square up to 1, and straight after.
        """
        sums: tuple[int, ...] = self._layout.unpack(
            self._total.to_bytes(self._layout.size, "little")
        )
        one, two, half = _ONE, 2 * _ONE, _ONE // 2
        weighed = [
            output * (total * total // two if total < one else total - half)
            for total, output in zip(sums[PHASES:], self._outputs[phase], strict=True)
            if total > 0
        ]
        return sums[phase] + sum(weighed) // sizes.WEIGHED_SCALE

    def _row(self, code: int) -> int:
        """One feature's weights, in lanes. It adds to its own suit's sums, or with none, to all."""
        if code not in self._rows:
            feature, its_suit = divmod(code, CODE_STEP)
            row = self._weights[feature * ROW : (feature + 1) * ROW]
            lanes = list(row[:-SUITED])
            for suit in range(self.suits):
                lanes += row[-SUITED:] if its_suit in (suit, NO_SUIT) else [0] * SUITED
            self._rows[code] = _in_lanes(lanes) - self._nothing
        return self._rows[code]
