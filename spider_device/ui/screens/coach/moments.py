"""The pages of the moments that a review names."""

from functools import partial

from spider_device.coach.review import Drop
from spider_device.engine import DEAL
from spider_device.player.played import PlayedGame
from spider_device.ui.events import Pop
from spider_device.ui.screens.coach.plan import WatchPlan
from spider_device.ui.screens.coach.summary import name_key, percent, winnable_label
from spider_device.ui.screens.menu import Item, Menu, opens
from spider_device.ui.screens.timeline import Timeline, play_on
from spider_device.ui.session import Session
from spider_device.ui.views import MenuView


class _Position(Menu):
    """One position of a reviewed game, to look at or to play on from."""

    name = "moment"

    def __init__(self, session: Session, played: PlayedGame, turns: int) -> None:
        super().__init__(session)
        self._played, self._turns = played, turns

    def items(self) -> list[Item]:
        played, turns = self._played, self._turns
        return [
            self.item("again", "review.again", partial(play_on, self.session, played, turns)),
            self.item("look", "stuck.look", opens(Timeline, played=played, turns=turns)),
        ]


class LastWinnable(_Position):
    """The last position that the solver could win. It is `sure` if all later ones are lost."""

    title_key = "review.winnable"

    def __init__(self, session: Session, played: PlayedGame, turns: int, sure: bool) -> None:
        super().__init__(session, played, turns)
        self.body_key = "review.winnable_body" if sure else "review.winnable_perhaps_body"

    def view(self) -> MenuView:
        return super().view()._replace(title=winnable_label(self._turns, self.session.text))


class DropPage(_Position):
    """The position before a mistake or a piece of bad luck."""

    def __init__(self, session: Session, played: PlayedGame, drop: Drop) -> None:
        super().__init__(session, played, drop.turn - 1)
        game = played.to_its_end()
        self._drop, self._table = drop, game.tables[self._turns]
        self.title_key = name_key(game, drop)

    def items(self) -> list[Item]:
        if not self._drop.better:
            return super().items()
        suits, better = self._played.game.suits, self._drop.better
        watch = opens(WatchPlan, table=self._table, suits=suits, hint=better, then=[Pop()])
        return [self.item("plan", "review.watch", watch), *super().items()]

    def view(self) -> MenuView:
        text, drop = self.session.text, self._drop
        # Each is rounded first, so that the figures shown add up.
        before = round(drop.left, 2) + round(drop.cost, 2)
        values = {"before": percent(before, text), "after": percent(drop.left, text)}
        if better := drop.better:
            reason = "review.deal" if better.move == DEAL else f"hint.{better.reason}"
            values["plan"] = text(reason, n=len(better.plan)).lower()
        title, body = text(self.title_key, n=drop.turn), text(f"{self.title_key}_body", **values)
        return super().view()._replace(title=title, body=body)
