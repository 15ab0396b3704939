"""Shifting a sequence of mixed suits through the empty columns, one run at a time."""

from itertools import pairwise

from spider_device.engine.cards import RANK, Cards, run_length
from spider_device.engine.table import COLUMNS, Move, Table


def plan(table: Table, move: Move) -> list[Move] | None:
    """Return legal moves that have the effect of `move`, or None if there is no room for them."""
    source, target, count = move
    cards, onto = table.face_up(source)[-count:], table.columns[target]
    if source == target or len(cards) != count or not _is_a_sequence(cards):
        return None
    if onto and RANK[onto[-1]] != RANK[cards[0]] + 1:
        return None
    runs = _run_lengths(cards)
    spare = [column for column in range(COLUMNS) if column != target and not table.columns[column]]
    # Each spare column doubles how many runs can go.
    if len(runs) > 2 ** len(spare):
        return None
    return _shift(runs, source, target, spare)


def _is_a_sequence(cards: Cards) -> bool:
    """Return whether there are cards, and they descend one by one, in whatever suits."""
    return bool(cards) and all(RANK[high] == RANK[low] + 1 for high, low in pairwise(cards))


def _run_lengths(cards: Cards) -> list[int]:
    """Return the lengths of the runs that the cards are made of, from the free end."""
    lengths = []
    while cards:
        length = run_length(cards)
        lengths.append(length)
        cards = cards[:-length]
    return lengths


def _shift(runs: list[int], source: int, target: int, spare: list[int]) -> list[Move]:
    """Return the moves that take runs of these lengths to the target, by way of spare columns.

    Some runs are parked in a spare column, the rest go to the target, and the parked ones follow.
    """
    if len(runs) == 1:
        return [Move(source, target, runs[0])]
    park, *others = spare
    # A parked run moves twice, so as few as will do.
    parked = min(len(runs) // 2, max(1, len(runs) - len(spare)))
    return [
        *_shift(runs[:parked], source, park, others),
        *_shift(runs[parked:], source, target, others),
        *_shift(runs[:parked], park, target, others),
    ]


def longer_moves(table: Table, source: int) -> list[Move]:
    """Return the moves from a column that take more than one run, and that `plan` has room for."""
    if all(table.columns):
        return []
    cards = table.face_up(source)
    moves = []
    for count in range(table.movable(source) + 1, len(cards) + 1):
        if not _is_a_sequence(cards[-count:]):
            break
        moves += [Move(source, target, count) for target in range(COLUMNS)]
    return [move for move in moves if plan(table, move)]
