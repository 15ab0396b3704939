"""Which deal comes next."""

from spider_device.engine import Game
from spider_device.player.played import PlayedGame
from spider_device.player.player import Player

# Proven already, for when none has been proven on this device yet. They are the benchmark's deals,
# so `spider-device bench solver` proves them again, but for four-suit 1131, which needs longer.
STARTERS = range(1001, 1201)


def next_deal(player: Player | None, suits: int, number: int | None, chance: int) -> PlayedGame:
    """Never waits: a deal that was proven ahead, or failing that, one proven before release."""
    if number or (player and not player.options.winnable):
        return PlayedGame(Game.numbered(suits, number or chance))
    ready = player.proven[suits] if player else []
    number = ready.pop(0) if ready else starter(chance)
    return PlayedGame(Game.numbered(suits, number), proven=True)


def starter(chance: int) -> int:
    return STARTERS[chance % len(STARTERS)]
