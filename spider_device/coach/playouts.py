"""What a move really costs: the same cards are played out after it, and after a better plan."""

import random
from collections.abc import Iterator
from functools import lru_cache

from spider_device.coach import hints
from spider_device.coach.sight import Sight, look_at
from spider_device.engine import DEAL, Move, Table
from spider_device.engine.game import Turn, after_turn
from spider_device.engine.table import hide_the_same


def losses(
    table: Table, played: Turn, better: Turn, budget: int, randomness: random.Random
) -> Iterator[int]:
    """Yield, for shuffle after shuffle, 1 if only the better plan wins, -1 if only the move does.

    Otherwise it is 0. `budget` is that of each search, once a new card has been seen.
    """
    while True:
        sample = reshuffled(table, randomness)
        yield _wins(sample, better, budget) - _wins(sample, played, budget)


def reshuffled(table: Table, randomness: random.Random) -> Table:
    """Return the same table to look at, with the unseen cards in other places."""
    # A sight has them sorted, so the result owes nothing to where they really lie.
    unseen = list(look_at(table).unseen)
    randomness.shuffle(unseen)
    pairs = zip(table.columns, table.face_down, strict=True)
    columns = tuple((*(unseen.pop() for _ in range(down)), *cards[down:]) for cards, down in pairs)
    return table._replace(columns=columns, stock=tuple(unseen))


def _wins(start: Table, first: Turn, budget: int) -> bool:
    """Play these moves, then the search's best lines, and return whether that wins."""
    table = after_turn(start, first)
    while not table.won:
        # Until a card is seen, all playouts are alike, so a move's repair gets the whole budget.
        is_as_before = hide_the_same(start, table)
        sight = look_at(table)
        line = _best_line(sight, hints.BUDGET[sight.suits] if is_as_before else budget)
        if not (line or table.stock):
            return False
        table = after_turn(table, line or (DEAL,))
    return True


@lru_cache(maxsize=1024)
def _best_line(sight: Sight, budget: int) -> Turn:
    return tuple(Move(*step) for step in hints.search(sight, budget).best.end.moves())
