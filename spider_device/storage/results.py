"""The history, the days won and the reviews, as stored data and back.

Wrong content makes a reader raise any kind of Exception. docs/saves.md lists the keys.
"""

from datetime import date

from spider_device.engine.deals import SUIT_COUNTS
from spider_device.engine.table import CLASSIC, HOUSE
from spider_device.player.days import UNKNOWN_SUITS, Days
from spider_device.player.history import GAMES_KEPT, Outcome, PastGame, SkillCounts
from spider_device.player.reviews import REVIEWS_KEPT, PastReview
from spider_device.storage.envelope import Data


def write_history(history: tuple[PastGame, ...]) -> list[Data]:
    return [_write_past_game(game) for game in history]


def write_days(days: Days) -> Data:
    return {
        str(suits): [day.isoformat() for day in sorted(won)] for suits, won in days.by_suits.items()
    }


def write_reviews(reviews: tuple[PastReview, ...]) -> list[Data]:
    return [review._asdict() for review in reviews]


def read_history(stored: list[Data]) -> tuple[PastGame, ...]:
    return tuple(_read_past_game(game) for game in stored[:GAMES_KEPT])


def read_days(stored: Data) -> Days:
    days = Days()
    for suits in (UNKNOWN_SUITS, *SUIT_COUNTS):
        if won := stored.get(str(suits)):
            days = days.with_wins(suits, *map(date.fromisoformat, won))
    return days


def read_reviews(stored: list[Data]) -> tuple[PastReview, ...]:
    return tuple(_read_review(each) for each in stored[:REVIEWS_KEPT])


def _read_review(data: Data) -> PastReview:
    whole = str(data.get("whole", ""))
    return PastReview(data["fingerprint"], data["accuracy"], whole, tuple(data["mistakes"]))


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
        None if data.get("skills") is None else _read_skills(data["skills"]),
    )


def _read_skills(stored: Data) -> SkillCounts:
    skills = {kind: (int(tested), int(missed)) for kind, (tested, missed) in stored.items()}
    if not all(0 <= missed <= tested for tested, missed in skills.values()):
        raise ValueError("impossible counts")
    return skills
