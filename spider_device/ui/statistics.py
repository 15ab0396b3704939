"""Statistics, and the recent games."""

from functools import partial

from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.statistics import Tally
from spider_device.text import Text, clock
from spider_device.ui.menu import Confirm, Item, Menu
from spider_device.ui.new_game import ask_to_deal
from spider_device.ui.session import Session
from spider_device.ui.views import MenuView


def figures(tally: Tally, text: Text) -> list[tuple[str, str]]:
    def shown(name: str, value: int | None) -> str:
        if value is None:
            return "-"
        if name == "won" and tally.played:
            return f"{value} ({text('options.percent', n=round(100 * value / tally.played))})"
        return clock(value) if name == "best_time" else str(value)

    return [(text(f"stats.{name}"), shown(name, value)) for name, value in tally._asdict().items()]


class StatisticsMenu(Menu):
    name = "statistics"
    title_key = "stats.title"

    def items(self) -> list[Item]:
        session, text = self.session, self.session.text
        items = [
            Item(
                text("game.suits", n=suits),
                self.opens(partial(TallyPage, suits=suits)),
                value=text("stats.of", won=tally.won, played=tally.played),
            )
            for suits, tally in zip(SUIT_COUNTS, session.player.tallies.values(), strict=True)
        ]
        if session.player.recent:
            items.append(Item(text("stats.recent"), self.opens(RecentMenu)))
        confirm = partial(Confirm, topic="reset", action=self._reset)
        return [*items, Item(text("stats.reset"), self.opens(confirm))]

    def _reset(self) -> None:
        self.session.player.reset_statistics()
        self.session.close()
        self.selected = 0


class TallyPage(Menu):
    name = "statistics"
    title_key = "stats.title"

    def __init__(self, session: Session, suits: int) -> None:
        super().__init__(session)
        self.suits = suits

    def items(self) -> list[Item]:
        rows = figures(self.session.player.tallies[self.suits], self.session.text)
        return [Item(label, value=value) for label, value in rows]

    def view(self) -> MenuView:
        return super().view()._replace(title=self.session.text("game.suits", n=self.suits))


class RecentMenu(Menu):
    name = "recent"
    title_key = "stats.recent"

    def items(self) -> list[Item]:
        session, text = self.session, self.session.text
        return [
            Item(
                text("game.suits", n=game.suits),
                partial(ask_to_deal, session, game.suits, game.number, proven=game.winnable),
                value=text(f"stats.result_{game.result}"),
                note=text("stats.again", number=game.number),
            )
            for game in session.player.recent
        ]
