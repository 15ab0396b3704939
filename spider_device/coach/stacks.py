"""Shifting a sequence of mixed suits through the empty columns, one run at a time."""

from spider_device.engine.cards import RANK, run_length
from spider_device.engine.table import COLUMNS, Move, Table


def plan(table: Table, move: Move) -> list[Move] | None:
    """The legal moves that have the effect of `move`, if there is room for them."""
    source, target, count = move
    cards, onto = table.face_up(source)[-count:], table.columns[target]
    ranks = [RANK[card] for card in cards]
    if source == target or not cards or ranks != list(range(ranks[0], ranks[0] - count, -1)):
        return None
    if onto and RANK[onto[-1]] != ranks[0] + 1:
        return None
    runs = []
    while cards:
        runs.append(run_length(cards))
        cards = cards[: -runs[-1]]
    spare = [index for index in range(COLUMNS) if index != target and not table.columns[index]]
    return _shift(runs, source, target, spare) if len(runs) <= 2 ** len(spare) else None


def _shift(runs: list[int], source: int, target: int, spare: list[int]) -> list[Move]:
    """`runs` are lengths, from the free end. Each spare column doubles how many can go."""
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
    """Those of more cards than the movable run."""
    if all(table.columns):
        return []
    cards, moves = table.face_up(source), []
    for count in range(table.movable(source) + 1, len(cards) + 1):
        if RANK[cards[-count]] != RANK[cards[-1]] + count - 1:
            break
        moves += [Move(source, target, count) for target in range(COLUMNS)]
    return [move for move in moves if plan(table, move)]
