"""The games that have been counted, under a chart of how the player is getting on."""

from collections.abc import Sequence
from functools import partial
from statistics import mean

from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.dealing import Deal
from spider_device.player.history import Outcome, PastGame
from spider_device.text import Text, clock
from spider_device.ui.describing import day_name
from spider_device.ui.events import Effects
from spider_device.ui.screens.coach.review import review_ended
from spider_device.ui.screens.give_up import ask_to_deal
from spider_device.ui.screens.menu import Item, Menu, opens
from spider_device.ui.session import Session
from spider_device.ui.views import Graph, MenuView

# The chart's curve is the share won of so many games.
_WINDOW = 10


class HistoryMenu(Menu):
    """A row for each game of one suit count or of all, the latest first."""

    name = "history"
    title_key = "history.title"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._suits: int | None = None

    def items(self) -> list[Item]:
        text = self.session.text
        shown = text("game.suits", n=self._suits) if self._suits else text("history.all")
        items = [Item("suits", text("history.show"), value=shown, change=self._change_suits)]
        for number, game in enumerate(self._games, 1):
            has_a_menu = game.number or self.session.player.moves_of(game)
            choose = opens(PastGameMenu, game=game) if has_a_menu else None
            items.append(Item(f"game_{number}", _when(game, text), choose, _how(game, text)))
        return items

    def view(self) -> MenuView:
        view, games = super().view(), self._games
        chart = chart_of(games[::-1])._replace(legend=self.session.text("history.legend"))
        if not view.selected:
            return view._replace(graph=chart, note=self.session.text("history.count", n=len(games)))
        chart = chart._replace(cursor=len(games) - view.selected)
        return view._replace(graph=chart, note=_what(games[view.selected - 1], self.session.text))

    @property
    def _games(self) -> list[PastGame]:
        """The games of the chosen suit count, the latest first."""
        return [game for game in self.session.player.history if self._suits in (None, game.suits)]

    def _change_suits(self, direction: int) -> Effects:
        choices = (None, *SUIT_COUNTS)
        self._suits = choices[(choices.index(self._suits) + direction) % len(choices)]
        return []


class PastGameMenu(Menu):
    """What can be done with a game that is over. Only the recent ones can be reviewed."""

    name = "recent"
    title_key = "history.game"

    def __init__(self, session: Session, game: PastGame) -> None:
        super().__init__(session)
        self._game = game

    def items(self) -> list[Item]:
        session, game = self.session, self._game
        items = []
        if moves := session.player.moves_of(game):
            items.append(self.item("review", "menu.review", partial(review_ended, moves)))
        if game.number:
            rules = session.forced.get("rules", game.rules)
            deal = Deal(game.suits, game.number, game.winnable and rules == game.rules, rules=rules)
            items.append(self.item("again", "stats.again", partial(ask_to_deal, session, deal)))
        return items

    def view(self) -> MenuView:
        text, game = self.session.text, self._game
        body = f"{_when(game, text)}: {_how(game, text)}\n{_what(game, text)}"
        note = text("stats.deal", number=game.number) if game.number else ""
        return super().view()._replace(body=body, note=note)


def chart_of(games: Sequence[PastGame]) -> Graph:
    """Return the chart of these games, which are in the order in which they were played."""
    wins = [game.result is not Outcome.LOST for game in games]
    shares = tuple(mean(wins[max(0, end - _WINDOW) : end]) for end in range(1, len(wins) + 1))
    dots = tuple(
        (at, game.accuracy / 100) for at, game in enumerate(games) if game.accuracy is not None
    )
    return Graph(len(games) - 1, shares, deals=(), markers=(), winnable=None, dots=dots)


def _when(game: PastGame, text: Text) -> str:
    """Return the day on which a game ended, in words."""
    return day_name(text, game.day) if game.day else text("history.no_date")


def _how(game: PastGame, text: Text) -> str:
    """Say how a game ended, as in "won 7:42". An older save has no time."""
    is_unaided = game.result is Outcome.WON and game.hinted == 0
    result = text("history.without_hints" if is_unaided else f"history.{game.result}")
    return result if game.seconds is None else f"{result} {clock(game.seconds)}"


def _what(game: PastGame, text: Text) -> str:
    """Give a game's figures, as in "2 suits, 132 moves, accuracy 83%"."""
    parts = [text("game.suits", n=game.suits)]
    if game.moves is not None:
        parts.append(text("game.moves", n=game.moves))
    if game.hinted is not None:
        parts.append(text("history.hinted" if game.hinted else "history.no_hints", n=game.hinted))
    if game.accuracy is not None:
        parts.append(text("history.accuracy", n=game.accuracy))
    return ", ".join(parts)
