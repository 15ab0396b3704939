"""Setting the date and the time."""

import calendar
from datetime import date, datetime, time, timedelta
from functools import partial

from spider_device.player.player import Player
from spider_device.text import Text
from spider_device.ui.choices import step
from spider_device.ui.describing import day_name, short_month
from spider_device.ui.events import Effects, Pop, SetClock, say
from spider_device.ui.screens.menu import Item, Menu, does
from spider_device.ui.session import Session

# No date can be earlier than the program itself.
EARLIEST = date(2026, 12, 1)
# The years on offer are few enough to go round with one button.
YEARS = range(EARLIEST.year, EARLIEST.year + 25)
LATEST = date(YEARS[-1], 12, 31)
NOON = time(12)
_MINUTES_A_STEP = 5


class ClockMenu(Menu):
    """A row for each part of the date and the time. Nothing changes until they are confirmed."""

    name = "clock"
    title_key = "clock.title"
    parts: tuple[str, ...] = ("day", "month", "year", "hour", "minute")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        now = session.device.now() or datetime.combine(likely_today(session.player), NOON)
        self._chosen = now.replace(second=0, microsecond=0)

    def items(self) -> list[Item]:
        text = self.session.text
        note = describe_time(text, self._chosen)
        rows = [
            Item(
                part,
                text(f"clock.{part}"),
                value=self._shown(part),
                change=partial(self._change, part),
                note=note,
            )
            for part in self.parts
        ]
        confirm = does(SetClock(self._chosen), Pop(), *say("clock.done_short"))
        return [*rows, Item("set", text("clock.set"), confirm, note=note)]

    def _shown(self, part: str) -> str:
        """Return a part of the chosen date and time, as its row shows it."""
        if part == "month":
            return short_month(self.session.text, self._chosen)
        value = getattr(self._chosen, part)
        return f"{value:02}" if part in ("hour", "minute") else str(value)

    def _change(self, part: str, direction: int) -> Effects:
        """Step a part of the chosen date and time down (-1) or up (1), wrapping around."""
        chosen = self._chosen
        values = {
            "year": YEARS,
            "month": range(1, 13),
            "day": range(1, _days_in(chosen) + 1),
            "hour": range(24),
            "minute": range(0, 60, _MINUTES_A_STEP),
        }
        value = step(values[part], getattr(chosen, part), direction)
        if part == "day":
            self._chosen = chosen.replace(day=value)
        else:
            # The new month may be too short for the day.
            first = chosen.replace(day=1, **{part: value})  # type: ignore[arg-type]
            self._chosen = first.replace(day=min(chosen.day, _days_in(first)))
        return []


class TimeMenu(ClockMenu):
    """Asks for the hour and the minute, of a player who has just given the date."""

    title_key = "clock.ask"
    back_key = "skip"
    parts = ("hour", "minute")


def likely_today(player: Player) -> date:
    """Guess today's date with no clock: the day after the latest game, or the last day won."""
    last_played = next((game.day for game in player.history if game.day), None)
    last_known = last_played or max(player.days.won, default=None)
    if last_known is None:
        return EARLIEST
    if last_known >= LATEST:
        return LATEST
    return max(last_known + timedelta(days=1), EARLIEST)


def describe_time(text: Text, now: datetime) -> str:
    return text("clock.date_and_time", date=day_name(text, now), time=f"{now:%H:%M}")


def _days_in(month: date) -> int:
    return calendar.monthrange(month.year, month.month)[1]
