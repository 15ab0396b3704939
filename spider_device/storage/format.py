"""A player as the bytes of a save file, and back."""

import json
import math
import zlib
from typing import Any, NamedTuple

from spider_device.engine import Game, read_record
from spider_device.engine.game import Turn
from spider_device.engine.records import read_move, write_opening
from spider_device.engine.table import Table
from spider_device.player.options import CHOICES, Options
from spider_device.player.player import PlayedGame, Player
from spider_device.player.statistics import Recent, Tally

VERSION = 3


# What is known of a game besides its cards.
_MARKS = ("proven", "assisted", "touched", "undone", "counted")


class Damaged(Exception):
    pass


class TooNew(Exception):
    pass


class _Frozen(NamedTuple):
    start: Table
    suits: int
    number: int | None
    turns: tuple[Turn, ...]
    played: int
    marks: tuple[bool, ...]


class Snapshot(NamedTuple):
    """Immutable, so that another thread can write it. Only a change of content is news."""

    content: tuple[Options, tuple[_Frozen, ...], dict[int, Tally], tuple[Recent, ...]]
    seconds: tuple[float, ...]
    proven: dict[str, list[int]]


def snapshot(player: Player) -> Snapshot:
    games = (player.current, *player.aside)
    return Snapshot(
        content=(player.options, tuple(map(_freeze, games)), player.tallies.copy(), player.recent),
        seconds=tuple(saved.game.seconds for saved in games),
        proven={str(suits): numbers.copy() for suits, numbers in player.proven.items()},
    )


def _freeze(saved: PlayedGame) -> _Frozen:
    game, marks = saved.game, tuple(getattr(saved, name) for name in _MARKS)
    return _Frozen(game.start, game.suits, game.number, *game.history, marks)


def encode(taken: Snapshot) -> bytes:
    options, games, tallies, recent = taken.content
    current, *aside = map(_write_game, games, taken.seconds)
    data = _canonical(
        {
            "options": options._asdict(),
            "game": current,
            "aside": aside,
            "proven": taken.proven,
            "statistics": {str(suits): tally._asdict() for suits, tally in tallies.items()},
            "recent": [game._asdict() for game in recent],
        }
    )
    return b'{"version":%d,"crc32":%d,"data":%b}' % (VERSION, zlib.crc32(data), data)


def verify(content: bytes) -> Any:
    """The data in a file, if it is whole."""
    try:
        file = json.loads(content)
        # A later format may check itself in another way, so the version comes first.
        if file["version"] > VERSION:
            raise TooNew
        whole = file["crc32"] == zlib.crc32(_canonical(file["data"]))
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise Damaged(str(error)) from error
    if not whole:
        raise Damaged("wrong checksum")
    return file["data"]


def decode(content: bytes) -> Player:
    data = verify(content)
    try:
        player = Player(_read_game(data["game"]), _read_options(data["options"]))
        player.aside = [_read_game(game) for game in data["aside"]]
        player.proven |= {int(suits): ready for suits, ready in data.get("proven", {}).items()}
        player.tallies |= {
            int(s): Tally(**tally) for s, tally in data.get("statistics", {}).items()
        }
        player.recent = tuple(Recent(**game) for game in data.get("recent", ()))
    except Exception as error:
        # Whatever is wrong with a save, it must not stop the program from starting.
        raise Damaged(str(error)) from error
    return player


def _canonical(data: object) -> bytes:
    return json.dumps(data, sort_keys=True, separators=(",", ":")).encode()


def _write_game(game: _Frozen, seconds: float) -> dict[str, Any]:
    return {
        "opening": write_opening(Game(game.start, game.suits, game.number)),
        "turns": game.turns,
        "played": game.played,
        "seconds": seconds,
        **dict(zip(_MARKS, game.marks, strict=True)),
    }


def _read_game(data: dict[str, Any]) -> PlayedGame:
    game = read_record(data["opening"])
    for turn in data["turns"]:
        game.play(*(read_move(move, "a move") for move in turn))
    for _ in range(len(data["turns"]) - data["played"]):
        game.undo()
    game.seconds = float(data["seconds"])
    if not 0 <= game.seconds < math.inf:
        raise ValueError("impossible time")
    saved = PlayedGame(game)
    # Before version 3 these were not kept. Nobody can say that there was no undo.
    saved.touched = saved.undone = game.started
    for name in _MARKS:
        setattr(saved, name, bool(data.get(name, getattr(saved, name))))
    return saved


def _read_options(data: dict[str, Any]) -> Options:
    known = {name: data[name] for name, values in CHOICES.items() if data.get(name) in values}
    return Options(language=data.get("language"), **known)
