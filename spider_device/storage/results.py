"""The history, the days won and the reviews, as stored data and back."""

from datetime import date
from typing import NamedTuple

from spider_device.engine.deals import SUIT_COUNTS
from spider_device.engine.table import CLASSIC, HOUSE
from spider_device.player.days import UNKNOWN_SUITS, Days
from spider_device.player.history import GAMES_KEPT, Outcome, PastGame
from spider_device.player.player import Player
from spider_device.player.reviews import REVIEWS_KEPT, PastReview
from spider_device.storage.envelope import Data


class Results(NamedTuple):
    """The parts of a record that grow with the years. No move changes them, but one that wins."""

    history: tuple[PastGame, ...] = ()
    days: Days = Days()
    reviews: tuple[PastReview, ...] = ()

    @classmethod
    def of(cls, player: Player) -> "Results":
        return cls(player.history, player.days, player.reviews)


def write_results(results: Results) -> Data:
    return {
        "history": write_history(results.history),
        "days": write_days(results.days),
        "reviews": [review._asdict() for review in results.reviews],
    }


def write_history(history: tuple[PastGame, ...]) -> list[Data]:
    return [_write_past_game(game) for game in history]


def write_days(days: Days) -> Data:
    return {
        str(suits): [day.isoformat() for day in sorted(won)] for suits, won in days.by_suits.items()
    }


def read_history(data: Data) -> tuple[PastGame, ...]:
    """Wrong content raises any kind of Exception."""
    return tuple(_read_past_game(game) for game in data["history"][:GAMES_KEPT])


def read_days(data: Data) -> Days:
    """Wrong content raises any kind of Exception."""
    stored, days = data["days"], Days()
    for suits in (UNKNOWN_SUITS, *SUIT_COUNTS):
        if str(suits) in stored:
            days = days.with_wins(suits, *map(date.fromisoformat, stored[str(suits)]))
    return days


def read_reviews(data: Data) -> tuple[PastReview, ...]:
    """Wrong content raises any kind of Exception."""
    return tuple(
        PastReview(each["cards"], each["fingerprint"], each["accuracy"], tuple(each["mistakes"]))
        for each in data.get("reviews", [])[:REVIEWS_KEPT]
    )


def _write_past_game(game: PastGame) -> Data:
    data = game._asdict()
    day = data.pop("day")
    return {"date": day.isoformat() if day else None, **data}


def _read_past_game(data: Data) -> PastGame:
    if data["suits"] not in SUIT_COUNTS:
        raise ValueError("no game has this many suits")
    return PastGame(
        data["suits"],
        data["number"],
        Outcome(data["result"]),
        data["winnable"],
        data["serial"],
        date.fromisoformat(data["date"]) if data["date"] else None,
        data["seconds"],
        data["moves"],
        data["score"],
        data["scoring"],
        data.get("accuracy"),
        CLASSIC if data.get("rules") == CLASSIC else HOUSE,
        data.get("hinted"),
    )
