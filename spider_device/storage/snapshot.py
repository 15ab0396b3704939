"""A player's record at one moment, for the thread that writes it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from spider_device.player.packing import FrozenGame
from spider_device.player.player import Player
from spider_device.player.stored import StoredGame
from spider_device.storage.parts import DEALS, GAME, RESULTS, STORED


class Snapshot(NamedTuple):
    """A player's record at one moment. Unlike a `Player`, whose game goes on, it never changes."""

    # The value of each part, by its field.
    values: Mapping[str, Any]

    @classmethod
    def of(cls, player: Player) -> "Snapshot":
        game = FrozenGame.of(player.current), player.current.game.seconds
        return cls(
            player._asdict() | {GAME.field: game, STORED.field: (player.aside, player.ended)}
        )

    @property
    def stored(self) -> tuple[tuple[StoredGame, ...], tuple[StoredGame, ...]]:
        """The games set aside, and the ended ones."""
        aside, ended = self.values[STORED.field]
        return aside, ended

    @property
    def results(self) -> dict[str, Any]:
        """The values that the results' files keep."""
        return {part.field: self.values[part.field] for part in RESULTS}

    def has_news(self, since: "Snapshot") -> bool:
        """Return whether it differs from `since` in more than the clock and the deals ahead."""
        (game, _), (_, seconds) = self.values[GAME.field], since.values[GAME.field]
        ignored = {GAME.field: (game, seconds), DEALS.field: since.values[DEALS.field]}
        return {**self.values, **ignored} != since.values
