"""A player from the data in their files, part by part, so that a wrong part costs no other."""

from collections.abc import Callable, Mapping
from itertools import product
from pathlib import Path
from typing import NamedTuple, TypeVar

from spider_device.engine.deals import LAST_NUMBER, SUIT_COUNTS
from spider_device.engine.table import RULES
from spider_device.player.days import Days
from spider_device.player.dealing import Deals, Kind
from spider_device.player.options import CHOICES, Level, Options
from spider_device.player.packing import unpack
from spider_device.player.played import PlayedGame
from spider_device.player.player import NO_TALLIES, Player
from spider_device.player.statistics import Tally
from spider_device.player.stored import Mark, StoredGame
from spider_device.storage import aside
from spider_device.storage.encoding import key_of
from spider_device.storage.envelope import Data
from spider_device.storage.pending import NOTHING_PENDING, Pending
from spider_device.storage.results import read_days, read_history, read_reviews

# The data of whole files that hold the same thing, the newest first.
Files = Mapping[Path, Data]
_Part = TypeVar("_Part")
# Seconds. It keeps every corrected date within what a calendar can hold.
_LARGEST_CORRECTION = 1000 * 366 * 24 * 3600


class Decoded(NamedTuple):
    player: Player
    # What the save says is still to be done. The player is as if it were done.
    pending: Pending
    # The files in which some part is wrong.
    faulty: set[Path]
    # The game on the table was right in none of them, and a new one has been dealt.
    lost_the_game: bool


class _Parts:
    """Reads each part from the first file in which it is right."""

    def __init__(self) -> None:
        self.faulty: set[Path] = set()

    def read(self, files: Files, reader: Callable[[Data], _Part]) -> _Part | None:
        for path, data in files.items():
            try:
                return reader(data)
            except MemoryError:
                raise
            except Exception:
                self.faulty.add(path)
        return None


def decode(
    saves: Files, results: Files, games: Mapping[str, StoredGame], *, without_game: bool = False
) -> Decoded:
    """`games` are those that have files. `without_game` passes over the game on the table."""
    parts = _Parts()
    saves = _upgrade(parts, saves)
    if without_game:
        parts.faulty.update(list(saves)[:1])
    current = None if without_game else parts.read(saves, lambda save: unpack(save["game"]))
    lost_the_game = current is None
    deals = parts.read(saves, _read_deals) or Deals.shuffled()
    options = parts.read(saves, _read_options) or Options()
    if current is None:
        draw = deals.draw(Kind(suits=1, rules=options.rules))
        current, deals = PlayedGame.dealt(draw.deal), draw.rest

    pending = parts.read(saves, _read_pending) or NOTHING_PENDING
    stored = _stored_games(games, pending)
    if pending.results is not None:
        results = {**_pending_results(saves), **results}
    player = Player(
        current,
        deals,
        options,
        aside=tuple(game for game in stored if Mark.ENDED not in game.marks),
        ended=tuple(game for game in stored if Mark.ENDED in game.marks),
        tallies=parts.read(saves, _read_tallies) or NO_TALLIES,
        history=parts.read(results, read_history) or (),
        days=parts.read(results, read_days) or Days(),
        clock_correction=parts.read(saves, _read_clock_correction) or 0,
        reviews=parts.read(results, read_reviews) or (),
    )
    return Decoded(player, pending, parts.faulty, lost_the_game)


def _upgrade(parts: _Parts, saves: Files) -> Files:
    """The saves in the present format."""
    if all("pending" in save for save in saves.values()):
        return saves
    # It is needed at one start only.
    from spider_device.storage import older

    upgraded = {path: older.upgrade(save) for path, save in saves.items()}
    parts.faulty.update(path for path, each in upgraded.items() if not each.is_whole)
    return {path: each.save for path, each in upgraded.items()}


def _read_pending(save: Data) -> Pending:
    stored = save["pending"]
    added = {name: dict(packed) for name, packed in stored["added"].items()}
    pending = Pending(added, list(stored["removed"]), stored["results"])
    if not all(aside.game_named(name) for name in [*pending.added, *pending.removed]):
        raise ValueError("no game's file has this name")
    return pending


def _pending_results(saves: Files) -> Files:
    """The results in those of the saves that have them."""
    found = {path: _Parts().read({path: save}, _read_pending) for path, save in saves.items()}
    return {
        path: pending.results
        for path, pending in found.items()
        if pending and pending.results is not None
    }


def _stored_games(in_files: Mapping[str, StoredGame], pending: Pending) -> list[StoredGame]:
    """The games that there are once what is pending is done, the latest first."""
    games = dict(in_files)
    for name in pending.removed:
        games.pop(name, None)
    for name, packed in pending.added.items():
        if game := aside.game_named(name):
            games[name] = game._replace(packed=packed)
    return sorted(games.values(), key=lambda game: (game.serial, game.fingerprint), reverse=True)


def _read_options(save: Data) -> Options:
    """An option that is missing, or has a value that is not on offer, gets its default."""
    stored = save["options"]
    options = Options(language=stored.get("language"))
    for name, values in CHOICES.items():
        if stored.get(name) in values:
            options = options.changed(name, values[values.index(stored[name])])
    return options


def _read_tallies(save: Data) -> dict[int, Tally]:
    tallies = {}
    for suits in SUIT_COUNTS:
        stored = save.get("statistics", {}).get(str(suits), {})
        figures = {name: int(value) for name, value in stored.items() if value is not None}
        tallies[suits] = Tally(**figures)
    return tallies


def _read_clock_correction(save: Data) -> int:
    seconds = int(save.get("clock_correction", 0))
    if abs(seconds) > _LARGEST_CORRECTION:
        raise ValueError("impossible correction")
    return seconds


def _read_deals(save: Data) -> Deals:
    stored, proven = save.get("deals", {}), save.get("proven", {})
    used = stored.get("started", {})
    kinds = {key_of(Kind(*each)): Kind(*each) for each in product(SUIT_COUNTS, Level, RULES)}
    return Deals(
        seed=int(stored["seed"]) if stored else Deals.shuffled().seed,
        drawn=int(stored.get("drawn", 0)),
        started={kind: int(used[key]) for key, kind in kinds.items() if key in used},
        ready={kind: _deal_numbers(proven[key]) for key, kind in kinds.items() if key in proven},
    )


def _deal_numbers(numbers: list[int]) -> tuple[int, ...]:
    if not all(type(number) is int and 1 <= number <= LAST_NUMBER for number in numbers):
        raise ValueError("no deal has this number")
    return tuple(numbers)
