"""The screens that stop play: a win, no moves left, an error, and off."""

from functools import partial

from spider_device.buttons import Press
from spider_device.player.changes import Begin, Fate
from spider_device.player.dealing import Kind
from spider_device.text import clock
from spider_device.ui.describing import describe, describe_streak
from spider_device.ui.events import Effects, Push, ToTable, at_table
from spider_device.ui.screens.aside import AsideMenu
from spider_device.ui.screens.coach.review import ReviewScreen
from spider_device.ui.screens.coach.solver import ask_to_rewind
from spider_device.ui.screens.main_menu import MainMenu
from spider_device.ui.screens.menu import Item, Menu, opens, to_table
from spider_device.ui.screens.new_game import NewGameMenu, ask_to_deal, ask_to_restart
from spider_device.ui.screens.statistics import TallyPage
from spider_device.ui.screens.timeline import Timeline, back_before_the_deal, turns_since_the_deal
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import Footer, MenuView


class _Ending(Menu):
    """Stands in for the table, so back still undoes and the menu still opens."""

    back_key = "undo"

    def press(self, press: Press) -> Effects:
        return self.back() if press.button == "undo" else super().press(press)

    def back(self) -> Effects:
        return at_table("undo") if self.session.game.can_undo else self.session.controls.undo()

    def leave(self) -> Effects:
        return [Push(MainMenu)]


class WinScreen(_Ending):
    name = "win"
    title_key = "win.title"

    def items(self) -> list[Item]:
        session, player, suits = self.session, self.session.player, self.session.game.suits
        return self.offered(
            (
                True,
                "next",
                "win.next",
                partial(ask_to_deal, session, Kind(suits, player.current.level)),
            ),
            (session.game.can_undo, "review", "menu.review", opens(ReviewScreen)),
            (player.aside, "aside", "menu.aside", opens(AsideMenu)),
            (True, "new", "win.other", opens(NewGameMenu)),
            (True, "statistics", "stats.title", opens(TallyPage, suits=suits)),
            (True, "menu", "key.menu", self.leave),
        )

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
        news = self._news()
        # The smallest screens have no room for both.
        note = "" if news else describe(session, session.player.current)
        body = "\n".join([body, *news])
        return super().view()._replace(body=body, cards=kings, note=note)

    def _news(self) -> list[str]:
        session, text, played = self.session, self.session.text, self.session.player.current
        news, wins = [], session.player.tallies[played.game.suits].streak
        # Both scores are one word to a player, who sees only one of them.
        bests = dict.fromkeys(text(f"win.{name}") for name in played.bests if name != "best_streak")
        if bests:
            news.append(text("win.bests", n=len(bests), bests=", ".join(bests)))
        if played.daily and (today := session.today):
            news.append(describe_streak(session, today))
        elif wins > 1 and session.player.has_just_won:
            news.append(
                text("win.longest" if "best_streak" in played.bests else "win.streak", n=wins)
            )
        return [" ".join(news)] if news else []


class StuckScreen(_Ending):
    name = "stuck"

    def __init__(self, session: Session, *, can_move: bool) -> None:
        super().__init__(session)
        topic = "nowhere" if can_move else "stuck"
        self.title_key, self.body_key = f"{topic}.title", f"{topic}.body"

    def items(self) -> list[Item]:
        session, moved = self.session, self.session.game.can_undo
        dealt = turns_since_the_deal(session.game)
        return self.offered(
            (True, "undo", "stuck.undo", self.back),
            (moved, "review", "menu.review", opens(ReviewScreen)),
            (dealt, "before_deal", "menu.before_deal", partial(back_before_the_deal, session)),
            (True, "new", "menu.new", opens(NewGameMenu)),
            (moved, "timeline", "menu.timeline", opens(Timeline)),
            (True, "rewind", "coach.rewind", partial(ask_to_rewind, session)),
            (True, "restart", "menu.restart", partial(ask_to_restart, session)),
            (True, "look", "stuck.look", to_table),
        )


class ErrorScreen(Menu):
    name = "error"
    title_key = "error.title"
    body_key = "error.body"

    def items(self) -> list[Item]:
        return [
            self.item("continue", "error.continue", self.back),
            self.item("new", "error.new", self._deal),
        ]

    def _deal(self) -> Effects:
        """The way out when the game itself is what fails."""
        return [Begin(Kind(self.session.game.suits), Fate.SET_ASIDE)]


class OffScreen(Screen):
    """The picture that e-ink keeps when the power is gone."""

    name = "off"

    def __init__(self, session: Session, title_key: str = "off.title") -> None:
        super().__init__(session)
        self.title_key = title_key

    def press(self, press: Press) -> Effects:
        return [ToTable()]

    def view(self) -> MenuView:
        text = self.session.text
        body = text("off.body_unsaved" if self.session.warning else "off.body")
        return MenuView(text(self.title_key), Footer(), body=body, cards=("AS", "AH", "AC", "AD"))
