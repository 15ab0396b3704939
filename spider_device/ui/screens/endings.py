"""The screens that a game ends on: a win, and no moves left."""

from functools import partial

from spider_device.boards.desktop import OTHER_BACK_KEY
from spider_device.buttons import Press
from spider_device.text import clock
from spider_device.ui.describing import describe, describe_streak
from spider_device.ui.events import Effects, at_table, say
from spider_device.ui.screens.aside import AsideMenu
from spider_device.ui.screens.coach.review import ReviewScreen
from spider_device.ui.screens.coach.solver import ask_to_rewind
from spider_device.ui.screens.give_up import ask_to_deal, ask_to_restart
from spider_device.ui.screens.main_menu import MainMenu
from spider_device.ui.screens.menu import Item, Menu, opens, to_table
from spider_device.ui.screens.new_game import NewGameMenu
from spider_device.ui.screens.statistics import TallyPage
from spider_device.ui.screens.timeline import Timeline, back_before_the_deal, turns_since_the_deal
from spider_device.ui.session import Push, Session
from spider_device.ui.views import MenuView


class _Ending(Menu):
    """A menu that stands in for the table, so back still undoes and the menu still opens."""

    back_key = "undo"
    opens_by_itself = True
    escape_is_back = False

    def press(self, press: Press) -> Effects:
        if press.escape:
            return to_table() if self.can_close else []
        return self.back() if press.button == "undo" else super().press(press)

    def back(self) -> Effects:
        return at_table("undo") if self.session.game.can_undo else say("notice.no_undo")

    def leave(self) -> Effects:
        return [Push(MainMenu)]

    def view(self) -> MenuView:
        view = super().view()
        if not self.session.device.is_desktop:
            return view
        keys = [
            key._replace(label=OTHER_BACK_KEY) if key.button == "back" else key
            for key in view.footer.keys
        ]
        return view._replace(footer=view.footer._replace(keys=tuple(keys)))


class WinScreen(_Ending):
    """The figures of a win, any new bests, and the ways to the next game."""

    name = "win"
    title_key = "win.title"

    @property
    def can_close(self) -> bool:
        """False, since there is no table to go back to."""
        return False

    def items(self) -> list[Item]:
        session, player, suits = self.session, self.session.player, self.session.game.suits
        same_kind = partial(ask_to_deal, session, session.kind(suits, player.current.level))
        items = [self.item("next", "win.next", same_kind)]
        if session.game.can_undo:
            items.append(self.item("review", "menu.review", opens(ReviewScreen)))
        if player.aside:
            items.append(self.item("aside", "menu.aside", opens(AsideMenu)))
        return [
            *items,
            self.item("new", "win.other", opens(NewGameMenu)),
            self.item("statistics", "stats.title", opens(TallyPage, suits=suits)),
            self.item("menu", "key.menu", self.leave),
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
        view = super().view()._replace(body=body, cards=kings)
        news = " ".join(filter(None, (self._new_bests(), self._streak())))
        # The smallest screens have no room for both the news and the deal's description.
        if news:
            return view._replace(body=f"{body}\n{news}")
        return view._replace(note=describe(session, session.player.current))

    def _new_bests(self) -> str:
        """Name the bests that the win has set, or say that hints kept it from setting any."""
        text, played = self.session.text, self.session.player.current
        if (
            not (played.hinted.allows_a_best or played.assisted)
            and self.session.player.has_just_won
        ):
            return text("win.hinted", n=played.hinted.moves)
        bests = played.bests
        # All the scores are one word to a player, who sees only one of them.
        words = dict.fromkeys(text(f"win.{name}") for name in bests if name != "best_streak")
        return text("win.bests", n=len(words), bests=", ".join(words)) if words else ""

    def _streak(self) -> str:
        """Describe the streak of days after a deal of the day, and else any streak of wins."""
        session, player = self.session, self.session.player
        if player.current.daily and (today := session.today):
            return describe_streak(session, today)
        wins = player.tallies[session.game.suits].streak
        if wins < 2 or not player.has_just_won:
            return ""
        is_longest = "best_streak" in player.current.bests
        return session.text("win.longest" if is_longest else "win.streak", n=wins)


class StuckScreen(_Ending):
    """The ways out when no move is left, or when those that are left lead nowhere."""

    name = "stuck"

    def __init__(self, session: Session, *, topic: str) -> None:
        """`topic` is "stuck", "nowhere", or "ahead" when every hint leads back to a dead end."""
        super().__init__(session)
        # One step back has been tried by then, so the solver's way back is the one to offer.
        self.selected = "rewind" if topic == "ahead" else "undo"
        self.title_key, self.body_key = f"{topic}.title", f"{topic}.body"

    def items(self) -> list[Item]:
        session, has_moves = self.session, self.session.game.can_undo
        items = [self.item("undo", "stuck.undo", self.back)]
        if has_moves:
            items.append(self.item("review", "menu.review", opens(ReviewScreen)))
        if turns_since_the_deal(session.game):
            go_back = partial(back_before_the_deal, session)
            items.append(self.item("before_deal", "menu.before_deal", go_back))
        items.append(self.item("new", "menu.new", opens(NewGameMenu)))
        if has_moves:
            items.append(self.item("timeline", "menu.timeline", opens(Timeline)))
        return [
            *items,
            self.item("rewind", "coach.rewind", partial(ask_to_rewind, session)),
            self.item("restart", "menu.restart", partial(ask_to_restart, session)),
            self.item("look", "stuck.look", to_table),
        ]
