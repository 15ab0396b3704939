"""A player as the bytes of a save file, and back."""

import json
import random
import zlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from spider_device.engine.deals import LAST_NUMBER, SUIT_COUNTS
from spider_device.player.dealing import next_deal
from spider_device.player.options import CHOICES, Options
from spider_device.player.played import Frozen, SetAside, unpack
from spider_device.player.player import Player
from spider_device.player.statistics import Recent, Tally

VERSION = 4
Data = dict[str, Any]
_Part = TypeVar("_Part")


class Damaged(Exception):
    pass


class TooNew(Exception):
    pass


class Snapshot(NamedTuple):
    """Immutable, so that another thread can write it."""

    options: Options
    game: Frozen
    aside: tuple[SetAside, ...]
    tallies: dict[int, Tally]
    recent: tuple[Recent, ...]
    # A change in the last three alone is not worth a write.
    seconds: float
    proven: dict[int, list[int]]
    proving: dict[int, int]

    def has_news(self, since: "Snapshot") -> bool:
        return self[:-3] != since[:-3]


class Decoded(NamedTuple):
    player: Player
    # Which of the files had a part that is wrong, by their places in the list.
    faulty: set[int]
    lost_the_game: bool


def snapshot(player: Player) -> Snapshot:
    return Snapshot(
        player.options,
        player.current.frozen(),
        player.aside,
        player.tallies.copy(),
        player.recent,
        player.current.game.seconds,
        {suits: numbers.copy() for suits, numbers in player.proven.items()},
        player.proving.copy(),
    )


def encode(taken: Snapshot) -> bytes:
    """All but the games set aside, which have a file each."""
    return wrap(
        {
            "options": taken.options._asdict(),
            "game": taken.game.packed(taken.seconds),
            "proven": taken.proven,
            "proving": taken.proving,
            "statistics": {suits: tally._asdict() for suits, tally in taken.tallies.items()},
            "recent": [game._asdict() for game in taken.recent],
        }
    )


def wrap(data: Data) -> bytes:
    text = _canonical(data)
    return b'{"version":%d,"crc32":%d,"data":%b}' % (VERSION, zlib.crc32(text), text)


def unwrap(content: bytes) -> Data:
    """The data in a file, if it is whole."""
    try:
        file = json.loads(content)
        # A later format may check itself in another way, so the version comes first.
        if file["version"] > VERSION:
            raise TooNew
        if file["crc32"] != zlib.crc32(_canonical(file["data"])):
            raise Damaged("wrong checksum")
        return dict(file["data"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise Damaged(str(error)) from error


def decode(files: Sequence[Data], *, without_game: bool = False) -> Decoded:
    """Each part comes from the first of the files in which it is right, so none costs another."""
    faulty = {0} if without_game else set()

    def part(read: Callable[[Data], _Part], sources: Sequence[Data] = files) -> _Part | None:
        for place, data in enumerate(sources):
            try:
                return read(data)
            except MemoryError:
                raise
            except Exception:
                faulty.add(place)
        return None

    game = None if without_game else part(lambda data: unpack(data["game"]))
    current = game or next_deal(None, 1, None, random.randrange(LAST_NUMBER))
    player = Player(current, part(_read_options))
    player.tallies |= part(_read_tallies) or {}
    player.recent = part(_read_recent) or ()
    player.proven |= part(_read_proven) or {}
    player.proving = part(lambda data: _by_suits(data, "proving", _deal_number)) or {}
    # Up to version 3 they were in here, the latest first.
    inside = part(lambda data: list(data.get("aside", ()))) or []
    games = (
        part(lambda packed: SetAside.of(packed, place), [packed])  # noqa: B023
        for place, packed in enumerate(reversed(inside), 1)
    )
    player.aside = tuple(filter(None, games))[::-1]
    return Decoded(player, faulty, game is None)


def _canonical(data: object) -> bytes:
    return json.dumps(data, sort_keys=True, separators=(",", ":")).encode()


def _read_options(data: Data) -> Options:
    stored = data["options"]
    known = {name: stored[name] for name, values in CHOICES.items() if stored.get(name) in values}
    return Options(language=stored.get("language"), **known)


def _read_tallies(data: Data) -> dict[int, Tally]:
    def read(stored: Data) -> Tally:
        return Tally(**{name: int(value) for name, value in stored.items() if value is not None})

    return _by_suits(data, "statistics", read)


def _read_recent(data: Data) -> tuple[Recent, ...]:
    return tuple(Recent(**game) for game in data.get("recent", ()))


def _read_proven(data: Data) -> dict[int, list[int]]:
    return _by_suits(data, "proven", lambda numbers: list(map(_deal_number, numbers)))


def _by_suits(data: Data, key: str, read: Callable[[Any], _Part]) -> dict[int, _Part]:
    stored = data.get(key, {})
    return {suits: read(stored[str(suits)]) for suits in SUIT_COUNTS if str(suits) in stored}


def _deal_number(number: int) -> int:
    if type(number) is not int or not 1 <= number <= LAST_NUMBER:
        raise ValueError("no deal has this number")
    return number
