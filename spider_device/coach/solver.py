"""The solver, which proves whether a position can be won. It sees every card."""

import time
from collections.abc import Callable
from itertools import count
from typing import Literal, NamedTuple

from spider_device.coach.collector import collector_paused
from spider_device.coach.core.beam import Beam
from spider_device.coach.core.costs import Distance
from spider_device.coach.core.hunt import Hunt
from spider_device.coach.core.loose import LooseGame
from spider_device.coach.core.parts import COMPILED, SEEN_BYTES
from spider_device.coach.core.piles import Pile, Piles
from spider_device.coach.plans import Step
from spider_device.coach.sight import numbers, suits_in_play
from spider_device.engine.game import after_turn
from spider_device.engine.table import CLASSIC, COLUMNS, DEAL, Move, Play, Table

_FIRST_WIDTH = {1: 4, 2: 6, 4: 8}
# With no row left to deal, a hunt may reach this many positions for each unit of the beams' widths.
_HUNT_PER_WIDTH = 400
# A hunt begins from nothing, so it is made again only when it may go this many times as far.
_HUNT_GROWTH = 4
# The loose game has one part in so many of the memory.
_LOOSE_PART = 10
# Measured sizes in bytes: a pile, and a position in a beam with all that hangs from it.
_PILE_BYTES, _BEAM_BYTES = (90, 3000) if COMPILED else (260, 9000)
# The bytes of a position in a hunt: once it is reached, and more once it is expanded.
_REACHED_BYTES, _EXPANDED_BYTES = SEEN_BYTES + (16 if COMPILED else 48), 100


class Solution(NamedTuple):
    """What the solver has proved, and for a win, the moves."""

    result: Literal["won", "lost", "unknown"]
    moves: tuple[Play, ...] = ()


class _OutOfTime(Exception):
    """The time is up, or the solver has been told to stop."""


class _OutOfRoom(Exception):
    """One beam or hunt needs more memory than it may have."""


class _Limits:
    """The time and the memory that the solver has."""

    def __init__(self, seconds: float, megabytes: int, stop: Callable[[], bool]) -> None:
        self._give_up, self._stop = time.monotonic() + seconds, stop
        self.loose_bytes = megabytes * 1_000_000 // _LOOSE_PART
        # What is left for a beam or a hunt.
        self.most_bytes = megabytes * 1_000_000 - self.loose_bytes

    def check(self, used_bytes: int) -> None:
        """Raise if the time is up, the solver is told to stop, or it uses too much memory."""
        if time.monotonic() >= self._give_up or self._stop():
            raise _OutOfTime
        if used_bytes > self.most_bytes:
            raise _OutOfRoom


@collector_paused()
def solve(
    table: Table,
    seconds: float = 10,
    megabytes: int = 110,
    stop: Callable[[], bool] = lambda: False,
) -> Solution:
    """Find a win, or prove that there is none. `stop` is asked many times a second."""
    if table.won:
        return Solution("won")
    try:
        return _search(table, _Limits(seconds, megabytes, stop)) or Solution("unknown")
    except _OutOfTime:
        return Solution("unknown")


def _search(table: Table, limits: _Limits) -> Solution | None:
    """Look for a win with ever wider beams, and between them for a win or a proof with hunts.

    A beam leaves moves out, so only a hunt can prove a loss. None says that memory ran out.
    """
    loose = LooseGame(limits.loose_bytes // SEEN_BYTES, lambda: limits.check(0))
    hunts = _Hunts(table, loose, limits)
    rows = len(table.stock) // COLUMNS
    width, all_widths = _FIRST_WIDTH[suits_in_play(table)], 0
    for attempt in count():
        try:
            if win := _beam(table, attempt, width, loose, limits):
                return win
        except _OutOfRoom:
            break
        all_widths += width
        width += width // 8 + 1
        # With all rows to deal a hunt never ends, and it gets more of the time as they go.
        if proof := hunts.try_one(all_widths * _HUNT_PER_WIDTH // (1 + rows) ** 2):
            return proof
    # No wider beam fits, so a last hunt goes as far as memory lets it.
    return hunts.try_one(limits.most_bytes)


class _Hunts:
    """Ever longer hunts from one table, until one runs out of room."""

    def __init__(self, table: Table, loose: LooseGame, limits: _Limits) -> None:
        self._table, self._loose, self._limits = table, loose, limits
        self._attempts, self._longest = count(), 1
        self._out_of_room = False

    def try_one(self, most: int) -> Solution | None:
        """Hunt over `most` positions, unless that is too little more than last time."""
        if self._out_of_room or most < _HUNT_GROWTH * self._longest:
            return None
        self._longest = most
        try:
            return _hunt(self._table, next(self._attempts), most, self._loose, self._limits)
        except _OutOfRoom:
            self._out_of_room = True
            return None


def _beam(
    table: Table, attempt: int, width: int, loose: LooseGame, limits: _Limits
) -> Solution | None:
    """Return a win, if one beam of this width finds it."""
    piles = Piles(Distance(attempt))

    def check() -> None:
        limits.check(len(piles.known) * _PILE_BYTES + width * _BEAM_BYTES)

    beam = Beam(piles, loose, check, classic=table.rules == CLASSIC)
    end = beam.search(_columns(table, piles), numbers(table.stock), width)
    return _checked(table, end.moves()) if end else None


def _hunt(
    table: Table, attempt: int, most: int, loose: LooseGame, limits: _Limits
) -> Solution | None:
    """Return a win or a loss, if a hunt over `most` positions settles it."""
    piles = Piles(Distance(attempt))
    hunt = Hunt(piles, numbers(table.stock), loose, table.rules == CLASSIC)

    def check() -> None:
        positions = hunt.reached * _REACHED_BYTES + hunt.expanded * _EXPANDED_BYTES
        limits.check(positions + hunt.families * SEEN_BYTES + len(piles.known) * _PILE_BYTES)

    if not hunt.search(_columns(table, piles), most, check):
        return None
    return Solution("lost") if hunt.way is None else _checked(table, hunt.way)


def _columns(table: Table, piles: Piles) -> list[Pile]:
    """Return the columns as the core has them, with the face-down cards known."""
    columns = zip(table.columns, table.face_down, strict=True)
    return [piles.column(numbers(cards), down) for cards, down in columns]


def _checked(table: Table, way: list[Step]) -> Solution:
    """Return the core's moves as a win, once the engine has played them. A count of 0 is a deal."""
    moves: tuple[Play, ...] = tuple(
        Move(source, target, cards) if cards else DEAL for source, target, cards in way
    )
    if not after_turn(table, moves).won:
        raise AssertionError("the solver's line does not win")
    return Solution("won", moves)
