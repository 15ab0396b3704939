"""Numbered deals. Deal N is the same game as PySolFC's Spider game N."""

import random
import re
from collections.abc import Iterator

from spider_device.engine.cards import RANKS, Card
from spider_device.engine.table import COLUMNS, HOUSE, Table

SUIT_COUNTS = (1, 2, 4)
LAST_NUMBER = 10**20 - 1
# Room for dashes and leading zeros. Python refuses to convert thousands of digits.
_LONGEST_WRITTEN = 60
# From this number on, PySolFC shuffles with Python's own generator.
_FIRST_TWISTER_NUMBER = 32000
# PySolFC's columns, in the order in which we show them: those with a sixth card come first.
_ORDER = (0, 3, 6, 9, 1, 2, 4, 5, 7, 8)
_WITH_A_SIXTH_CARD = _ORDER[:4]
_FACE_DOWN_ROWS, STOCK_ROWS = 4, 5
# The suits that a deal is played in follow from its number, which picks one of four.
_ONE_SUIT_PICKS = ("S", "H", "C", "D")
_TWO_SUIT_PICKS = (("S", "H"), ("C", "D"), ("S", "D"), ("C", "H"))


def deal(suits: int, number: int, rules: str = HOUSE) -> Table:
    """Return the opening table of a numbered deal."""
    if suits not in SUIT_COUNTS:
        raise ValueError("a game has 1, 2 or 4 suits")
    if not 1 <= number <= LAST_NUMBER:
        raise ValueError("deal numbers run from 1 to 10^20 - 1")
    return _lay_out(_shuffled_pack(suits, number)).with_rules(rules)


def read_number(text: str) -> int | None:
    """Return the deal number in a text, or None if it is none.

    It may be written as PySolFC shows it: "# 1234-5678-9012-3456-7890", with or without the #.
    """
    written = text.strip().lstrip("#").lstrip()
    if len(written) > _LONGEST_WRITTEN or not re.fullmatch(r"\d+(-\d+)*", written):
        return None
    number = int(written.replace("-", ""))
    return number if 1 <= number <= LAST_NUMBER else None


def _shuffled_pack(suits: int, number: int) -> list[Card]:
    pack = [rank + suit for suit in _pack_suits(suits, number) for rank in RANKS]
    for one, other in _swaps(number, len(pack)):
        pack[one], pack[other] = pack[other], pack[one]
    return pack


def _lay_out(pack: list[Card]) -> Table:
    """Deal from the end of the pack as PySolFC does, and put the columns in our order."""
    dealt: list[list[Card]] = [[] for _ in range(COLUMNS)]
    whole_row = range(COLUMNS)
    for row in [*[whole_row] * _FACE_DOWN_ROWS, _WITH_A_SIXTH_CARD, whole_row]:
        for column in row:
            dealt[column].append(pack.pop())
    stock: list[Card] = []
    for _ in range(STOCK_ROWS):
        cards = [pack.pop() for _ in whole_row]
        stock += [cards[column] for column in _ORDER]
    columns = tuple(tuple(dealt[column]) for column in _ORDER)
    face_down = tuple(len(column) - 1 for column in columns)
    return Table(columns, face_down, tuple(stock))


def _pack_suits(suits: int, number: int) -> str:
    """Return the suit of each of the pack's eight runs, before it is shuffled."""
    pick = (number - 1) % 4
    if suits == 1:
        return _ONE_SUIT_PICKS[pick] * 8
    if suits == 2:
        black, red = _TWO_SUIT_PICKS[pick]
        return (black * 2 + red * 2) * 2
    return "CSHD" * 2


def _swaps(number: int, size: int) -> Iterator[tuple[int, int]]:
    """The shuffle: each index from the last down to 1, and the index that it is swapped with."""
    indexes = range(size - 1, 0, -1)
    if number < _FIRST_TWISTER_NUMBER:
        # The linear congruential generator of Microsoft's C library.
        state = number
        for index in indexes:
            state = (214013 * state + 2531011) % 2**31
            yield index, (state >> 16) % (index + 1)
    else:
        twister = random.Random(number)
        for index in indexes:
            yield index, int(twister.random() * (index + 1))
