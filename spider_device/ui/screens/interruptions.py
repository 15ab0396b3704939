"""The screens that the app itself puts over the table: an error, and off."""

from spider_device.buttons import Press
from spider_device.player.changes import Begin, Fate
from spider_device.ui.events import Effects, ToTable
from spider_device.ui.screens.menu import Item, Menu, does
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import Footer, MenuView


class ErrorScreen(Menu):
    """Says that there has been an unexpected error, which is in the log."""

    name = "error"
    title_key = "error.title"
    body_key = "error.body"
    opens_by_itself = True

    def items(self) -> list[Item]:
        # A new deal is the way out when the game itself is what fails.
        deal = does(Begin(self.session.kind(self.session.game.suits), Fate.SET_ASIDE))
        return [
            self.item("continue", "error.continue", self.back),
            self.item("new", "error.new", deal),
        ]


class OffScreen(Screen):
    """The picture that e-ink keeps when the power is gone."""

    name = "off"
    is_last = True

    def __init__(self, session: Session, title_key: str = "off.title") -> None:
        super().__init__(session)
        self.title_key = title_key

    def press(self, press: Press) -> Effects:
        """Go back to the table. Only a script, which never ends early, can press a button here."""
        return [ToTable()]

    def view(self) -> MenuView:
        text = self.session.text
        body = text("off.body_unsaved" if self.session.warning else "off.body")
        return MenuView(text(self.title_key), Footer(), body=body, cards=("AS", "AH", "AC", "AD"))
