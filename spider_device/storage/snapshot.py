"""A player's record at one moment, for the thread that writes it."""

from collections.abc import Mapping
from typing import NamedTuple

from spider_device.player.dealing import Deals
from spider_device.player.options import Options
from spider_device.player.packing import FrozenGame
from spider_device.player.player import Player
from spider_device.player.statistics import Tally
from spider_device.player.stored import StoredGame
from spider_device.storage.results import Results


class Snapshot(NamedTuple):
    """Unlike a `Player`, whose game goes on, it never changes."""

    game: FrozenGame
    seconds: float
    deals: Deals
    options: Options
    aside: tuple[StoredGame, ...]
    ended: tuple[StoredGame, ...]
    tallies: Mapping[int, Tally]
    results: Results
    clock_correction: int

    @classmethod
    def of(cls, player: Player) -> "Snapshot":
        return cls(
            FrozenGame.of(player.current),
            player.current.game.seconds,
            player.deals,
            player.options,
            player.aside,
            player.ended,
            player.tallies,
            Results.of(player),
            player.clock_correction,
        )

    def has_news(self, since: "Snapshot") -> bool:
        """Whether it is worth a write. The clock and the deals ahead are not, by themselves."""
        return self._replace(seconds=since.seconds, deals=since.deals) != since
