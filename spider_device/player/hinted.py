"""The moves of a game that were made on the coach's advice."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from spider_device.engine.game import Turn, after_turn
from spider_device.engine.table import DEAL, Play, Table

# A win with more hinted moves than this sets no best.
MOST_FOR_A_BEST = 10


class Hinted(NamedTuple):
    """How many moves were hinted, and which. A move in its position is known by its `move_key`."""

    moves: int = 0
    # Shown by the coach, and not made since. So to undo a move and make it again costs no more.
    shown: frozenset[int] = frozenset()
    # Shown and then made, or made by "Finish it". These were not the player's decisions.
    followed: frozenset[int] = frozenset()

    @property
    def allows_a_best(self) -> bool:
        return self.moves <= MOST_FOR_A_BEST

    def after_showing(self, table: Table, move: Play) -> "Hinted":
        return self._replace(shown=self.shown | {move_key(table, move)})

    def after_playing(self, table: Table, moves: Iterable[Play]) -> "Hinted":
        """Count those of these moves, made in order from this table, that had been shown."""
        if not self.shown:
            return self
        hinted = self.shown & _keys_along(table, moves)
        return Hinted(self.moves + len(hinted), self.shown - hinted, self.followed | hinted)

    def after_finishing(self, table: Table, moves: Iterable[Play]) -> "Hinted":
        """Note that "Finish it" has made these moves. They don't add to the count."""
        return self._replace(followed=self.followed | _keys_along(table, moves))

    def turns_along(self, start: Table, turns: Sequence[Turn]) -> frozenset[int]:
        """Return the indexes of those turns of a line that have a move of the coach's in them."""
        if not self.followed:
            return frozenset()
        tables = accumulate(turns, after_turn, initial=start)
        keys = (_keys_along(table, turn) for turn, table in zip(turns, tables, strict=False))
        return frozenset(at for at, each in enumerate(keys) if each & self.followed)


def _keys_along(table: Table, moves: Iterable[Play]) -> set[int]:
    """Return the key of each of these moves, made in order from this table."""
    keys = set()
    for move in moves:
        keys.add(move_key(table, move))
        table = table.play(move)
    return keys


def move_key(table: Table, move: Play) -> int:
    """Return a checksum of a move and its position. It is saved, so it must never change."""
    columns = "/".join("".join(cards) for cards in table.columns)
    played = DEAL if move == DEAL else tuple(move)
    return zlib.crc32(f"{columns} {table.face_down} {played}".encode())
