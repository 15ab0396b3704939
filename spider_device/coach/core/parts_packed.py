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
_PHASES, _SHARED, _SUITED, _HIDDEN = sizes.PHASES, sizes.SHARED, sizes.SUITED, sizes.HIDDEN
_ROW, _NO_SUIT = sizes.ROW, sizes.NO_SUIT
_ONE, _WEIGHED_SCALE = sizes.HIDDEN_SCALE, sizes.WEIGHED_SCALE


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

    def __init__(self, weights: "array[int]", outputs: "array[int]", suits: int) -> None:
        if not 1 <= suits <= 4 or len(outputs) != _PHASES * _HIDDEN:
            raise ValueError("there is no such network")
        self._weights, self.suits = weights, suits
        # The numbers in a slot: the plain sums, the shared ones, and then each suit's own.
        self._width = _PHASES + _SHARED + suits * _SUITED
        # For each phase, an output for each of those. The plain sums have 0.
        spread = array("h")
        for at in range(0, len(outputs), _HIDDEN):
            spread += _zeros("h", _PHASES) + outputs[at : at + _SHARED]
            spread += outputs[at + _SHARED : at + _HIDDEN] * suits
        self._outputs = spread
        # Slot 0 is the total.
        self._slots = _zeros("h", 256 * self._width)
        self._count = 1

    def forget(self) -> None:
        self._count = 1
        for at in range(self._width):
            self._slots[at] = 0

    def keep(self, features: list[int]) -> int:
        start = self._count * self._width
        if start == len(self._slots):
            larger = _zeros("h", 2 * start)
            larger[:start] = self._slots
            self._slots = larger
        for at in range(self._width):
            self._slots[start + at] = 0
        for code in features:
            # The code's low three bits are the suit, and the rest is the feature's number.
            row, its_suit = (code >> 3) * _ROW, code & 7
            if not 0 <= row <= len(self._weights) - _ROW:
                raise IndexError("the network has no such feature")
            suited = _PHASES + _SHARED
            self._add(start, row, suited)
            for suit in range(self.suits):
                if its_suit in (suit, _NO_SUIT):
                    self._add(start + suited + suit * _SUITED, row + suited, _SUITED)
        self._count += 1
        return self._count - 1

    def _add(self, sums: int, weights: int, count: int) -> None:
        """Add `count` weights to as many sums. Both are given by the index of the first."""
        for at in range(count):
            self._slots[sums + at] += self._weights[weights + at]

    def swap(self, out: int, into: int) -> None:
        if not (0 < out < self._count and 0 < into < self._count):
            raise IndexError("there is no such slot")
        leaving, coming = out * self._width, into * self._width
        for at in range(self._width):
            self._slots[at] += self._slots[coming + at] - self._slots[leaving + at]

    def worth(self, phase: int) -> int:
        if not 0 <= phase < _PHASES:
            raise IndexError("there is no such phase")
        weighed, outputs = 0, phase * self._width
        for at in range(self._width):
            # Each step fits 16 bits, so that the processor takes eight sums or more at a time.
            total = self._slots[at]
            total = total if total > 0 else 0
            curved = total if total < _ONE else _ONE
            # Half the square, for a `_ONE` of 2048.
            wide = 4 * curved
            counts = total - curved + ((wide * wide) >> 16)
            weighed += counts * self._outputs[outputs + at]
        return self._slots[phase] + weighed // _WEIGHED_SCALE
