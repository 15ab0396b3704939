"""A puzzle as a few bytes: what is in sight, and the solution."""

import random
from collections.abc import Iterator
from itertools import chain

from spider_device.engine import Move
from spider_device.engine.cards import KING, RANK, RANKS, SUITS, Cards, run_length, suit_of
from spider_device.engine.table import COLUMNS, RUNS_TO_WIN
from spider_device.puzzles.blind import BlindTable
from spider_device.puzzles.puzzle import Puzzle

# A number has one of so many values, from 0.
_FLAG = 2
_FACE_DOWN = 6
_FINISHED = RUNS_TO_WIN + 1
# Each suit's cards, from the ace up.
_SUIT_CARDS = {suit: tuple(rank + suit for rank in RANKS) for suit in SUITS}


def pack(puzzle: Puzzle) -> bytes:
    """Return a puzzle's table, its length and its solution, as the digits of one whole number."""
    number = 0
    for digit, base in reversed(list(_digits(puzzle))):
        if not 0 <= digit < base:
            raise ValueError("the puzzle is no position from a deal")
        number = number * base + digit
    return number.to_bytes((number.bit_length() + 7) // 8, "little")


def unpack(packed: bytes) -> tuple[BlindTable, int, tuple[Move, ...], int]:
    """Return the table, suit count, solution and length that `pack` was given.

    The cards that are out of sight come in an order of their own, the same every time.
    """
    number = int.from_bytes(packed, "little")
    randomness = random.Random(number)

    def take(base: int) -> int:
        nonlocal number
        number, digit = divmod(number, base)
        return digit

    suits = [suit for suit in SUITS if take(_FLAG)]
    finished = tuple(suit for suit in suits for _ in range(take(_FINISHED)))
    length = take(KING)
    face_down = tuple(take(_FACE_DOWN) for _ in range(COLUMNS))
    face_up: list[Cards] = [()] * COLUMNS
    for column in range(COLUMNS):
        while take(_FLAG):
            cards, high = _SUIT_CARDS[suits[take(len(suits))]], take(KING) + 1
            face_up[column] += cards[take(high) : high][::-1]
    solution = []
    while take(_FLAG):
        solution.append(Move(take(COLUMNS), take(COLUMNS), take(KING)))

    hidden = _cards_out_of_sight(suits, finished, face_up)
    randomness.shuffle(hidden)
    columns = tuple(
        (*(hidden.pop() for _ in range(down)), *cards)
        for down, cards in zip(face_down, face_up, strict=True)
    )
    table = BlindTable(columns, face_down, tuple(hidden), finished)
    return table, len(suits), tuple(solution), length


def _digits(puzzle: Puzzle) -> Iterator[tuple[int, int]]:
    """Yield each digit and its base, in the order in which `unpack` takes them."""
    table = puzzle.start
    in_pack = {*table.finished, *map(suit_of, chain(table.stock, *table.columns))}
    suits = [suit for suit in SUITS if suit in in_pack]
    yield from ((suit in suits, _FLAG) for suit in SUITS)
    yield from ((table.finished.count(suit), _FINISHED) for suit in suits)
    yield puzzle.length, KING
    yield from ((down, _FACE_DOWN) for down in table.face_down)
    for column in range(COLUMNS):
        for run in _runs(table.face_up(column)):
            high, low = RANK[run[0]], RANK[run[-1]]
            yield True, _FLAG
            yield from ((suits.index(suit_of(run[0])), len(suits)), (high - 1, KING))
            yield low - 1, high
        yield False, _FLAG
    for source, target, count in puzzle.solution:
        yield from ((True, _FLAG), (source, COLUMNS), (target, COLUMNS), (count, KING))


def _runs(cards: Cards) -> list[Cards]:
    """Return the runs that face-up cards make, the most buried first."""
    length = run_length(cards)
    return [*_runs(cards[:-length]), cards[-length:]] if cards else []


def _cards_out_of_sight(
    suits: list[str], finished: tuple[str, ...], face_up: list[Cards]
) -> list[str]:
    """Return the pack's cards that are neither face up nor in a finished run."""
    copies = {
        card: RUNS_TO_WIN // len(suits) - finished.count(suit)
        for suit in suits
        for card in _SUIT_CARDS[suit]
    }
    for card in chain(*face_up):
        copies[card] -= 1
    return [card for card, count in copies.items() for _ in range(count)]
