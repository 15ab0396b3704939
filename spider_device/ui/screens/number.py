"""The keypad for a deal's number."""

from spider_device.buttons import Press
from spider_device.engine.deals import LAST_NUMBER
from spider_device.player.dealing import Deal
from spider_device.ui.events import Effects, Event, Typed, say
from spider_device.ui.screens.give_up import ask_to_deal
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import KEYS_IN_A_ROW, KeypadView

_DIGITS = "1234567890"
# The key after the digits starts the game. It has the last row to itself.
_START = len(_DIGITS)
_ROWS = _START // KEYS_IN_A_ROW + 1
_MOST_DIGITS = len(str(LAST_NUMBER))


class NumberScreen(Screen):
    """Takes a number, digit by digit, and deals that deal."""

    name = "number"
    takes_digits = True

    def __init__(self, session: Session, suits: int) -> None:
        super().__init__(session)
        self.suits = suits
        self.digits = ""
        # The index of the highlighted key.
        self.selected = 0

    def handle(self, event: Event) -> Effects:
        if not isinstance(event, Typed):
            return super().handle(event)
        # The highlight goes to the last key, so that Enter starts the game.
        self.selected = _START
        return self._type(event.digit) if event.digit else self._start()

    def press(self, press: Press) -> Effects:
        button = press.button
        if button == "select":
            return self._start() if self.selected == _START else self._type(_DIGITS[self.selected])
        if button in ("left", "right"):
            self.selected = (self.selected + (1 if button == "right" else -1)) % (_START + 1)
        elif button in ("up", "down"):
            row, across = divmod(self.selected, KEYS_IN_A_ROW)
            row = (row + (1 if button == "down" else -1)) % _ROWS
            self.selected = min(row * KEYS_IN_A_ROW + across, _START)
        elif button == "back" and self.digits and not press.opens_menu:
            self.digits = self.digits[:-1]
        else:
            return super().press(press)
        return []

    def view(self) -> KeypadView:
        session, text = self.session, self.session.text
        back = session.key("back", "erase" if self.digits else "back")
        footer = session.footer(session.key("select", "choose"), back)
        keys = (*_DIGITS, text("new.start"))
        return KeypadView(text("new.number_title"), self.digits, keys, self.selected, footer)

    def _type(self, digit: str) -> Effects:
        """Add a digit, unless it is a leading zero or the number is full."""
        if digit == "0" and not self.digits:
            return say("notice.number_needed")
        if len(self.digits) == _MOST_DIGITS:
            return say("notice.number_full")
        self.digits += digit
        return []

    def _start(self) -> Effects:
        if not self.digits:
            return say("notice.number_needed")
        rules = self.session.rules
        return ask_to_deal(self.session, Deal(self.suits, int(self.digits), rules=rules))
