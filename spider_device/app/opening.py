"""Which game is on the table at start."""

from typing import NamedTuple

from spider_device.engine import Game
from spider_device.player.dealing import Deals, Kind
from spider_device.player.played import PlayedGame
from spider_device.player.player import Player


class Wish(NamedTuple):
    """What the command line asked for."""

    game: Game | None = None
    suits: int | None = None
    number: int | None = None
    language: str | None = None

    @property
    def names_a_game(self) -> bool:
        return bool(self.game or self.suits or self.number)


def open_player(saved: Player | None, wish: Wish) -> Player:
    if saved and not wish.names_a_game:
        return saved
    suits = wish.suits or (saved.current.game.suits if saved else 1)
    named = wish.game or (Game.numbered(suits, wish.number) if wish.number else None)
    if saved is None:
        deals = Deals()
        return Player(PlayedGame(named) if named else deals.deal(Kind(suits)), deals=deals)
    saved.switch_to(PlayedGame(named) if named else saved.next_deal(suits, saved.options.level))
    return saved
