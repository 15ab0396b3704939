"""Can this position be won? It sees every card, and never guesses."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Literal, NamedTuple

from spider_device.coach import beam, walk
from spider_device.coach.sight import suits_in_play
from spider_device.engine.table import Play, Table

_FIRST_WIDTH = {1: 4, 2: 6, 4: 10}
# Measured sizes, with what hangs from each.
_PILE_BYTES, _POSITION_BYTES = 750, 900


class Solution(NamedTuple):
    result: Literal["won", "lost", "unknown"]
    moves: tuple[Play, ...] = ()


class _OutOfTime(Exception):
    pass


class _OutOfRoom(Exception):
    pass


def solve(
    table: Table,
    seconds: float = 10,
    megabytes: int = 110,
    stop: Callable[[], bool] = lambda: False,
) -> Solution:
    """`stop` is asked many times a second."""
    if table.won:
        return Solution("won")
    give_up, room = time.monotonic() + seconds, megabytes * 1_000_000

    def check(piles: int = 0) -> None:
        if time.monotonic() >= give_up or stop():
            raise _OutOfTime
        if piles * _PILE_BYTES > room:
            raise _OutOfRoom

    width, positions = _FIRST_WIDTH[suits_in_play(table)], 0
    with suppress(_OutOfTime):
        while width or positions < room // _POSITION_BYTES:
            outcome: walk.Outcome = "unknown"
            try:
                outcome = (beam.search(table, width, check) if width else None) or outcome
                width = width * 3 // 2
            except _OutOfRoom:
                width = 0
            # The beam leaves moves out, so its failure proves nothing. With rows to deal a
            # complete search seldom ends, and gets little of the time.
            most = min(width * (10 if table.stock else 200) or room, room // _POSITION_BYTES)
            if outcome == "unknown" and most > positions:
                outcome, positions = walk.search_all(table, most, check), most
            if outcome == "none":
                return Solution("lost")
            if outcome != "unknown":
                return _checked(table, outcome)
    return Solution("unknown")


def _checked(table: Table, moves: list[Play]) -> Solution:
    if not reduce(Table.play, moves, table).won:
        raise AssertionError("the solver's line does not win")
    return Solution("won", tuple(moves))
