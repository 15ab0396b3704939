"""A player as the bytes of a save file, and back."""

import json
import zlib
from collections.abc import Callable, Sequence
from datetime import date
from itertools import product
from typing import Any, NamedTuple, TypeVar

from spider_device.engine.deals import LAST_NUMBER, SUIT_COUNTS
from spider_device.player.days import KEPT, Days
from spider_device.player.dealing import Deals, Kind
from spider_device.player.options import CHOICES, LEVELS, Options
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
    # Those that have ended too.
    aside: tuple[SetAside, ...]
    tallies: dict[int, Tally]
    recent: tuple[Recent, ...]
    days: Days
    # A change in the last two alone is not worth a write.
    seconds: float
    deals: Data

    def has_news(self, since: "Snapshot") -> bool:
        return self[:-2] != since[:-2]


class Decoded(NamedTuple):
    player: Player
    # Which of the files had a part that is wrong, by their places in the list.
    faulty: set[int]
    lost_the_game: bool


def snapshot(player: Player) -> Snapshot:
    return Snapshot(
        player.options,
        player.current.frozen(),
        player.aside + player.ended,
        player.tallies.copy(),
        player.recent,
        player.days,
        player.current.game.seconds,
        _write_deals(player.deals),
    )


def encode(taken: Snapshot) -> bytes:
    """All but the games set aside, which have a file each."""
    return wrap(
        {
            "options": taken.options._asdict(),
            "game": taken.game.packed(taken.seconds),
            **taken.deals,
            "days": taken.days._asdict() | {"won": f"{taken.days.won:x}"},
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
    deals = part(_read_deals) or Deals()
    player = Player(game or deals.deal(Kind(1)), part(_read_options), deals)
    player.tallies |= part(_read_tallies) or {}
    player.recent = part(_read_recent) or ()
    player.days = part(_read_days) or Days()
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

    stored = data.get("statistics", {})
    return {suits: read(stored[str(suits)]) for suits in SUIT_COUNTS if str(suits) in stored}


def _read_recent(data: Data) -> tuple[Recent, ...]:
    return tuple(Recent(**game) for game in data.get("recent", ()))


def _read_days(data: Data) -> Days:
    if not (stored := data.get("days")):
        return Days()
    days = Days(int(stored["latest"]), int(stored["won"], 16), int(stored["before"]))
    if min(days) < 0 or days.won >> KEPT or days.latest > date.max.toordinal():
        raise ValueError("impossible days")
    return days


def _write_deals(deals: Deals) -> Data:
    started = {str(kind): count for kind, count in deals.started.items()}
    return {
        "proven": {str(kind): numbers for kind, numbers in deals.ready.items()},
        "deals": {"seed": deals.seed, "drawn": deals.drawn, "started": started},
    }


def _read_deals(data: Data) -> Deals:
    stored, proven = data.get("deals", {}), data.get("proven", {})
    deals, started = Deals(int(stored["seed"]) if stored else None), stored.get("started", {})
    deals.drawn = int(stored.get("drawn", 0))
    for kind in map(Kind._make, product(SUIT_COUNTS, LEVELS)):
        if str(kind) in proven:
            deals.ready[kind] = tuple(map(_deal_number, proven[str(kind)]))
        if str(kind) in started:
            deals.started[kind] = int(started[str(kind)])
    return deals


def _deal_number(number: int) -> int:
    if type(number) is not int or not 1 <= number <= LAST_NUMBER:
        raise ValueError("no deal has this number")
    return number
