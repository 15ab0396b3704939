"""Numbered deals. Deal N is the same game as PySolFC's Spider game N."""

import random
import re
from collections.abc import Iterator

from spider_device.engine.cards import RANKS, Card
from spider_device.engine.table import COLUMNS, Table

SUIT_COUNTS = (1, 2, 4)
LAST_NUMBER = 10**20 - 1
# Room for dashes and leading zeros. Python refuses to convert thousands of digits.
_LONGEST_WRITTEN = 60
_FIRST_TWISTER_NUMBER = 32000
# The places that get a sixth card become our first four columns.
_PLACES = (0, 3, 6, 9, 1, 2, 4, 5, 7, 8)


def deal(suits: int, number: int) -> Table:
    """The opening table of a numbered deal."""
    if suits not in SUIT_COUNTS:
        raise ValueError("a game has 1, 2 or 4 suits")
    if not 1 <= number <= LAST_NUMBER:
        raise ValueError("deal numbers run from 1 to 10^20 - 1")
    pack = [rank + suit for suit in _pack_suits(suits, number) for rank in RANKS]
    for i, j in _swaps(number, len(pack)):
        pack[i], pack[j] = pack[j], pack[i]
    places: list[list[Card]] = [[] for _ in range(COLUMNS)]
    row = list(range(COLUMNS))
    for place in [*row * 4, *_PLACES[:4], *row]:
        places[place].append(pack.pop())
    pack.reverse()
    stock = tuple(pack[start + place] for start in range(0, 50, COLUMNS) for place in _PLACES)
    columns = tuple(tuple(places[place]) for place in _PLACES)
    return Table(columns, tuple(len(cards) - 1 for cards in columns), stock)


def read_number(text: str) -> int | None:
    """The deal number in a text, or None if it is none.

    It may be written as PySolFC shows it: "# 1234-5678-9012-3456-7890", with or without the #.
    """
    written = text.strip().lstrip("#").lstrip()
    if len(written) > _LONGEST_WRITTEN or not re.fullmatch(r"\d+(-\d+)*", written):
        return None
    number = int(written.replace("-", ""))
    return number if 1 <= number <= LAST_NUMBER else None


def _pack_suits(suits: int, number: int) -> str:
    pick = (number - 1) % 4
    if suits == 1:
        return "SHCD"[pick] * 8
    if suits == 2:
        black, red = "SCSC"[pick], "HDDH"[pick]
        return (black * 2 + red * 2) * 2
    return "CSHD" * 2


def _swaps(number: int, size: int) -> Iterator[tuple[int, int]]:
    x, twister = number, random.Random(number)
    for i in range(size - 1, 0, -1):
        if number < _FIRST_TWISTER_NUMBER:
            x = (214013 * x + 2531011) % 2**31
            yield i, (x >> 16) % (i + 1)
        else:
            yield i, int(twister.random() * (i + 1))
