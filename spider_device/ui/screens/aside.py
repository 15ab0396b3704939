"""The games set aside."""

from functools import cached_property, partial

from spider_device.player.played import PlayedGame, SetAside
from spider_device.ui.events import Effects, NewTable, Open
from spider_device.ui.screens.menu import Item, Menu, describe
from spider_device.ui.session import Session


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
            partial(take_up, self.session, game),
            value=text("game.moves", n=game.moves),
            note=describe(self.session, game),
        )


def take_up(session: Session, game: SetAside) -> Effects:
    def switch(played: PlayedGame) -> Effects:
        session.player.switch_to(played, was=game)
        return [NewTable()]

    return [Open(game, switch)]
