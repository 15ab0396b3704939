"""Which game is on the table at start."""

import random
from typing import NamedTuple

from spider_device.engine import Game
from spider_device.player.dealing import next_deal
from spider_device.player.played import PlayedGame
from spider_device.player.player import Player

# Short enough to read out to a friend, and to enter with four buttons.
_LAST_RANDOM_NUMBER = 999_999


class Wish(NamedTuple):
    """What the command line asked for."""

    game: Game | None = None
    suits: int | None = None
    number: int | None = None
    language: str | None = None

    @property
    def names_a_game(self) -> bool:
        return bool(self.game or self.suits or self.number)


def random_number() -> int:
    return random.randint(1, _LAST_RANDOM_NUMBER)


def open_player(saved: Player | None, wish: Wish) -> Player:
    if saved and not wish.names_a_game:
        return saved
    suits = wish.suits or (saved.current.game.suits if saved else 1)
    game = (
        PlayedGame(wish.game)
        if wish.game
        else next_deal(saved, suits, wish.number, random_number())
    )
    if saved is None:
        return Player(game)
    saved.switch_to(game)
    return saved
