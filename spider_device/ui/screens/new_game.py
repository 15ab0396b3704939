"""Choosing the next game: the same deal again, a random one or a numbered one."""

from datetime import date
from functools import partial

from spider_device.buttons import Press
from spider_device.engine.deals import LAST_NUMBER, SUIT_COUNTS
from spider_device.player.changes import Begin, Fate, Restart
from spider_device.player.days import number_of
from spider_device.player.dealing import Deal, Kind
from spider_device.player.options import Level
from spider_device.ui.describing import day_name, describe_streak
from spider_device.ui.events import Effects, Event, Push, Typed, say
from spider_device.ui.screens.aside import AsideMenu
from spider_device.ui.screens.coach.review import ReviewScreen
from spider_device.ui.screens.daily import CalendarScreen, WhichDay, play_day
from spider_device.ui.screens.menu import Confirm, Item, Menu, does, opens
from spider_device.ui.screens.options import option_item
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import KEYS_IN_A_ROW, KeypadView

_DIGITS = "1234567890"
_MOST_DIGITS = len(str(LAST_NUMBER))


class NewGameMenu(Menu):
    name = "new_game"
    title_key = "new.title"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.suits = session.game.suits

    @property
    def offers_today(self) -> int:
        return self.suits

    def items(self) -> list[Item]:
        session, text, player = self.session, self.session.text, self.session.player
        level = player.options.level
        items = [
            Item("suits", text("new.suits"), value=str(self.suits), change=self._change_suits),
            self.item(
                "random", "new.random", partial(ask_to_deal, session, Kind(self.suits, level))
            ),
            option_item(session, "level"),
        ]
        items += self._day_items()
        items.append(self.item("number", "new.number", opens(NumberScreen, suits=self.suits)))
        if player.aside:
            items.append(self.item("aside", "menu.aside", opens(AsideMenu)))
        if session.game.started:
            items.append(self.item("restart", "menu.restart", partial(ask_to_restart, session)))
        return items

    def _day_items(self) -> list[Item]:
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
        session = self.session
        if session.player.days.is_won(today):
            return session.text("daily.won")
        proven = session.findings.daily.get((self.suits, number_of(today)))
        return session.text("notice.proven") if proven else describe_streak(session, today)

    def _change_suits(self, direction: int) -> Effects:
        self.suits = SUIT_COUNTS[(SUIT_COUNTS.index(self.suits) + direction) % len(SUIT_COUNTS)]
        return []


class GiveUp(Confirm):
    """Asks what is to become of the game in progress."""

    def __init__(self, session: Session, wanted: Deal | Kind) -> None:
        super().__init__(session, "new", partial(_give_up_for, session, wanted))
        self._wanted = wanted

    def items(self) -> list[Item]:
        set_aside = does(Begin(self._wanted, Fate.SET_ASIDE), *say("notice.set_aside"))
        items = [*super().items(), self.item("aside", "confirm.new_aside", set_aside)]
        if self.session.game.can_undo:
            items.append(self.item("review", "confirm.new_review", self._review))
        return items

    def _review(self) -> Effects:
        review = partial(ReviewScreen, played=self.session.player.current)
        return [Begin(self._wanted, Fate.GIVE_UP), Push(review)]


class NumberScreen(Screen):
    name = "number"
    takes_digits = True

    def __init__(self, session: Session, suits: int) -> None:
        super().__init__(session)
        self.suits = suits
        self.digits, self.selected = "", 0

    def handle(self, event: Event) -> Effects:
        if not isinstance(event, Typed):
            return super().handle(event)
        # So that Enter starts the game.
        self.selected = len(_DIGITS)
        return self._type(event.digit)

    def press(self, press: Press) -> Effects:
        button, play = press.button, len(_DIGITS)
        if button in ("left", "right"):
            self.selected = (self.selected + (1 if button == "right" else -1)) % (play + 1)
        elif button in ("up", "down"):
            row, place = divmod(self.selected, KEYS_IN_A_ROW)
            row = (row + (1 if button == "down" else -1)) % 3
            self.selected = min(row * KEYS_IN_A_ROW + place, play)
        elif button == "back" and self.digits and not press.opens_menu:
            self.digits = self.digits[:-1]
        elif button == "select":
            return self._type(_DIGITS[self.selected : self.selected + 1])
        else:
            return super().press(press)
        return []

    def _type(self, digit: str) -> Effects:
        if not digit and self.digits:
            return ask_to_deal(self.session, Deal(self.suits, int(self.digits)))
        if self.digits + digit in ("", "0"):
            return say("notice.number_needed")
        if len(self.digits) == _MOST_DIGITS:
            return say("notice.number_full")
        self.digits += digit
        return []

    def view(self) -> KeypadView:
        session, text = self.session, self.session.text
        back = session.key("back", "erase" if self.digits else "back")
        footer = session.footer(session.key("select", "choose"), back)
        keys = (*_DIGITS, text("new.start"))
        return KeypadView(text("new.number_title"), self.digits, keys, self.selected, footer)


def ask_to_deal(session: Session, wanted: Deal | Kind) -> Effects:
    """Begin this deal, or a random one of this kind. A game in progress is asked about first."""
    if session.player.current.in_progress:
        return [Push(partial(GiveUp, wanted=wanted))]
    return _give_up_for(session, wanted)


def ask_to_restart(session: Session) -> Effects:
    if session.player.current.in_progress:
        return [Push(partial(Confirm, topic="restart", action=does(Restart())))]
    return [Restart()]


def _give_up_for(session: Session, wanted: Deal | Kind) -> Effects:
    deal = session.player.draw(wanted).deal if isinstance(wanted, Kind) else wanted
    notice = "notice.proven" if deal.level is Level.ANY else f"level.{deal.level}_short"
    return [Begin(wanted, Fate.GIVE_UP), *say(notice if deal.proven else "")]
