"""Can this position be won? It sees every card, and never guesses."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Literal, NamedTuple

from spider_device.coach.collector import collector_paused
from spider_device.coach.core.beam import Beam
from spider_device.coach.core.costs import Distance
from spider_device.coach.core.parts import COMPILED, SEEN_BYTES
from spider_device.coach.core.piles import Costs, Pile, Piles
from spider_device.coach.core.walk import Walk
from spider_device.coach.sight import numbers, suits_in_play
from spider_device.engine.game import after_turn
from spider_device.engine.table import DEAL, Move, Play, Table

_FIRST_WIDTH = {1: 4, 2: 6, 4: 8}
# Measured sizes in bytes: a pile, a place in a beam with all that hangs from it, and the ten
# columns of a position that waits in the walk.
_PILE, _PLACE, _WAITING = (90, 3000, 100) if COMPILED else (260, 9000, 100)


class Solution(NamedTuple):
    result: Literal["won", "lost", "unknown"]
    moves: tuple[Play, ...] = ()


class _OutOfTime(Exception):
    pass


class _OutOfRoom(Exception):
    pass


@collector_paused()
def solve(
    table: Table,
    seconds: float = 10,
    megabytes: int = 110,
    stop: Callable[[], bool] = lambda: False,
) -> Solution:
    """Ever wider beams look for a win. They leave moves out, so a complete walk takes turns with
    them. `stop` is asked many times a second."""
    if table.won:
        return Solution("won")
    give_up, room = time.monotonic() + seconds, megabytes * 1_000_000

    def check(used: Callable[[], int]) -> None:
        if time.monotonic() >= give_up or stop():
            raise _OutOfTime
        if used() > room:
            raise _OutOfRoom

    # The width is 0 once a beam has run out of room, and so is `walked` once a walk has.
    width, work, walked = _FIRST_WIDTH[suits_in_play(table)], 0, 1
    with suppress(_OutOfTime):
        for attempt in count():
            found = None
            try:
                found = _beam(table, attempt, width, check) if width else None
                work, width = work + width, width and width + width // 8 + 1
            except _OutOfRoom:
                width = 0
            # With all rows to deal a walk never ends, and it gets more of the time as they go.
            most = work * 400 // (1 + len(table.stock) // 10) ** 2 if width else room
            try:
                if not found and walked and most >= 4 * walked:
                    found, walked = _walk(table, most, check), most
            except _OutOfRoom:
                walked = 0
            if found:
                return found
            if not width:
                break
    return Solution("unknown")


_Check = Callable[[Callable[[], int]], None]


def _beam(table: Table, attempt: int, width: int, check: _Check) -> Solution | None:
    piles = Piles(Distance(attempt))
    beam = Beam(piles, partial(check, lambda: len(piles.known) * _PILE + width * _PLACE))
    end = beam.search(_columns(table, piles), numbers(table.stock), width)
    return _checked(table, end.moves()) if end else None


def _walk(table: Table, most: int, check: _Check) -> Solution | None:
    piles = Piles(Costs())
    walk = Walk(piles, _columns(table, piles), numbers(table.stock), any_gain=False)

    def used() -> int:
        reached = walk.positions * (SEEN_BYTES + 8)
        return reached + walk.waiting() * _WAITING + len(piles.known) * _PILE

    walk.go_on(most, partial(check, used))
    if not walk.is_over():
        return None
    return Solution("lost") if walk.way is None else _checked(table, walk.way)


def _columns(table: Table, piles: Piles) -> list[Pile]:
    return list(map(piles.column, map(numbers, table.columns), table.face_down))


def _checked(table: Table, way: list[tuple[int, int, int]]) -> Solution:
    moves: tuple[Play, ...] = tuple(Move(*move) if move[2] else DEAL for move in way)
    if not after_turn(table, moves).won:
        raise AssertionError("the solver's line does not win")
    return Solution("won", moves)
