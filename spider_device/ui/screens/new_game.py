"""Choosing the next game: the same deal again, a random one or a numbered one."""

from functools import partial

from spider_device.buttons import Press
from spider_device.engine.deals import LAST_NUMBER, SUIT_COUNTS
from spider_device.player.dealing import next_deal
from spider_device.ui.events import Effects, Event, NewTable, Pop, ToTable, Typed, say
from spider_device.ui.screens.menu import Item, Menu, before_losing_game, opens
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

    def items(self) -> list[Item]:
        session, text = self.session, self.session.text
        items = [
            Item("suits", text("new.suits"), value=str(self.suits), change=self._change_suits),
            self.item("random", "new.random", partial(ask_to_deal, session, self.suits)),
            self.item("number", "new.number", opens(NumberScreen, suits=self.suits)),
        ]
        if today := session.device.today():
            date = f"{today // 10_000}-{today // 100 % 100:02}-{today % 100:02}"
            deal = partial(ask_to_deal, session, self.suits, today)
            items.append(Item("today", text("new.today"), deal, date))
        return items

    def _change_suits(self, direction: int) -> None:
        self.suits = SUIT_COUNTS[(SUIT_COUNTS.index(self.suits) + direction) % len(SUIT_COUNTS)]


class NumberScreen(Screen):
    name = "number"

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
        elif button == "menu" or (button == "back" and press.long):
            return [ToTable()]
        elif button == "back" and self.digits:
            self.digits = self.digits[:-1]
        elif button == "back":
            return [Pop()]
        elif button != "select":
            return say("notice.not_here")
        else:
            return self._type(_DIGITS[self.selected : self.selected + 1])
        return []

    def _type(self, digit: str) -> Effects:
        if not digit and self.digits:
            return ask_to_deal(self.session, self.suits, int(self.digits))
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


def ask_to_deal(
    session: Session, suits: int, number: int | None = None, *, proven: bool = False
) -> Effects:
    def deal() -> Effects:
        player = session.player
        player.begin(next_deal(player, suits, number, session.device.random_number()))
        player.current.proven |= proven
        return [NewTable(), *(say("notice.proven") if player.current.proven else [])]

    return before_losing_game(session, "new", deal)


def ask_to_restart(session: Session) -> Effects:
    def restart() -> Effects:
        session.game.restart()
        session.player.moved(back=True)
        return [NewTable()]

    return before_losing_game(session, "restart", restart)
