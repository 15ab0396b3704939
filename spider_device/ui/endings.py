"""The screens that stop play: a win, no moves left, an error, and off."""

from functools import partial

from spider_device.buttons import Press
from spider_device.text import clock
from spider_device.ui import actions
from spider_device.ui.coach import rewind
from spider_device.ui.main_menu import MainMenu, ask_to_restart
from spider_device.ui.menu import Item, Menu, describe
from spider_device.ui.new_game import NewGameMenu
from spider_device.ui.session import Screen, Session
from spider_device.ui.statistics import TallyPage
from spider_device.ui.views import Footer, MenuView


class _Ending(Menu):
    """Stands in for the table, so back still undoes and the menu still opens."""

    back_key = "undo"

    def back(self) -> None:
        actions.undo(self.session)

    def leave(self) -> None:
        self.session.open(MainMenu(self.session))


class WinScreen(_Ending):
    name = "win"
    title_key = "win.title"

    def items(self) -> list[Item]:
        text = self.session.text
        return [
            Item(text("menu.new"), self.opens(NewGameMenu)),
            Item(
                text("stats.title"), self.opens(partial(TallyPage, suits=self.session.game.suits))
            ),
            Item(text("key.menu"), self.leave),
        ]

    def view(self) -> MenuView:
        session, game = self.session, self.session.game
        scoring = session.player.options.scoring
        body = session.text(
            "win.timed_body" if scoring == "timed" else "win.body",
            score=game.score(scoring),
            time=clock(game.seconds),
            moves=session.text("game.moves", n=len(game.moves)),
        )
        kings = tuple("K" + suit for suit in game.table.finished)
        return (
            super()
            .view()
            ._replace(body=body, cards=kings, note=describe(session, session.player.current))
        )


class StuckScreen(_Ending):
    name = "stuck"

    def __init__(self, session: Session, *, can_move: bool) -> None:
        super().__init__(session)
        topic = "nowhere" if can_move else "stuck"
        self.title_key, self.body_key = f"{topic}.title", f"{topic}.body"

    def items(self) -> list[Item]:
        session, text = self.session, self.session.text
        return [
            Item(text("stuck.undo"), self.back),
            Item(text("menu.restart"), partial(ask_to_restart, session)),
            Item(text("menu.new"), self.opens(NewGameMenu)),
            Item(text("coach.rewind"), partial(rewind, session)),
            Item(text("stuck.look"), session.to_table),
        ]


class ErrorScreen(Menu):
    name = "error"
    title_key = "error.title"
    body_key = "error.body"

    def items(self) -> list[Item]:
        text = self.session.text
        return [Item(text("error.continue"), self.back), Item(text("error.new"), self._deal)]

    def _deal(self) -> None:
        """The way out when the game itself is what fails."""
        session = self.session
        chance = session.device.random_number()
        actions.take_up(
            session, actions.next_deal(session.player, session.game.suits, None, chance)
        )


class OffScreen(Screen):
    """The picture that e-ink keeps when the power is gone."""

    name = "off"

    def __init__(self, session: Session, title_key: str = "off.title") -> None:
        super().__init__(session)
        self.title_key = title_key

    def press(self, press: Press) -> None:
        self.session.to_table()

    def view(self) -> MenuView:
        text = self.session.text
        body = text("off.body_unsaved" if self.session.warning else "off.body")
        return MenuView(text(self.title_key), Footer(), body=body, cards=("AS", "AH", "AC", "AD"))
