"""The deal of the day, and the calendar of earlier ones."""

import calendar
from datetime import date, timedelta

from spider_device.buttons import Press
from spider_device.engine import Game
from spider_device.player.days import KEPT, number_of
from spider_device.player.played import PlayedGame, SetAside
from spider_device.ui.events import Choose, Effects, Event, NewTable, Scroll, ToTable, say
from spider_device.ui.screens.aside import take_up
from spider_device.ui.screens.menu import day_name
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import CalendarView, Day

_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7}
# The program is no older.
_EARLIEST = date(2026, 12, 1)


class CalendarScreen(Screen):
    name = "calendar"

    def __init__(self, session: Session, suits: int, today: date) -> None:
        super().__init__(session)
        self._suits, self._today, self._day = suits, today, today
        self._first = today - timedelta(days=KEPT - 1)

    def handle(self, event: Event) -> Effects:
        if isinstance(event, Scroll):
            return self._turn_page(event.rows)
        if isinstance(event, Choose):
            day = self._day.replace(day=int(event.key))
            return self.press(Press("select")) if day == self._day else self._go(day)
        return super().handle(event)

    def press(self, press: Press) -> Effects:
        button = press.button
        if self.session.is_held_for_more(press):
            return self._turn_page(-1)
        if button == "select":
            return play_day(self.session, self._suits, self._day)
        if button not in _STEPS:
            return super().press(press)
        return self._go(self._day + timedelta(days=_STEPS[button]))

    def view(self) -> CalendarView:
        session, text, chosen = self.session, self.session.text, self._day
        days, key = session.player.days, session.key
        first_weekday, length = calendar.monthrange(chosen.year, chosen.month)
        month = (chosen.replace(day=number) for number in range(1, length + 1))
        keys = [key("select", "play"), key("back", "back")]
        if not session.pad.has_arrows:
            keys.insert(1, key("select", "month", hold=True, spare=2))
        return CalendarView(
            title=f"{text('daily.months').split()[chosen.month - 1]} {chosen.year}",
            weekdays=tuple(text("daily.weekdays").split()),
            first_weekday=first_weekday,
            days=tuple(Day(days.has(day), self._first <= day <= self._today) for day in month),
            selected=chosen.day,
            note=f"{text('game.suits', n=self._suits)}. {streak(session, self._today)}",
            footer=session.footer(*keys),
        )

    def _turn_page(self, direction: int) -> Effects:
        """To the near end of the month before or after."""
        first = self._day.replace(day=1)
        later = (first + timedelta(days=31)).replace(day=1)
        return self._go(later if direction > 0 else first - timedelta(days=1))

    def _go(self, day: date) -> Effects:
        self._day = min(max(day, self._first), self._today)
        if day == self._day:
            return []
        return say("daily.not_yet_short" if day > self._today else "daily.too_old_short")


class WhichDay(CalendarScreen):
    """For a handheld with no clock. It offers the day after the last that was won."""

    def __init__(self, session: Session, suits: int) -> None:
        likely = date.fromordinal(max(session.player.days.latest + 1, _EARLIEST.toordinal()))
        super().__init__(session, suits, likely + timedelta(days=10 * 365))
        self._first, self._day = _EARLIEST, likely

    def press(self, press: Press) -> Effects:
        if self.session.is_held_for_more(press):
            return self._turn_page(1)
        if press.button == "select":
            self.session.told_today = self._day
        return super().press(press)

    def view(self) -> CalendarView:
        return super().view()._replace(note=self.session.text("daily.which"))


def streak(session: Session, today: date) -> str:
    days = session.player.days.streak(today)
    return session.text("daily.streak" if days else "daily.no_streak", n=days)


def play_day(session: Session, suits: int, day: date) -> Effects:
    """It never costs the game in progress. A day that is begun goes on where it was."""
    player, number = session.player, number_of(day)

    def is_it(played: PlayedGame | SetAside, game: Game | SetAside) -> bool:
        return played.daily and (game.suits, game.number) == (suits, number)

    if is_it(player.current, session.game) and not session.game.won:
        return [ToTable()]
    if begun := next((game for game in player.aside if is_it(game, game)), None):
        return take_up(session, begun)
    played = PlayedGame(Game.numbered(suits, number))
    played.daily, played.proven = True, session.findings.daily.get((suits, number), False)
    key = "daily.set_aside_short" if player.make_way_for(played) else "daily.dealt_short"
    return [NewTable(), *say(key, date=day_name(session, day))]
