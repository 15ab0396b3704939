"""How hard a deal is, by how much thought the hints need to win it."""

from collections.abc import Callable

from spider_device.coach import hints
from spider_device.engine import Game
from spider_device.engine.table import HOUSE

# The quickest hints, by suit count: they see little more than a casual player does.
_QUICKEST = {1: 60, 2: 170, 4: 700}
# Most deals that they lose are won with this much more, which is far quicker than the whole budget.
_STEADIER = 20


def by_hints(
    suits: int,
    number: int,
    stop: Callable[[], bool],
    rules: str = HOUSE,
    *,
    only_easy: bool = False,
) -> str:
    """Return a deal's level, "easy", "normal" or "hard", by the budget that the hints need.

    Only the solver can say that a hard one is winnable. With `only_easy`, the longer tries are left
    out, and every deal that is not easy is called hard.
    """
    quickest, game = _QUICKEST[suits], Game.numbered(suits, number, rules)
    if _hints_win(game, quickest, stop):
        return "easy"
    if only_easy:
        return "hard"
    for budget in (_STEADIER * quickest, hints.BUDGET[suits]):
        if _hints_win(game, budget, stop):
            return "normal"
    return "hard"


def _hints_win(game: Game, budget: int, stop: Callable[[], bool]) -> bool:
    """Play the game from its start by the hints, and return whether they win it."""
    game.restart()
    for _ in hints.follow(game, budget):
        if stop():
            break
    return game.won
