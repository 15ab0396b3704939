"""A game with what is known about how it was played, and the same as data to be stored."""

import json
import math
import zlib
from functools import reduce
from typing import Any, NamedTuple

from spider_device.engine import Game, Table, read_record
from spider_device.engine.game import Turn, after_turn
from spider_device.engine.records import read_move, write_opening
from spider_device.player.days import day_of
from spider_device.player.options import LEVELS
from spider_device.player.statistics import BESTS

Packed = dict[str, Any]
Line = tuple[Turn, ...]
_MARKS = ("proven", "assisted", "touched", "undone", "counted", "daily")
_FACE_DOWN_AT_FIRST = (5,) * 4 + (4,) * 6


class PlayedGame:
    """A restart keeps all of its marks."""

    def __init__(self, game: Game, *, proven: bool = False, level: str = "any") -> None:
        self.game, self.proven, self.level = game, proven, level
        self.assisted = self.touched = self.undone = self.daily = False
        # The records that its win has set, by their names in a tally.
        self.bests: tuple[str, ...] = ()
        # The line that went furthest is kept while others are tried.
        self._furthest: Line = ()
        self._left: Line = ()
        self._reach = _reach(game.start, ())
        self.note_line()
        # Only a full deal that is played here from its first move is ever counted.
        self.counted = game.can_undo or not _is_full_deal(game.start)

    @property
    def in_progress(self) -> bool:
        return (self.touched or self.game.started) and not self.game.won

    @property
    def other_line(self) -> Line:
        """The furthest line, or while that is being played, the one that was left for it."""
        present, kept = self.game.history.turns, (self._furthest, self._left)
        return next((line for line in kept if present[: len(line)] != line), ())

    def note_line(self, line: Line | None = None) -> None:
        """To be told of a new line while the game stands at its end, or else given it."""
        if line:
            end, self._left = reduce(after_turn, line, self.game.start), line
        else:
            end, line = self.game.table, self.game.history.turns[: self.game.history.played]
        if (reach := _reach(end, line)) >= self._reach:
            if line[: len(self._furthest)] != self._furthest:
                self._left = ()
            self._furthest, self._reach = line, reach

    def go_to(self, line: Line, turns: int) -> bool:
        """Take up this line, with so many of its turns played. True if any was taken back."""
        game, (present, played) = self.game, self.game.history
        shared = min(fork(present, line), played)
        if line != present:
            self._left = present if line[: len(present)] != present else ()
        for _ in range(played - shared):
            game.undo()
        for turn in line[shared:]:
            game.play(*turn)
        for _ in range(len(line) - turns):
            game.undo()
        return min(shared, turns) < played

    def frozen(self) -> "Frozen":
        game, marks = self.game, tuple(getattr(self, name) for name in _MARKS)
        return Frozen(
            game.start,
            game.suits,
            game.number,
            *game.history,
            marks,
            self.level,
            self.bests,
            self.other_line,
        )

    def packed(self) -> Packed:
        return self.frozen().packed(self.game.seconds)


class Frozen(NamedTuple):
    """All but the clock. It is quick to make and to compare, and safe to give another thread."""

    start: Table
    suits: int
    number: int | None
    turns: Line
    played: int
    marks: tuple[bool, ...]
    level: str
    bests: tuple[str, ...]
    other_line: Line

    def packed(self, seconds: float) -> Packed:
        shared = fork(self.turns, self.other_line)
        return {
            "opening": write_opening(Game(self.start, self.suits, self.number)),
            "turns": self.turns,
            "played": self.played,
            "seconds": seconds,
            "level": self.level,
            "bests": self.bests,
            "other_line": {"shared": shared, "turns": self.other_line[shared:]},
            **dict(zip(_MARKS, self.marks, strict=True)),
        }


class SetAside(NamedTuple):
    """What the menu shows of a game that is set aside or over. It is unpacked only when opened."""

    # Higher for those set aside later.
    place: int
    suits: int
    number: int | None
    moves: int
    # Letters for proven, assisted, touched, started, daily and ended.
    marks: str
    # Of the cards and the moves.
    fingerprint: int
    # None for one that is on the disk.
    packed: Packed | None = None

    @classmethod
    def of(cls, packed: Packed, place: int, *, ended: bool = False) -> "SetAside":
        opening, turns, played = packed["opening"], packed["turns"], packed["played"]
        started = bool(turns or packed["seconds"])
        facts = (
            packed.get("proven"),
            packed.get("assisted"),
            packed.get("touched", started),
            started,
            packed.get("daily"),
            ended,
        )
        marks = "".join(letter for letter, fact in zip("patsde", facts, strict=True) if fact)
        fingerprint = zlib.crc32(json.dumps([opening, turns, played], sort_keys=True).encode())
        number = int(opening["number"]) if opening.get("number") else None
        moves = sum(map(len, turns[:played]))
        return cls(place, int(opening["suits"]), number, moves, marks, fingerprint, packed)

    @property
    def proven(self) -> bool:
        return "p" in self.marks

    @property
    def assisted(self) -> bool:
        return "a" in self.marks

    @property
    def touched(self) -> bool:
        return "t" in self.marks

    @property
    def daily(self) -> bool:
        return "d" in self.marks

    @property
    def ended(self) -> bool:
        return "e" in self.marks

    @property
    def in_progress(self) -> bool:
        return self.touched or "s" in self.marks


def unpack(packed: Packed) -> PlayedGame:
    """Replays every move. Wrong content raises any kind of Exception."""
    game = read_record(packed["opening"])
    played = PlayedGame(game)
    turns = _read_line(packed["turns"])
    for turn in turns:
        game.play(*turn)
    played.note_line()
    if (other := packed.get("other_line")) and other["turns"]:
        played.note_line(turns[: other["shared"]] + _read_line(other["turns"]))
    for _ in range(len(packed["turns"]) - packed["played"]):
        game.undo()
    game.seconds = float(packed["seconds"])
    if not 0 <= game.seconds < math.inf:
        raise ValueError("impossible time")
    # Before version 3 these were not kept. Nobody can say that there was no undo.
    played.touched = played.undone = game.started
    for name in _MARKS:
        setattr(played, name, bool(packed.get(name, getattr(played, name))))
    played.counted |= not _is_full_deal(game.start)
    if (level := packed.get("level")) in LEVELS:
        played.level = level
    played.bests = tuple(name for name in BESTS if name in packed.get("bests", ()))
    if played.daily:
        # It raises for a number that is no date.
        day_of(game.number or 0)
    return played


def fork(line: Line, other: Line) -> int:
    """How many turns the two begin with alike."""
    pairs = enumerate(zip(line, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(line), len(other)))


def _reach(end: Table, line: Line) -> tuple[int, int]:
    """The line that has turned most cards, dealt most rows and finished most runs went furthest."""
    return len(end.finished) - sum(end.face_down) - len(end.stock) // 10, len(line)


def _read_line(turns: list[list[object]]) -> Line:
    return tuple(tuple(read_move(move, "a move") for move in turn) for turn in turns)


def _is_full_deal(table: Table) -> bool:
    face_up = [len(table.face_up(column)) for column in range(len(table.columns))]
    down = tuple(sorted(table.face_down, reverse=True))
    return len(table.stock) == 50 and down == _FACE_DOWN_AT_FIRST and set(face_up) == {1}
