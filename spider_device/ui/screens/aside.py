"""The games set aside."""

from functools import cached_property

from spider_device.player.changes import TakeUp
from spider_device.ui.describing import describe_stored
from spider_device.ui.screens.menu import Item, Menu, does


class AsideMenu(Menu):
    """A row for each game that is set aside. Choosing one takes it up."""

    name = "aside"
    title_key = "menu.aside"

    def items(self) -> list[Item]:
        return self._rows

    @cached_property
    def _rows(self) -> list[Item]:
        """The rows, which are made only once, since there may be a thousand."""
        text = self.session.text
        return [
            Item(
                f"game_{game.serial}_{game.fingerprint:08x}",
                text("game.suits", n=game.suits),
                does(TakeUp(game)),
                value=text("game.moves", n=game.moves),
                note=describe_stored(self.session, game),
            )
            for game in self.session.player.aside
        ]
