"""The data of a save up to format 4, as the present format has it."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from spider_device.player.days import UNKNOWN_SUITS, Days, day_of
from spider_device.player.history import Outcome, PastGame
from spider_device.player.stored import StoredGame
from spider_device.storage import aside
from spider_device.storage.envelope import Data
from spider_device.storage.results import write_days, write_history

# Format 4 has a bit for each of so many days, back from the latest that was won.
_DAYS_WITH_A_BIT = 400
_WRONG_CONTENT = (LookupError, TypeError, ValueError, AttributeError, OverflowError)


class Upgraded(NamedTuple):
    save: Data
    # False if a game set aside was nonsense, and is left out.
    is_whole: bool = True


def upgrade(save: Data) -> Upgraded:
    """What an older save holds, and the present format has in other files, becomes pending."""
    if "pending" in save:
        return Upgraded(save)
    added, is_whole = {}, False
    with suppress(*_WRONG_CONTENT):
        # Up to format 3 the games set aside are in the save, the latest first.
        inside = list(save.get("aside", ()))
        is_whole = True
        for serial, packed in enumerate(reversed(inside), 1):
            try:
                added[aside.file_name(StoredGame.of(packed, serial))] = packed
            except _WRONG_CONTENT:
                is_whole = False
    pending = {"added": added, "removed": [], "results": _results(save)}
    return Upgraded({**save, "pending": pending}, is_whole)


def _results(save: Data) -> Data:
    """A part that is wrong is left out, so that it is taken from the backup."""
    results: Data = {}
    history: tuple[PastGame, ...] = ()
    with suppress(*_WRONG_CONTENT):
        history = tuple(_past_game(game) for game in save.get("recent", ()))
        results["history"] = write_history(history)
    with suppress(*_WRONG_CONTENT):
        won = _days_in_bits(save["days"]) if save.get("days") else []
        results["days"] = write_days(_days(won, history))
    return results


def _past_game(recent: Data) -> PastGame:
    result = Outcome(recent["result"])
    return PastGame(
        recent["suits"], recent["number"], result, recent["winnable"], recent.get("place", 0)
    )


def _days_in_bits(stored: Data) -> list[date]:
    latest, bits, before = int(stored["latest"]), int(stored["won"], 16), int(stored["before"])
    if min(latest, bits, before) < 0 or bits.bit_length() > _DAYS_WITH_A_BIT or before > latest:
        raise ValueError("impossible days")
    ages = [age for age in range(_DAYS_WITH_A_BIT) if bits >> age & 1]
    # Of older days, only those that were won in a row up to the bits are known.
    ages += range(_DAYS_WITH_A_BIT, _DAYS_WITH_A_BIT + before)
    return [date.fromordinal(latest - age) for age in ages]


def _days(won: list[date], history: tuple[PastGame, ...]) -> Days:
    """The days won, with what the recent games add.

    They tell the suit counts, and bring back days that a win under a wrong clock pushed out.
    """
    days = Days()
    for game in history:
        day = day_of(game.number)
        if day and won and day <= max(won) and game.result is not Outcome.LOST:
            days = days.with_wins(game.suits, day)
    unknown = [day for day in won if not days.is_won(day)]
    return days.with_wins(UNKNOWN_SUITS, *unknown) if unknown else days
