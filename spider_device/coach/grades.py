"""How hard a deal is, by how much thought the hints need to win it."""

from collections.abc import Callable

from spider_device.coach import hints
from spider_device.engine import Game

# The quickest hints, by suit count: they see little more than a casual player does.
_QUICKEST = {1: 100, 2: 400, 4: 3000}
# Most deals that they lose are won with this much more, which is far quicker than the whole budget.
_STEADIER = 8


def by_hints(suits: int, number: int, stop: Callable[[], bool], *, only_easy: bool = False) -> str:
    """One of "easy", "normal" and "hard". Only the solver can say that a hard one is winnable."""
    quickest = _QUICKEST[suits]
    ladder = [("easy", quickest), ("normal", _STEADIER * quickest), ("normal", hints.BUDGET[suits])]
    for level, budget in ladder[: 1 if only_easy else None]:
        game = Game.numbered(suits, number)
        for _ in hints.follow(game, budget):
            if stop():
                break
        if game.won:
            return level
    return "hard"
