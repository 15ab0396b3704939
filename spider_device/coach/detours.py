"""A game without its detours: the moves that the player took back by hand."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from spider_device.engine import DEAL, IllegalMove, Move, Table
from spider_device.engine.game import Turn, after_turn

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
        return (self.before.face_down, self.before.stock) != (
            self.after.face_down,
            self.after.stock,
        )


class _Way(NamedTuple):
    """A way from the start to a table: its last turn, and the way to that. The start's is None."""

    last: Kept
    earlier: "_Way | None"
    length: int


def straightened(start: Table, turns: Sequence[Turn]) -> list[Kept]:
    """Return the turns that lead to the game's last table, less all that were taken back."""
    table = start
    shortest: dict[Table, _Way | None] = {start: None}
    for at, turn in enumerate(turns):
        after = after_turn(table, turn)
        way = _without_round_trip(_extended(shortest[table], Kept(at, turn, table, after)))
        if after not in shortest or _length(way) < _length(shortest[after]):
            shortest[after] = way
        table = after
    return [way.last for way in _backwards(shortest[table])][::-1]


def _without_round_trip(way: _Way) -> _Way | None:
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
            direct = _replayed(earlier.earlier, earlier.last.before, others[::-1])
            return direct if direct and direct.last.after == way.last.after else way
        else:
            lay_in = move.source
    return way


def _replayed(way: _Way | None, table: Table, turns: list[Kept]) -> _Way | None:
    """Return the way, which ends at `table`, with these turns added. None if one is illegal."""
    for kept in turns:
        try:
            after = after_turn(table, kept.turn)
        except IllegalMove:
            return None
        way, table = _extended(way, kept._replace(before=table, after=after)), after
    return way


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
