"""The games set aside and the recent ones: a file each, whose name has all that a menu shows."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from spider_device.errors import log
from spider_device.player.stored import Mark, StoredGame

FOLDER = "aside"
_NAME = re.compile(r"(\d+)-([124])-(\d+)-(\d+)-([a-z]*)-([0-9a-f]{8})\.json")
_LETTERS = {
    Mark.PROVEN: "p",
    Mark.ASSISTED: "a",
    Mark.TOUCHED: "t",
    Mark.STARTED: "s",
    Mark.DAILY: "d",
    Mark.ENDED: "e",
    Mark.CLASSIC: "c",
}


def file_name(game: StoredGame) -> str:
    letters = "".join(letter for mark, letter in _LETTERS.items() if mark in game.marks)
    deal = f"{game.suits}-{game.number or 0}"
    return f"{game.serial}-{deal}-{game.moves}-{letters}-{game.fingerprint:08x}.json"


def game_named(name: str) -> StoredGame | None:
    """Return the game that a file of this name holds, or None if it is no name of a game."""
    match = _NAME.fullmatch(name)
    if not match:
        return None
    serial, suits, number, moves, letters, fingerprint = match.groups()
    return StoredGame(
        int(serial),
        int(suits),
        int(number) or None,
        int(moves),
        _marks(letters),
        int(fingerprint, 16),
    )


def write_names(stored: Iterable[Iterable[StoredGame]]) -> list[str]:
    return sorted(file_name(game) for games in stored for game in games)


def read_names(stored: Iterable[str]) -> list[str]:
    """Return a stored list of games' file names. Raises ValueError or TypeError for others."""
    if not all(map(_NAME.fullmatch, stored)):
        raise ValueError("no game's file has this name")
    return list(stored)


def list_games(folder: Path) -> dict[str, StoredGame] | None:
    """Return the games in a folder by their files' names, or None if it can't be listed."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a thousand Paths would slow the start)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        log(f"can't list the games set aside in {folder}: {error.strerror}")
        return None
    return {name: game for name in names if (game := game_named(name))}


@cache
def _marks(letters: str) -> Mark:
    marks = Mark(0)
    for mark, letter in _LETTERS.items():
        if letter in letters:
            marks |= mark
    return marks
