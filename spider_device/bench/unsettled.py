"""How often the solver must say "don't know", on positions from games that hints lost."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count

from spider_device.bench.report import Plan, Report, progress
from spider_device.bench.solver import peak_memory
from spider_device.coach.hints import follow
from spider_device.coach.solver import solve
from spider_device.engine import Game, Table

_HEAD = ("Suits", "Won", "Lost", "Don't know", "Peak memory")

_SECONDS, _QUICK_SECONDS = 5, 1


def measure(plan: Plan) -> Report:
    """It takes as many lost games as the plan has deals, with the most suits that it names."""
    suits, first, games = max(plan.suits), plan.deals[0], len(plan.deals)
    seconds = _QUICK_SECONDS if plan.quick else _SECONDS
    tables = _positions(suits, first, plan.rules)
    results = Counter(solve(next(tables), seconds).result for _ in progress("lost", plan.deals))
    unknown = f"{results['unknown']} ({results['unknown'] / games:.1%})"
    row = [str(suits), str(results["won"]), str(results["lost"]), unknown, peak_memory()]
    title = f"The solver in the first {games} games that hints lose from deal {first} on"
    return Report(f"{title}, {seconds} s for one position of each", _HEAD, [row])


def _positions(suits: int, first: int, rules: str) -> Iterator[Table]:
    """One position from the last three quarters of each game that following the hints loses."""
    for number in count(first):
        game = Game.numbered(suits, number, rules)
        for _ in follow(game):
            pass
        if not game.won:
            yield random.Random(number).choice(game.tables[len(game.tables) // 4 :])
