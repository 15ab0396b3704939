"""A played game as data that can be stored, and back. docs/saves.md lists the keys."""

import math
from functools import reduce
from typing import Any, NamedTuple

from spider_device.engine import Game, Table, read_record
from spider_device.engine.game import History, after_turn
from spider_device.engine.records import read_move, write_opening
from spider_device.player.days import day_of
from spider_device.player.hinted import Hinted, Offer
from spider_device.player.lines import Attempt, Line, Lines, Reach, shared_turns
from spider_device.player.options import Level
from spider_device.player.played import PlayedGame, is_full_deal
from spider_device.player.statistics import BESTS

Packed = dict[str, Any]
_MARKS = (
    "proven",
    "daily",
    "from_start",
    "touched",
    "undone",
    "assisted",
    "counted",
    "untimed",
    "uncharged",
)


class FrozenGame(NamedTuple):
    """All of a played game but its clock, as it is at one moment.

    It is quick to make and to compare, and safe to give another thread.
    """

    start: Table
    suits: int
    number: int | None
    history: History
    steps: int
    lines: Lines
    marks: dict[str, bool]
    level: Level
    bests: tuple[str, ...]
    hinted: Hinted

    @classmethod
    def of(cls, played: PlayedGame) -> "FrozenGame":
        game = played.game
        return cls(
            game.start,
            game.suits,
            game.number,
            game.history,
            game.steps,
            played.lines,
            {name: getattr(played, name) for name in _MARKS},
            played.level,
            played.bests,
            played.hinted,
        )

    def packed(self, seconds: float) -> Packed:
        """Return the game as data to store, with this time on its clock."""
        other = self.lines.other_than(self.history.turns)
        shared = shared_turns(self.history.turns, other)
        return {
            "opening": write_opening(Game(self.start, self.suits, self.number)),
            "turns": self.history.turns,
            "played": self.history.played,
            "steps": self.steps,
            "seconds": seconds,
            "level": self.level,
            "bests": self.bests,
            "other_line": {
                "shared": shared,
                "turns": other[shared:],
                "restarted": self.lines.unpaid is not None,
                **(_write_attempt(self.lines.unpaid) if self.lines.unpaid else {}),
            },
            "hinted": {
                "moves": self.hinted.moves,
                "shown": sorted(self.hinted.shown),
                "followed": sorted(self.hinted.followed),
                "warned": sorted(self.hinted.warned),
                "offer": self.hinted.offer,
            },
            **self.marks,
        }


def pack(played: PlayedGame) -> Packed:
    return FrozenGame.of(played).packed(played.game.seconds)


def unpack(packed: Packed) -> PlayedGame:
    """Return the game, with every move replayed. Wrong content raises any kind of Exception."""
    game = read_record(packed["opening"])
    for turn in packed["turns"]:
        game.play(*turn)
    lines = _read_lines(game, packed.get("other_line"))
    for _ in range(len(packed["turns"]) - packed["played"]):
        game.undo()
    # Before format 5, only the steps that the turns show are known.
    game.steps = max(int(packed.get("steps", game.steps)), 0)
    game.seconds = _read_seconds(packed["seconds"])
    level = Level(packed["level"]) if packed.get("level") in tuple(Level) else Level.ANY
    bests = tuple(name for name in BESTS if name in packed.get("bests", ()))
    hinted = _read_hinted(packed["hinted"]) if "hinted" in packed else Hinted()
    return PlayedGame(game, lines, level, hinted=hinted, bests=bests, **_read_marks(packed, game))


def _read_hinted(stored: Packed) -> Hinted:
    shown, followed = (frozenset(map(int, stored[key])) for key in ("shown", "followed"))
    warned = frozenset(map(int, stored.get("warned", ())))
    offer = Offer(*map(int, stored["offer"])) if stored.get("offer") else None
    if offer and offer.turn < 1:
        raise ValueError("impossible turn")
    return Hinted(max(int(stored["moves"]), 0), shown, followed, warned, offer)


def _read_marks(packed: Packed, game: Game) -> dict[str, bool]:
    """Return a stored game's marks, with those that an older format lacks worked out."""
    marks = {name: bool(packed.get(name)) for name in _MARKS}
    if "touched" not in packed:
        # Before format 3, nobody can say that there was no undo.
        marks["touched"] = marks["undone"] = game.started
    if "from_start" not in packed:
        # Before format 5, a game from elsewhere was only marked as counted.
        marks["from_start"] = marks["daily"] or not marks["counted"]
    if not is_full_deal(game.start):
        marks["from_start"], marks["counted"] = False, True
    # Up to format 5, a number such as 11111111 passed for a day's.
    marks["daily"] = marks["daily"] and day_of(game.number) is not None
    return marks


def _read_lines(game: Game, stored: Packed | None) -> Lines:
    """Return the kept lines of a game that stands at the end of its present line."""
    present = game.history.turns
    lines = Lines(present, Reach.of(present, game.table))
    if not (stored and stored["turns"]):
        return lines
    other = present[: stored["shared"]] + _read_line(stored["turns"])
    reach = Reach.of(other, reduce(after_turn, other, game.start))
    if reach < lines.reach:
        return lines._replace(left=other)
    # Format 4 doesn't say whether there was a restart, so the line's time is not known.
    was_restarted = stored.get("restarted", True)
    return Lines(other, reach, (), _read_attempt(stored) if was_restarted else None)


def _write_attempt(attempt: Attempt) -> Packed:
    return {"seconds": attempt.seconds, "steps": attempt.steps, "stood": attempt.turns}


def _read_attempt(stored: Packed) -> Attempt:
    seconds, steps = stored.get("seconds"), stored.get("steps")
    return Attempt(
        None if seconds is None else _read_seconds(seconds),
        None if steps is None else max(int(steps), 0),
        max(int(stored.get("stood", 0)), 0),
    )


def _read_line(turns: list[list[object]]) -> Line:
    return tuple(tuple(read_move(move, "a move") for move in turn) for turn in turns)


def _read_seconds(stored: float) -> float:
    seconds = float(stored)
    if not 0 <= seconds < math.inf:
        raise ValueError("impossible time")
    return seconds
