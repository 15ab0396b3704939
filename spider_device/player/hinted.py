"""The moves of a game that were made on the coach's advice."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from spider_device.engine.table import DEAL, Play, Table

# A win with more hinted moves than this sets no best.
MOST_FOR_A_BEST = 10


class Hinted(NamedTuple):
    """How many moves were hinted, and which. A move in its position is known by its `move_key`."""

    moves: int = 0
    # Shown by the coach, and not made since. So to undo a move and make it again costs no more.
    shown: frozenset[int] = frozenset()
    # Shown, and then made.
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
        made = set()
        for move in moves:
            made.add(move_key(table, move))
            table = table.play(move)
        hinted = self.shown & made
        return Hinted(self.moves + len(hinted), self.shown - hinted, self.followed | hinted)


def move_key(table: Table, move: Play) -> int:
    """Return a checksum of a move and its position. It is saved, so it must never change."""
    columns = "/".join("".join(cards) for cards in table.columns)
    played = DEAL if move == DEAL else tuple(move)
    return zlib.crc32(f"{columns} {table.face_down} {played}".encode())
