"""The menu. It has eight rows at most, Redo aside, and the rest are under More."""

from functools import partial

from spider_device.ui.describing import describe
from spider_device.ui.events import Effects, SwitchOff, WriteReport, at_table
from spider_device.ui.lessons.menus import LearnMenu
from spider_device.ui.screens.aside import AsideMenu
from spider_device.ui.screens.coach.hints import watch_the_hint
from spider_device.ui.screens.coach.review import ReviewScreen, review_ended
from spider_device.ui.screens.coach.solver import SolverMenu, finish
from spider_device.ui.screens.menu import Item, Menu, Message, opens, to_table
from spider_device.ui.screens.new_game import NewGameMenu
from spider_device.ui.screens.options import OptionsMenu
from spider_device.ui.screens.statistics import StatisticsMenu
from spider_device.ui.screens.test_pattern import TestPattern
from spider_device.ui.screens.timeline import (
    Timeline,
    back_before_the_deal,
    play_on,
    turns_since_the_deal,
)
from spider_device.ui.session import Session
from spider_device.ui.views import MenuView


class MainMenu(Menu):
    title_key = "menu.title"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # Redo coming and going then moves no other row. With no menu button it is needed first.
        if "menu" in session.pad and not session.findings.can_finish(session.game.table):
            self.selected = "continue"

    def items(self) -> list[Item]:
        session, game, player = self.session, self.session.game, self.session.player
        playing, can_finish = not game.won, session.findings.can_finish(game.table)
        dealt = turns_since_the_deal(game)
        last = (
            player.moves_of(player.recent[0]) if player.recent and not game.history.turns else None
        )
        leave = "menu.switch_off" if session.device.switches_off else "menu.quit"
        return self.offered(
            (game.can_redo, "redo", "menu.redo", partial(at_table, "redo")),
            (can_finish, "finish", "menu.finish", partial(finish, session)),
            (playing, "continue", "menu.continue", to_table),
            (dealt, "before_deal", "menu.before_deal", partial(back_before_the_deal, session)),
            (
                game.history.turns or player.current.other_line,
                "timeline",
                "menu.timeline",
                opens(Timeline),
            ),
            (True, "new", "menu.new", opens(NewGameMenu)),
            # With no room here, it is still under New game.
            (player.aside and not dealt, "aside", "menu.aside", opens(AsideMenu)),
            (game.history.turns, "review", "menu.review", opens(ReviewScreen)),
            (last, "review", "menu.review_last", lambda: review_ended(last) if last else []),
            (playing and not can_finish, "solver", "coach.title", opens(SolverMenu)),
            (True, "more", "menu.more", opens(MoreMenu)),
            (True, "off", leave, lambda: [SwitchOff()]),
        )

    def view(self) -> MenuView:
        return super().view()._replace(note=describe(self.session, self.session.player.current))


class MoreMenu(Menu):
    title_key = "menu.more"

    def items(self) -> list[Item]:
        session, game, pad = self.session, self.session.game, self.session.pad
        playing, hint = not game.won, session.findings.plan.get(game.table)
        warning = opens(Message, title_key="storage.title", body_key=session.warning)
        played = session.player.current
        other = played.other_line
        can_deal = "deal" not in pad and game.table.stock
        return self.offered(
            (session.warning, "warning", "storage.warning", warning),
            (hint and len(hint.plan) > 1, "plan", "menu.plan", partial(watch_the_hint, session)),
            (
                other,
                "other_line",
                "menu.other_line",
                partial(play_on, session, played, len(other), other),
            ),
            (playing and "hint" not in pad, "hint", "menu.hint", partial(at_table, "hint")),
            (can_deal, "deal", "menu.deal", partial(at_table, "deal")),
            (session.findings.can_finish(game.table), "solver", "coach.title", opens(SolverMenu)),
            (True, "options", "menu.options", opens(OptionsMenu)),
            (True, "statistics", "stats.title", opens(StatisticsMenu)),
            (True, "learn", "learn.title", opens(LearnMenu)),
            (playing, "view", "menu.view", partial(at_table, "view")),
            (True, "test", "menu.test", opens(TestPattern)),
            (session.device.reports, "report", "menu.report", self._report),
        )

    def _report(self) -> Effects:
        return [WriteReport(), *opens(Message, title_key="card.title", body_key="card.report")()]
