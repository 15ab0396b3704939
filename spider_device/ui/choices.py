"""Where the cursor can stand, and where the cards under it can go."""

from collections.abc import Sequence

from spider_device.coach.stacks import longer_moves
from spider_device.engine import Move, Table
from spider_device.engine.table import COLUMNS
from spider_device.ui.views import STOCK


def stops(table: Table, *, stock: bool, skipping: bool) -> list[int]:
    """Return where the cursor can stand, from the left.

    `stock` lets it stand on the stock. `skipping` leaves out the columns that have no move.
    """
    first = [STOCK] if stock and table.stock else []
    if skipping:
        playable = first + [column for column in range(COLUMNS) if table.moves_from(column)]
        if playable:
            return playable
    return [*first, *range(COLUMNS)]


def step(values: Sequence[int], start: int, direction: int) -> int:
    """Return the next of these rising values below (-1) or above (1) `start`, wrapping around."""
    if direction > 0:
        return next((value for value in values if value > start), values[0])
    return next((value for value in reversed(values) if value < start), values[-1])


def moves_from(table: Table, source: int, stacks: bool = False) -> list[Move]:
    """Return a column's moves, one for each target. With `stacks`, mixed suits go together too."""
    moves = table.moves_from(source)
    if not stacks:
        return moves
    onto_cards = [move for move in longer_moves(table, source) if table.columns[move.target]]
    return sorted(moves + onto_cards)


def most_cards(table: Table, move: Move, stacks: bool) -> int:
    """Return how many cards could go to this move's empty column."""
    longer = longer_moves(table, move.source) if stacks else []
    counts = (other.count for other in longer if other.target == move.target)
    return max(counts, default=table.movable(move.source))


def best_move(table: Table, source: int, stacks: bool = False) -> Move | None:
    """Return the move that is offered first when a column's cards are lifted, if it has any."""
    return best_of(table, moves_from(table, source, stacks))


def best_of(table: Table, moves: list[Move]) -> Move | None:
    """Return the best of these moves.

    That is one onto the same suit, then onto any suit, then one that splits the run, and last one
    to an empty column.
    """

    def drawbacks(move: Move) -> tuple[bool, bool, bool, int]:
        if not table.columns[move.target]:
            return (True, False, False, 0)
        return (False, _splits_the_run(table, move), not _in_suit(table, move), -move.count)

    return min(moves, key=drawbacks, default=None)


def spoils_a_run(table: Table, move: Move) -> bool:
    """Whether the move splits a run of one suit, and makes no longer one."""
    made = move.count
    if _in_suit(table, move):
        made += table.movable(move.target)
    return _splits_the_run(table, move) and made <= table.movable(move.source)


def _splits_the_run(table: Table, move: Move) -> bool:
    return move.count < table.movable(move.source)


def _in_suit(table: Table, move: Move) -> bool:
    """Whether the cards land on one of their own suit."""
    onto = table.columns[move.target]
    if not onto:
        return False
    first = table.columns[move.source][-move.count]
    # A card is its rank and then its suit.
    return first[-1] == onto[-1][-1]
