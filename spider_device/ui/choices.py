"""Where the cursor can stand, and where the cards under it can go."""

from collections.abc import Sequence

from spider_device.coach.stacks import longer_moves
from spider_device.engine import Move, Table
from spider_device.engine.table import COLUMNS
from spider_device.ui.views import STOCK


def stops(table: Table, *, stock: bool, skipping: bool) -> list[int]:
    """Where the cursor can stand, from left to right."""
    first = [STOCK] if stock and table.stock else []
    playable = [c for c in range(COLUMNS) if table.moves_from(c)] if skipping else []
    return first + playable if skipping and first + playable else [*first, *range(COLUMNS)]


def step(places: Sequence[int], start: int, direction: int) -> int:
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
    """Where lifted cards go first."""
    return best_of(table, moves_from(table, source, stacks))


def best_of(table: Table, moves: list[Move]) -> Move | None:
    """The same suit, then any suit, then one that splits the run, then an empty column."""

    def order(move: Move) -> tuple[int, ...]:
        if not table.columns[move.target]:
            return (2,)
        return (move.count < table.movable(move.source), not _in_suit(table, move), -move.count)

    return min(moves, key=order, default=None)


def spoils_a_run(table: Table, move: Move) -> bool:
    """Whether it splits a run of one suit, and makes no longer one."""
    made = move.count + table.movable(move.target) * _in_suit(table, move)
    return move.count < table.movable(move.source) and made <= table.movable(move.source)


def _in_suit(table: Table, move: Move) -> bool:
    onto = table.columns[move.target]
    return bool(onto) and onto[-1][1] == table.columns[move.source][-move.count][1]
