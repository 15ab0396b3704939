"""The menu, and the list of games set aside."""

from functools import cached_property, partial

from spider_device.player.played import SetAside
from spider_device.ui.events import SwitchOff, TakeUp, at_table
from spider_device.ui.lessons.menus import LearnMenu
from spider_device.ui.screens.coach.hints import WatchPlan
from spider_device.ui.screens.coach.solver import SolverMenu, finish
from spider_device.ui.screens.menu import Action, Item, Menu, Message, describe, opens, to_table
from spider_device.ui.screens.new_game import NewGameMenu, ask_to_restart
from spider_device.ui.screens.options import OptionsMenu
from spider_device.ui.screens.statistics import StatisticsMenu
from spider_device.ui.screens.test_card import TestCard
from spider_device.ui.views import MenuView


class MainMenu(Menu):
    title_key = "menu.title"

    def items(self) -> list[Item]:
        session, game, pad = self.session, self.session.game, self.session.pad
        playing = not game.won
        warning = opens(Message, title_key="storage.title", body_key=session.warning)
        leave = "menu.switch_off" if session.device.switches_off else "menu.quit"
        can_finish = session.findings.can_finish(game.table)
        hint = session.findings.plan.get(game.table)
        offered: list[tuple[object, str, str, Action]] = [
            (game.can_redo, "redo", "menu.redo", partial(at_table, "redo")),
            (can_finish, "finish", "menu.finish", partial(finish, session)),
            (playing, "continue", "menu.continue", to_table),
            (session.warning, "warning", "storage.warning", warning),
            (hint and len(hint.plan) > 1, "plan", "menu.plan", opens(WatchPlan)),
            (playing and "hint" not in pad, "hint", "menu.hint", partial(at_table, "hint")),
            (
                "deal" not in pad and game.table.stock,
                "deal",
                "menu.deal",
                partial(at_table, "deal"),
            ),
            (playing, "solver", "coach.title", opens(SolverMenu)),
            (playing, "view", "menu.view", partial(at_table, "view")),
            (True, "new", "menu.new", opens(NewGameMenu)),
            (game.started, "restart", "menu.restart", partial(ask_to_restart, session)),
            (session.player.aside, "aside", "menu.aside", opens(AsideMenu)),
            (True, "statistics", "stats.title", opens(StatisticsMenu)),
            (True, "learn", "learn.title", opens(LearnMenu)),
            (True, "options", "menu.options", opens(OptionsMenu)),
            (True, "test", "menu.test", opens(TestCard)),
            (True, "off", leave, lambda: [SwitchOff()]),
        ]
        return [self.item(key, label, action) for applies, key, label, action in offered if applies]

    def view(self) -> MenuView:
        return super().view()._replace(note=describe(self.session, self.session.player.current))


class AsideMenu(Menu):
    name = "aside"
    title_key = "menu.aside"

    def items(self) -> list[Item]:
        return self._rows

    @cached_property
    def _rows(self) -> list[Item]:
        return list(map(self._row, self.session.player.aside))

    def _row(self, game: SetAside) -> Item:
        text = self.session.text
        return Item(
            f"game_{game.place}_{game.fingerprint:08x}",
            text("game.suits", n=game.suits),
            lambda: [TakeUp(game)],
            value=text("game.moves", n=game.moves),
            note=describe(self.session, game),
        )
