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
from spider_device.player.player import Player, SavedGame

VERSION = 1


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


class Snapshot(NamedTuple):
    """Immutable, so that another thread can write it. The clock is apart: it alone is no news."""

    content: tuple[Options, tuple[_Frozen, ...]]
    seconds: tuple[float, ...]


def snapshot(player: Player) -> Snapshot:
    games = [saved.game for saved in (player.current, *player.aside)]
    frozen = tuple(_Frozen(game.start, game.suits, game.number, *game.history) for game in games)
    return Snapshot((player.options, frozen), tuple(game.seconds for game in games))


def encode(taken: Snapshot) -> bytes:
    options, games = taken.content
    current, *aside = map(_write_game, games, taken.seconds)
    data = _canonical({"options": options._asdict(), "game": current, "aside": aside})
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
    }


def _read_game(data: dict[str, Any]) -> SavedGame:
    game = read_record(data["opening"])
    for turn in data["turns"]:
        game.play(*(read_move(move, "a move") for move in turn))
    for _ in range(len(data["turns"]) - data["played"]):
        game.undo()
    game.seconds = float(data["seconds"])
    if not 0 <= game.seconds < math.inf:
        raise ValueError("impossible time")
    return SavedGame(game)


def _read_options(data: dict[str, Any]) -> Options:
    known = {name: data[name] for name, values in CHOICES.items() if data.get(name) in values}
    return Options(language=data.get("language"), **known)
