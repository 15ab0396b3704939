"""A game with what is known about how it was played, and the same as data to be stored."""

import json
import math
import zlib
from typing import Any, NamedTuple

from spider_device.engine import Game, Table, read_record
from spider_device.engine.game import Turn
from spider_device.engine.records import read_move, write_opening

Packed = dict[str, Any]
_MARKS = ("proven", "assisted", "touched", "undone", "counted")
_FACE_DOWN_AT_FIRST = (5,) * 4 + (4,) * 6


class PlayedGame:
    """A restart keeps all of its marks."""

    def __init__(self, game: Game, *, proven: bool = False) -> None:
        self.game, self.proven = game, proven
        self.assisted = self.touched = self.undone = False
        # Only a full deal that is played here from its first move is ever counted.
        self.counted = game.can_undo or not _is_full_deal(game.start)

    @property
    def in_progress(self) -> bool:
        return (self.touched or self.game.started) and not self.game.won

    def frozen(self) -> "Frozen":
        game, marks = self.game, tuple(getattr(self, name) for name in _MARKS)
        return Frozen(game.start, game.suits, game.number, *game.history, marks)

    def packed(self) -> Packed:
        return self.frozen().packed(self.game.seconds)


class Frozen(NamedTuple):
    """All but the clock. It is quick to make and to compare, and safe to give another thread."""

    start: Table
    suits: int
    number: int | None
    turns: tuple[Turn, ...]
    played: int
    marks: tuple[bool, ...]

    def packed(self, seconds: float) -> Packed:
        return {
            "opening": write_opening(Game(self.start, self.suits, self.number)),
            "turns": self.turns,
            "played": self.played,
            "seconds": seconds,
            **dict(zip(_MARKS, self.marks, strict=True)),
        }


class SetAside(NamedTuple):
    """What the menu shows of a game that is set aside. The game is unpacked only when taken up."""

    # Higher for those set aside later.
    place: int
    suits: int
    number: int | None
    moves: int
    # Letters for proven, assisted, touched and started.
    marks: str
    # Of the cards and the moves.
    fingerprint: int
    # None for one that is on the disk.
    packed: Packed | None = None

    @classmethod
    def of(cls, packed: Packed, place: int) -> "SetAside":
        opening, turns, played = packed["opening"], packed["turns"], packed["played"]
        started = bool(turns or packed["seconds"])
        facts = (
            packed.get("proven"),
            packed.get("assisted"),
            packed.get("touched", started),
            started,
        )
        marks = "".join(letter for letter, fact in zip("pats", facts, strict=True) if fact)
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
    def in_progress(self) -> bool:
        return self.touched or "s" in self.marks


def unpack(packed: Packed) -> PlayedGame:
    """Replays every move. Wrong content raises any kind of Exception."""
    game = read_record(packed["opening"])
    played = PlayedGame(game)
    for turn in packed["turns"]:
        game.play(*(read_move(move, "a move") for move in turn))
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
    return played


def _is_full_deal(table: Table) -> bool:
    face_up = [len(table.face_up(column)) for column in range(len(table.columns))]
    down = tuple(sorted(table.face_down, reverse=True))
    return len(table.stock) == 50 and down == _FACE_DOWN_AT_FIRST and set(face_up) == {1}
