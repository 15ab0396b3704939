"""Choosing the next game: the suits, and a random or a numbered deal."""

from functools import partial

from spider_device.buttons import Press
from spider_device.engine.deals import LAST_NUMBER, SUIT_COUNTS
from spider_device.ui import actions
from spider_device.ui.menu import Item, Menu, before_losing_game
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
            Item(text("new.suits"), value=str(self.suits), change=self._change_suits),
            Item(text("new.random"), partial(ask_to_deal, session, self.suits)),
            Item(text("new.number"), self.opens(partial(NumberScreen, suits=self.suits))),
        ]
        if today := session.device.today():
            date = f"{today // 10_000}-{today // 100 % 100:02}-{today % 100:02}"
            items.append(
                Item(text("new.today"), partial(ask_to_deal, session, self.suits, today), date)
            )
        return items

    def _change_suits(self, direction: int) -> None:
        self.suits = SUIT_COUNTS[(SUIT_COUNTS.index(self.suits) + direction) % len(SUIT_COUNTS)]


class NumberScreen(Screen):
    name = "number"

    def __init__(self, session: Session, suits: int) -> None:
        super().__init__(session)
        self.suits = suits
        self.digits = ""

    def press(self, press: Press) -> None:
        session, button, play = self.session, press.button, len(_DIGITS)
        if button in ("left", "right"):
            self.selected = (self.selected + (1 if button == "right" else -1)) % (play + 1)
        elif button in ("up", "down"):
            row, place = divmod(self.selected, KEYS_IN_A_ROW)
            row = (row + (1 if button == "down" else -1)) % 3
            self.selected = min(row * KEYS_IN_A_ROW + place, play)
        elif button == "menu" or (button == "back" and press.long):
            session.to_table()
        elif button == "back" and self.digits:
            self.digits = self.digits[:-1]
        elif button == "back":
            session.close()
        elif button != "select":
            session.say("notice.not_here")
        elif self.selected == play and self.digits:
            ask_to_deal(session, self.suits, int(self.digits))
        elif self.selected == play or self.digits + _DIGITS[self.selected] == "0":
            session.say("notice.number_needed")
        elif len(self.digits) == _MOST_DIGITS:
            session.say("notice.number_full")
        else:
            self.digits += _DIGITS[self.selected]

    def view(self) -> KeypadView:
        session, text = self.session, self.session.text
        back = session.key("back", "erase" if self.digits else "back")
        footer = session.footer(session.key("select", "choose"), back)
        keys = (*_DIGITS, text("new.start"))
        return KeypadView(text("new.number_title"), self.digits, keys, self.selected, footer)


def ask_to_deal(
    session: Session, suits: int, number: int | None = None, *, proven: bool = False
) -> None:
    before_losing_game(
        session, "new", partial(actions.new_game, session, suits, number, proven=proven)
    )
