"""The puzzles that are shipped, numbered from the easiest."""

import random
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from spider_device.coach.skills import SKILLS, Kind
from spider_device.puzzles import packing
from spider_device.puzzles.puzzle import Goal, Puzzle

PATH = Path(__file__).with_name("stock.bin")
# Every rating is a multiple of this.
RATING_STEP = 10
# Puzzles whose distances from a rating differ by less than so many steps are about equally near.
_RING = 3
_COUNT_BYTES = 2
# A puzzle's label is its place in this list.
_LABELS = tuple(product(Goal, SKILLS))


class _Stock(NamedTuple):
    """The file's parts. The first three have a byte for each puzzle."""

    # Ratings, in steps.
    levels: bytes
    labels: bytes
    sizes: bytes
    packed: bytes


def count() -> int:
    """Return how many puzzles there are. Their numbers run from 0."""
    return len(_load().levels)


def read(number: int) -> Puzzle:
    """Return the puzzle with this number. Raises IndexError."""
    stock = _load()
    if number not in range(count()):
        raise IndexError(f"there is no puzzle {number}")
    first = sum(stock.sizes[:number])
    start, suits, solution, length = packing.unpack(
        stock.packed[first : first + stock.sizes[number]]
    )
    goal, kind = _LABELS[stock.labels[number]]
    return Puzzle(start, suits, goal, solution, stock.levels[number] * RATING_STEP, kind, length)


def nearest(
    rating: int, seed: int, *, goal: Goal | None = None, kind: Kind | None = None
) -> Iterator[int]:
    """Yield the number of every puzzle of that goal and kind, the nearest to a rating first.

    The seed shuffles those that are about equally near.
    """
    levels, labels, *_ = _load()
    wanted = [goal in (None, its_goal) and kind in (None, its) for its_goal, its in _LABELS]
    randomness = random.Random(seed)
    level = min(max(round(rating / RATING_STEP), levels[0]), levels[-1])
    # The numbers from `low` up to `high` are done with.
    low = high = bisect_left(levels, level)
    reach = 0
    while high - low < len(levels):
        reach += _RING
        lower, higher = bisect_left(levels, level - reach + 1), bisect_left(levels, level + reach)
        ring = [n for n in (*range(lower, low), *range(high, higher)) if wanted[labels[n]]]
        # Drawn one by one, since the caller seldom wants more than a few.
        while ring:
            yield ring.pop(randomness.randrange(len(ring)))
        low, high = lower, higher


def file_content(puzzles: Iterable[Puzzle]) -> bytes:
    """Return the bytes of a stock that holds these puzzles."""
    ordered = sorted(puzzles, key=lambda puzzle: puzzle.rating)
    packed = [packing.pack(puzzle) for puzzle in ordered]
    levels = bytes(puzzle.rating // RATING_STEP for puzzle in ordered)
    labels = bytes(_LABELS.index((puzzle.goal, puzzle.kind)) for puzzle in ordered)
    head = len(ordered).to_bytes(_COUNT_BYTES, "little")
    return b"".join([head, levels, labels, bytes(map(len, packed)), *packed])


@cache
def _load() -> _Stock:
    with PATH.open("rb") as file:
        puzzles = int.from_bytes(file.read(_COUNT_BYTES), "little")
        return _Stock(file.read(puzzles), file.read(puzzles), file.read(puzzles), file.read())
