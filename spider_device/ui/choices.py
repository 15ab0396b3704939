"""Where the cursor can stand, and where the cards under it can go."""

from spider_device.coach.stacks import longer_moves
from spider_device.engine import Move, Table
from spider_device.engine.table import COLUMNS
from spider_device.ui.views import STOCK


def stops(table: Table, *, stock: bool, skipping: bool) -> list[int]:
    """Where the cursor can stand, from left to right."""
    first = [STOCK] if stock and table.stock else []
    playable = [c for c in range(COLUMNS) if table.moves_from(c)] if skipping else []
    return first + playable if skipping and first + playable else [*first, *range(COLUMNS)]


def step(places: list[int], start: int, direction: int) -> int:
    """The next of the places to the left (-1) or right (1), wrapping around."""
    ordered = places if direction > 0 else places[::-1]
    return next((place for place in ordered if (place - start) * direction > 0), ordered[0])


def moves_from(table: Table, source: int, stacks: bool = False) -> list[Move]:
    """One for each target, from the left. With `stacks`, mixed sequences go too."""
    moves = table.moves_from(source)
    if not stacks:
        return moves
    return sorted(moves + [m for m in longer_moves(table, source) if table.columns[m.target]])


def most_cards(table: Table, move: Move, stacks: bool) -> int:
    """How many could go to this move's empty column."""
    longer = longer_moves(table, move.source) if stacks else []
    counts = (each.count for each in longer if each.target == move.target)
    return max(counts, default=table.movable(move.source))


def best_move(table: Table, source: int, stacks: bool = False) -> Move | None:
    """Where lifted cards go first: the same suit, then any suit, then an empty column.

    A target that would split the run comes after one that takes all of it.
    """

    def order(move: Move) -> tuple[int, ...]:
        onto = table.columns[move.target]
        if not onto:
            return (2,)
        splits = move.count < table.movable(source)
        return (splits, onto[-1][1] != table.columns[source][-move.count][1], -move.count)

    return min(moves_from(table, source, stacks), key=order, default=None)
