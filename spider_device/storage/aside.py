"""The games set aside, and the recent ones: a file each, whose name has all that the menu shows."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from spider_device.errors import log
from spider_device.player.played import SetAside
from spider_device.storage import disk
from spider_device.storage.format import wrap

_NAME = re.compile(r"(\d+)-([124])-(\d+)-(\d+)-([a-z]*)-([0-9a-f]{8})\.json")


class AsideFolder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def games(self) -> list[SetAside]:
        try:
            names = os.listdir(self._path)  # noqa: PTH208 (a thousand Paths would slow the start)
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            log(f"can't list the games set aside in {self._path}: {error.strerror}")
            return []
        found = (match.groups() for match in map(_NAME.fullmatch, names) if match)
        return [
            SetAside(int(place), int(suits), int(number) or None, int(moves), marks, int(crc, 16))
            for place, suits, number, moves, marks, crc in found
        ]

    def file_of(self, game: SetAside) -> Path:
        facts = (game.place, game.suits, game.number or 0, game.moves, game.marks)
        return self._path / f"{'-'.join(map(str, facts))}-{game.fingerprint:08x}.json"

    def add(self, games: Collection[SetAside]) -> None:
        if games:
            self._path.mkdir(exist_ok=True)
            for game in games:
                if game.packed:
                    disk.write(self._path / "new", wrap(game.packed))
                    (self._path / "new").replace(self.file_of(game))
            disk.sync_folder(self._path)

    def remove(self, games: Collection[SetAside]) -> None:
        for game in games:
            self.file_of(game).unlink(missing_ok=True)
