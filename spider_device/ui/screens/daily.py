"""The deal of the day, and the calendar of earlier ones."""

import calendar
from datetime import date, datetime, timedelta

from spider_device.buttons import Press
from spider_device.player.changes import Begin, Fate, TakeUp
from spider_device.player.days import number_of
from spider_device.player.dealing import Deal
from spider_device.player.played import PlayedGame
from spider_device.player.stored import StoredGame
from spider_device.ui.describing import day_name, describe_streak
from spider_device.ui.events import Choose, Effects, Event, Open, Scroll, SetClock, ToTable, say
from spider_device.ui.screens.clock import EARLIEST, LATEST, NOON, TimeMenu, likely_today
from spider_device.ui.session import Push, Screen, Session
from spider_device.ui.views import CalendarView, Day

# So many days can be played, today among them.
DAYS_ON_OFFER = 400
_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7}


class CalendarScreen(Screen):
    """A month at a time, with the days that are won marked. Select plays the chosen day."""

    name = "calendar"

    def __init__(self, session: Session, suits: int, today: date) -> None:
        super().__init__(session)
        self._suits, self._today, self._day = suits, today, today
        self._first = max(today - timedelta(days=DAYS_ON_OFFER - 1), session.player.days.first)

    def handle(self, event: Event) -> Effects:
        if isinstance(event, Scroll):
            return self._turn_page(event.rows)
        if isinstance(event, Choose):
            day = self._day.replace(day=int(event.key))
            # A click chooses a day, and a second click plays it.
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
            title=text(
                "daily.month",
                month=text("daily.months").split()[chosen.month - 1],
                year=chosen.year,
            ),
            weekdays=tuple(text("daily.weekdays").split()),
            first_weekday=first_weekday,
            days=tuple(Day(days.is_won(day), self._first <= day <= self._today) for day in month),
            selected=chosen.day,
            note=f"{text('game.suits', n=self._suits)}. {describe_streak(session, self._today)}",
            footer=session.footer(*keys),
        )

    def _turn_page(self, direction: int) -> Effects:
        """Go to the nearest day of the month before (-1) or after (1)."""
        first = self._day.replace(day=1)
        later = (first + timedelta(days=31)).replace(day=1)
        return self._go(later if direction > 0 else first - timedelta(days=1))

    def _go(self, day: date) -> Effects:
        """Highlight this day, or the nearest one on offer, and then say why not this one."""
        self._day = min(max(day, self._first), self._today)
        if day == self._day:
            return []
        return say("daily.not_yet_short" if day > self._today else "daily.too_old_short")


class WhichDay(CalendarScreen):
    """Asks for today's date, on a handheld with no clock, and deals that day's deal."""

    def __init__(self, session: Session, suits: int) -> None:
        # Today is not known, so every day that the clock can be set to is on offer.
        super().__init__(session, suits, today=LATEST)
        self._first, self._day = EARLIEST, likely_today(session.player)

    def press(self, press: Press) -> Effects:
        if self.session.is_held_for_more(press):
            return self._turn_page(1)
        if press.button != "select":
            return super().press(press)
        # The hour is asked for too, so that the day turns at midnight.
        noon = datetime.combine(self._day, NOON)
        return [SetClock(noon), *super().press(press), Push(TimeMenu)]

    def view(self) -> CalendarView:
        return super().view()._replace(note=self.session.text("daily.which"))


def play_day(session: Session, suits: int, day: date) -> Effects:
    """Open a day's deal, or go on with it if it is begun. The game in progress is set aside."""
    player, game, number = session.player, session.game, number_of(day)
    if (game.suits, game.number) == (suits, number) and not player.current.counted:
        return [ToTable()]
    begun = [stored for stored in player.aside if (stored.suits, stored.number) == (suits, number)]
    return _go_on_or_deal(session, begun, suits, day)


def _go_on_or_deal(session: Session, begun: list[StoredGame], suits: int, day: date) -> Effects:
    """Take up the first of these games that still counts, and so can win the day. Or deal anew."""
    if not begun:
        return _deal_day(session, suits, day)
    first, *others = begun

    def opened(played: PlayedGame) -> Effects:
        return _go_on_or_deal(session, others, suits, day) if played.counted else [TakeUp(first)]

    return [Open(first, opened)]


def _deal_day(session: Session, suits: int, day: date) -> Effects:
    """Deal a day's deal, and set aside the game in progress."""
    player, number, rules = session.player, number_of(day), session.rules
    is_proven = session.findings.daily.get((suits, number, rules), False)
    deal = Deal(suits, number, proven=is_proven, rules=rules)
    key = "daily.set_aside_short" if player.current.in_progress else "daily.dealt_short"
    return [Begin(deal, Fate.MAKE_WAY), *say(key, date=day_name(session.text, day))]
