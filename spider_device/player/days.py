"""The deal of the day: its number, and the days that have been won."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

# Saves up to format 4 don't say with how many suits a day was won.
UNKNOWN_SUITS = 0
_DAY = timedelta(days=1)
_FIRST_DAY = date(2026, 1, 1)
# Earlier releases took any date for a day. A save keeps those that it has won from this one on.
_OLDEST_KEPT = date(2000, 1, 1)


class Days(NamedTuple):
    """The days whose deal has been won, for each suit count."""

    by_suits: Mapping[int, frozenset[date]] = {}

    @property
    def won(self) -> list[date]:
        """Every day that is won, the oldest first."""
        return sorted({day for days in self.by_suits.values() for day in days})

    @property
    def first(self) -> date:
        """The first day that has a deal. The numbers of earlier dates are plain deals."""
        return min([_FIRST_DAY, *(min(days) for days in self.by_suits.values() if days)])

    def is_won(self, day: date) -> bool:
        return any(day in days for days in self.by_suits.values())

    def is_won_with(self, day: date, suits: int) -> bool:
        return day in self.by_suits.get(suits, ())

    def with_wins(self, suits: int, *days: date) -> "Days":
        won = self.by_suits.get(suits, frozenset()).union(d for d in days if d >= _OLDEST_KEPT)
        return Days({**self.by_suits, suits: won})

    def streak(self, today: date) -> int:
        """Days won in a row, up to today, or up to yesterday while today's deal is still to win."""
        day = today if self.is_won(today) else today - _DAY
        count = 0
        while self.is_won(day):
            count += 1
            day -= _DAY
        return count


def number_of(day: date) -> int:
    """Return the number of a day's deal: 31 January 2027 has 20270131."""
    return day.year * 10_000 + day.month * 100 + day.day


def day_of(number: int | None) -> date | None:
    """Return the day whose deal has this number, if it is the eight digits of a date."""
    if number is None or len(str(number)) != len("YYYYMMDD"):
        return None
    try:
        day = date.fromisoformat(str(number))
    except ValueError:
        return None
    return day if day >= _OLDEST_KEPT else None
