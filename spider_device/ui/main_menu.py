"""The menu, and the list of games set aside."""

from collections.abc import Callable
from functools import partial

from spider_device.ui import actions, advice
from spider_device.ui.coach import CoachMenu
from spider_device.ui.hardware_test import HardwareTest
from spider_device.ui.learn import LearnMenu
from spider_device.ui.menu import Item, Menu, Message, before_losing_game, describe
from spider_device.ui.new_game import NewGameMenu
from spider_device.ui.options import OptionsMenu
from spider_device.ui.session import SWITCH_OFF, Session
from spider_device.ui.statistics import StatisticsMenu
from spider_device.ui.views import MenuView


class MainMenu(Menu):
    title_key = "menu.title"

    def items(self) -> list[Item]:
        session, text, game = self.session, self.session.text, self.session.game
        playing, no_deal_button = not game.won, "deal" not in session.pad
        warning = partial(Message, title_key="storage.title", body_key=session.warning)
        leave = "menu.switch_off" if session.device.switches_off else "menu.quit"
        offered: list[tuple[object, str, Callable[[], None]]] = [
            (game.can_redo, "menu.redo", partial(actions.redo, session)),
            (advice.can_finish(session), "menu.finish", partial(advice.finish, session)),
            (playing, "menu.continue", session.to_table),
            (session.warning, "storage.warning", self.opens(warning)),
            (playing and "hint" not in session.pad, "menu.hint", partial(advice.hint, session)),
            (no_deal_button and game.table.stock, "menu.deal", partial(actions.deal, session)),
            (playing, "coach.title", self.opens(CoachMenu)),
            (playing, "menu.view", self._view_columns),
            (True, "menu.new", self.opens(NewGameMenu)),
            (game.started, "menu.restart", partial(ask_to_restart, session)),
            (session.player.aside, "menu.aside", self.opens(AsideMenu)),
            (True, "stats.title", self.opens(StatisticsMenu)),
            (True, "learn.title", self.opens(LearnMenu)),
            (True, "menu.options", self.opens(OptionsMenu)),
            (True, "menu.test", self.opens(HardwareTest)),
            (True, leave, partial(session.effects.append, SWITCH_OFF)),
        ]
        return [Item(text(key), action) for applies, key, action in offered if applies]

    def _view_columns(self) -> None:
        hand = self.session.hand
        self.session.to_table()
        hand.rest_at(max(hand.column, 0))
        hand.viewing = True

    def view(self) -> MenuView:
        return super().view()._replace(note=describe(self.session, self.session.player.current))


class AsideMenu(Menu):
    name = "aside"
    title_key = "menu.aside"

    def items(self) -> list[Item]:
        session = self.session
        return [
            Item(
                session.text("game.suits", n=saved.game.suits),
                partial(actions.take_up, session, saved),
                value=session.text("game.moves", n=len(saved.game.moves)),
                note=describe(session, saved),
            )
            for saved in session.player.aside
        ]


def ask_to_restart(session: Session) -> None:
    before_losing_game(session, "restart", partial(actions.restart, session))
