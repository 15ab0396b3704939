"""A game that is off the table: set aside, or over and kept for its review."""

import json
import zlib
from enum import Flag, auto
from typing import NamedTuple

from spider_device.engine.table import CLASSIC
from spider_device.player.packing import Packed


class Mark(Flag):
    """What a menu has to know about a stored game. `PlayedGame` explains the shared names."""

    PROVEN = auto()
    ASSISTED = auto()
    TOUCHED = auto()
    # It has moves or time on its clock, whoever played them.
    STARTED = auto()
    DAILY = auto()
    # It is over, and not set aside.
    ENDED = auto()
    CLASSIC = auto()


class StoredGame(NamedTuple):
    """What the menus show of a stored game. Its moves are replayed only when it is opened."""

    # Higher for a game that was stored later.
    serial: int
    suits: int
    number: int | None
    moves: int
    marks: Mark
    # A checksum of the cards and the moves.
    fingerprint: int
    # The whole game, or None if it has to be read from the disk.
    packed: Packed | None = None

    @classmethod
    def of(cls, packed: Packed, serial: int, *, ended: bool = False) -> "StoredGame":
        opening = packed["opening"]
        return cls(
            serial,
            suits=int(opening["suits"]),
            number=int(opening["number"]) if opening.get("number") else None,
            moves=sum(len(turn) for turn in packed["turns"][: packed["played"]]),
            marks=_marks(packed, ended=ended),
            fingerprint=fingerprint(packed),
            packed=packed,
        )

    @property
    def in_progress(self) -> bool:
        return Mark.TOUCHED in self.marks or Mark.STARTED in self.marks


def fingerprint(packed: Packed) -> int:
    """Return a checksum of a game's cards and moves."""
    return checksum([packed["opening"], packed["turns"], packed["played"]])


def checksum(data: object) -> int:
    return zlib.crc32(json.dumps(data, sort_keys=True).encode())


def _marks(packed: Packed, *, ended: bool) -> Mark:
    """Return what a menu must know of a game, from its stored data."""
    started = bool(packed["turns"] or packed["seconds"])
    facts = {
        Mark.PROVEN: packed.get("proven"),
        Mark.ASSISTED: packed.get("assisted"),
        Mark.TOUCHED: packed.get("touched", started),
        Mark.STARTED: started,
        Mark.DAILY: packed.get("daily"),
        Mark.ENDED: ended,
        Mark.CLASSIC: packed["opening"].get("rules") == CLASSIC,
    }
    marks = Mark(0)
    for mark, holds in facts.items():
        if holds:
            marks |= mark
    return marks
