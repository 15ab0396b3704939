"""The very first start: the offer of lessons, and the choice of a first game."""

from functools import partial

from spider_device.buttons import Press
from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.changes import Begin, Fate
from spider_device.player.options import Level
from spider_device.ui.events import Effects, Pop, Send, ToTable
from spider_device.ui.lessons.menus import LearnMenu
from spider_device.ui.screens.menu import Item, Menu, opens
from spider_device.ui.screens.options import option_item
from spider_device.ui.session import Push


class Welcome(Menu):
    """Offers the lessons, a first game and the choice of a language."""

    name = "welcome"
    title_key = "welcome.title"
    body_key = "welcome.body"
    back_key = "skip"
    opens_by_itself = True

    def items(self) -> list[Item]:
        first_lesson: Effects = [Pop(), Push(LearnMenu), Send(Press("select"))]
        return [
            self.item("learn", "learn.title", lambda: first_lesson),
            self.item("play", "welcome.play", opens(FirstGame)),
            option_item(self.session, "language")._replace(note=""),
        ]


class FirstGame(Menu):
    """Asks how many suits the first game is to have."""

    name = "first_game"
    title_key = "welcome.suits"

    def items(self) -> list[Item]:
        text = self.session.text
        return [
            Item(
                f"suits_{suits}",
                text("game.suits", n=suits),
                partial(self._deal, suits),
                note=text(f"welcome.about_{suits}"),
            )
            for suits in SUIT_COUNTS
        ]

    def _deal(self, suits: int) -> Effects:
        """Deal an easy game of so many suits, unless the one on the table has that count."""
        if suits == self.session.game.suits:
            return [ToTable()]
        return [Begin(self.session.kind(suits, Level.EASY), Fate.MAKE_WAY)]
