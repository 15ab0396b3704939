"""The days whose deal has been won. It takes the same room after any number of years."""

from datetime import date, timedelta
from typing import NamedTuple

# So many days back can be played, and are remembered one by one.
KEPT = 400


class Days(NamedTuple):
    # The ordinal of the latest day won, and a bit for it and for each day before it.
    latest: int = 0
    won: int = 0
    # Days won in a row, up to the first that has a bit.
    before: int = 0

    def has(self, day: date) -> bool:
        age = self.latest - day.toordinal()
        return 0 <= age < KEPT and bool(self.won >> age & 1)

    def with_win(self, day: date) -> "Days":
        latest = max(self.latest, day.toordinal())
        passed, age = min(latest - self.latest, 2 * KEPT), latest - day.toordinal()
        won, before = self.won << passed | (age < KEPT) << age, self.before
        for oldest in reversed(range(KEPT, KEPT + passed)):
            before = before + 1 if won >> oldest & 1 else 0
        return Days(latest, won & (1 << KEPT) - 1, before)

    def joined(self, other: "Days") -> "Days":
        days = self
        for age in range(KEPT):
            if other.won >> age & 1:
                days = days.with_win(date.fromordinal(other.latest - age))
        return days

    def streak(self, today: date) -> int:
        """Days won in a row. Today's deal may still be to come."""
        last, count = today - timedelta(days=not self.has(today)), 0
        while self.has(last - timedelta(days=count)):
            count += 1
        return count + self.before * (self.latest - last.toordinal() + count == KEPT)


def number_of(day: date) -> int:
    """The deal of 31 January 2027 is number 20270131."""
    return day.year * 10_000 + day.month * 100 + day.day


def day_of(number: int) -> date:
    return date(number // 10_000, number // 100 % 100, number % 100)
