"""Choosing the next game: the same deal again, a random one or a numbered one."""

from datetime import date
from functools import partial

from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.days import number_of
from spider_device.ui.describing import day_name, describe_streak
from spider_device.ui.events import Effects
from spider_device.ui.screens.aside import AsideMenu
from spider_device.ui.screens.daily import CalendarScreen, WhichDay, play_day
from spider_device.ui.screens.give_up import ask_to_deal, ask_to_restart
from spider_device.ui.screens.menu import Item, Menu, opens
from spider_device.ui.screens.number import NumberScreen
from spider_device.ui.screens.options import option_item
from spider_device.ui.session import Session


class NewGameMenu(Menu):
    """The suit count and the level of the next game, and the ways to choose its deal."""

    name = "new_game"
    title_key = "new.title"

    def __init__(self, session: Session, selected: str = "") -> None:
        """Open on the row whose key is `selected`, or else on the first."""
        super().__init__(session)
        self.suits, self.selected = session.game.suits, selected

    @property
    def offers_today(self) -> int:
        return self.suits

    def items(self) -> list[Item]:
        session, text, player = self.session, self.session.text, self.session.player
        level = player.options.level
        items = [
            Item("suits", text("new.suits"), value=str(self.suits), change=self._change_suits),
            option_item(session, "level"),
            self.item(
                "random",
                "new.random",
                partial(ask_to_deal, session, session.kind(self.suits, level)),
            ),
        ]
        items += self._day_items()
        items.append(self.item("number", "new.number", opens(NumberScreen, suits=self.suits)))
        if player.aside:
            items.append(self.item("aside", "menu.aside", opens(AsideMenu)))
        if session.game.started:
            items.append(self.item("restart", "menu.restart", partial(ask_to_restart, session)))
        return items

    def _day_items(self) -> list[Item]:
        """Return the rows for today's deal and the calendar. With no date, one asks for it."""
        session, text, today = self.session, self.session.text, self.session.today
        if today is None:
            return [self.item("today", "new.today", opens(WhichDay, suits=self.suits))]
        deal = partial(play_day, session, self.suits, today)
        month = opens(CalendarScreen, suits=self.suits, today=today)
        name = day_name(text, today, "daily.short_date")
        return [
            Item("today", text("new.today"), deal, value=name, note=self._about(today)),
            Item("calendar", text("new.calendar"), month, note=describe_streak(session, today)),
        ]

    def _about(self, today: date) -> str:
        """Return the note on today's deal: that it is won, that it is winnable, or the streak."""
        session = self.session
        if session.player.days.is_won(today):
            return session.text("daily.won")
        proven = session.findings.daily.get((self.suits, number_of(today), session.rules))
        return session.text("notice.proven") if proven else describe_streak(session, today)

    def _change_suits(self, direction: int) -> Effects:
        self.suits = SUIT_COUNTS[(SUIT_COUNTS.index(self.suits) + direction) % len(SUIT_COUNTS)]
        return []
