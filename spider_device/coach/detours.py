"""A game without its detours: the moves that the player took back by hand."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from spider_device.engine import DEAL, IllegalMove, Move, Table
from spider_device.engine.game import Turn, after_turn
from spider_device.engine.table import hide_the_same

# A detour that other moves are made in the middle of is looked for this many turns back.
_LONGEST_DETOUR = 30


class Kept(NamedTuple):
    """A turn that is no part of a detour, and the table that it has without the detours."""

    # Its index among all the game's turns.
    at: int
    turn: Turn
    before: Table
    after: Table

    @property
    def shows_a_card(self) -> bool:
        return not hide_the_same(self.before, self.after)


class _Way(NamedTuple):
    """A way from the start to a table: its last turn, and the way to that. The start's is None."""

    last: Kept
    earlier: "_Way | None"
    length: int


# The shortest way that is known to each table that the game has had.
_Shortest = dict[Table, _Way | None]


def straightened(start: Table, turns: Sequence[Turn]) -> list[Kept]:
    """Return the turns that lead to the game's last table, less all that were taken back."""
    table = start
    shortest: _Shortest = {start: None}
    # A detour may pass a table that has a shorter way, which hides the detour's first move. So the
    # way that the player came by is followed too.
    came_by: _Way | None = None
    for at, turn in enumerate(turns):
        kept = Kept(at, turn, table, after_turn(table, turn))
        direct = _without_round_trip(_extended(shortest[table], kept), shortest)
        came_by = _without_round_trip(_extended(came_by, kept), shortest)
        table = kept.after
        shortest[table] = min(shortest.get(table, direct), direct, came_by, key=_length)
    return [way.last for way in _backwards(shortest[table])][::-1]


def _without_round_trip(way: _Way, shortest: _Shortest) -> _Way | None:
    """Leave out the moves of cards that the last turn brings home, if no other move needed them."""
    last = _single_move(way.last.turn)
    if last is None:
        return way
    lay_in, others = last.source, []
    for earlier in islice(_backwards(way.earlier), _LONGEST_DETOUR):
        move = _single_move(earlier.last.turn)
        if not move or (move.target, move.count) != (lay_in, last.count):
            others.append(earlier.last)
        elif move.source == last.target:
            home = earlier.last.before
            way_home = min(earlier.earlier, shortest.get(home, earlier.earlier), key=_length)
            try:
                direct, end = _replayed(way_home, home, others[::-1])
            except IllegalMove:
                return way
            return direct if end == way.last.after else way
        else:
            lay_in = move.source
    return way


def _replayed(way: _Way | None, table: Table, turns: list[Kept]) -> tuple[_Way | None, Table]:
    """Add turns to a way that ends at `table`, and return it and its end. Raises IllegalMove."""
    for kept in turns:
        after = after_turn(table, kept.turn)
        way, table = _extended(way, kept._replace(before=table, after=after)), after
    return way, table


def _extended(way: _Way | None, kept: Kept) -> _Way:
    return _Way(kept, way, _length(way) + 1)


def _length(way: _Way | None) -> int:
    return way.length if way else 0


def _backwards(way: _Way | None) -> Iterator[_Way]:
    """Yield the way, and each shorter one that it begins with."""
    while way:
        yield way
        way = way.earlier


def _single_move(turn: Turn) -> Move | None:
    move = turn[0]
    return move if len(turn) == 1 and move != DEAL else None
