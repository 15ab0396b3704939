# cython: boundscheck=False, nonecheck=False
"""The parts of parts.py, on arrays, which is how they are quickest once compiled.

What each method does is said in parts.py. Here is only how.

This is the only module that is compiled without checks on indexes. Each index is masked to its
array, counted against its length, or checked where it comes in.
"""

from array import array

from spider_device.coach.core import sizes

COMPILED = True
# The most is just as the table grows, when it has both its old arrays and the new.
SEEN_BYTES = 32
_SHARED, _SUITED, _SUMS, _ROW = sizes.SHARED, sizes.SUITED, sizes.SUMS, sizes.ROW
_NO_SUIT = sizes.NO_SUIT
# The numbers in a slot: the hidden sums, and the plain ones.
_SLOT = sizes.SUMS + sizes.PLAIN


def _zeros(kind: str, count: int) -> "array[int]":
    return array(kind, [0]) * count


class Heap:
    """A binary heap, in an array that doubles when it is full."""

    def __init__(self) -> None:
        self._numbers = _zeros("Q", 256)
        self.size = 0

    def push(self, number: int) -> None:
        at = self.size
        if at == len(self._numbers):
            larger = _zeros("Q", 2 * at)
            larger[:at] = self._numbers
            self._numbers = larger
        self.size += 1
        # Move each larger parent down, and put the number in the gap.
        while at and self._numbers[(at - 1) >> 1] > number:
            self._numbers[at] = self._numbers[(at - 1) >> 1]
            at = (at - 1) >> 1
        self._numbers[at] = number

    def pop(self) -> int:
        if not self.size:
            raise IndexError("the heap is empty")
        self.size -= 1
        size, least, last = self.size, self._numbers[0], self._numbers[self.size]
        # Move the lesser child up until the last number fits in the gap.
        at, child = 0, 1
        while child < size:
            # With no branch, which the processor would guess wrong half of the time.
            child += self._numbers[child + 1] < self._numbers[child]
            if self._numbers[child] >= last:
                break
            self._numbers[at] = self._numbers[child]
            at, child = child, 2 * child + 1
        self._numbers[at] = last
        return least


class Seen:
    """A hash table with open addressing, which grows when it is three quarters full."""

    def __init__(self) -> None:
        # Each key is kept plus one, so that 0 is a free entry.
        self._keys = _zeros("Q", 1024)
        self._marks = _zeros("H", 1024)
        self._mask, self._count = 1023, 0

    def mark(self, key: int) -> int:
        at = self._index_of(key)
        return self._marks[at] if self._keys[at] else 0

    def put(self, key: int, mark: int) -> None:
        at = self._index_of(key)
        self._marks[at] = mark
        if not self._keys[at]:
            self._take(at, key)

    def add(self, key: int) -> bool:
        at = self._index_of(key)
        if self._keys[at]:
            return False
        self._take(at, key)
        return True

    def _take(self, at: int, key: int) -> None:
        """Put a new key in this free entry."""
        self._keys[at] = key + 1
        self._count += 1
        if self._count > self._mask - (self._mask >> 2):
            self._grow()

    def _index_of(self, key: int) -> int:
        """Where the key is, or else the free entry where it would go."""
        at = (key >> 24) & self._mask
        while self._keys[at] and self._keys[at] != key + 1:
            at = (at + 1) & self._mask
        return at

    def _grow(self) -> None:
        keys, marks = self._keys, self._marks
        # Growing is most of a small table's time, and a large one's memory is dear.
        size = len(keys) * (8 if len(keys) < 65_536 else 2)
        new_keys, new_marks = _zeros("Q", size), _zeros("H", size)
        self._keys, self._marks, self._mask = new_keys, new_marks, size - 1
        for old in range(len(keys)):
            if keys[old]:
                at = self._index_of(keys[old] - 1)
                new_keys[at], new_marks[at] = keys[old], marks[old]


class Sums:
    """The network's sums, on arrays. A slot holds what one column adds to them.

    The slots lie one after another in an array, which doubles when it is full.
    """

    def __init__(self, weights: "array[int]") -> None:
        self._weights = weights
        # Slot 0 is the total.
        self._slots = _zeros("i", 256 * _SLOT)
        self._count = 1

    def forget(self) -> None:
        self._count = 1
        for at in range(_SLOT):
            self._slots[at] = 0

    def keep(self, features: list[int]) -> int:
        """Add up these features' weights in a new slot, and return its number for `swap`.

        A feature's row of weights has those for all suits, those for its own, and two plain ones.
        """
        start = self._count * _SLOT
        if start == len(self._slots):
            larger = _zeros("i", 2 * start)
            larger[:start] = self._slots
            self._slots = larger
        slots, weights = self._slots, self._weights
        for at in range(_SLOT):
            slots[start + at] = 0
        for code in features:
            # The code's low three bits are the suit, and the rest is the feature's number.
            row, its_suit = (code >> 3) * _ROW, code & 7
            if not 0 <= row <= len(weights) - _ROW:
                raise IndexError("the network has no such feature")
            for at in range(_SHARED):
                slots[start + at] += weights[row + at]
            for suit in range(4):
                if its_suit in (suit, _NO_SUIT):
                    own = start + _SHARED + suit * _SUITED
                    for at in range(_SUITED):
                        slots[own + at] += weights[row + _SHARED + at]
            for at in range(2):
                slots[start + _SUMS + at] += weights[row + _SHARED + _SUITED + at]
        self._count += 1
        return self._count - 1

    def swap(self, out: int, into: int) -> None:
        if not (0 < out < self._count and 0 < into < self._count):
            raise IndexError("there is no such slot")
        leaving, coming = out * _SLOT, into * _SLOT
        for at in range(_SLOT):
            self._slots[at] += self._slots[coming + at] - self._slots[leaving + at]

    def worth(self, turning: bool) -> int:
        worth = self._slots[_SUMS if turning else _SUMS + 1]
        for at in range(_SUMS >> 1):
            worth += max(self._slots[2 * at], 0) - max(self._slots[2 * at + 1], 0)
        return worth
