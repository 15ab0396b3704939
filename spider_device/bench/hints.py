"""Games won by following hints, with no undo."""

import time
from collections.abc import Sequence
from statistics import median

from spider_device.bench.report import Plan, Report, milliseconds, percentile, progress
from spider_device.coach.hints import follow
from spider_device.engine import Game

_HEAD = ("Suits", "Won", "A fresh hint, median", "p99")


def measure(plan: Plan) -> Report:
    rows = [_suits_row(suits, plan.deals, plan.rules) for suits in plan.suits]
    return Report(f"Following hints on deals {plan.deals[0]} to {plan.deals[-1]}", _HEAD, rows)


def _suits_row(suits: int, deals: Sequence[int], rules: str) -> list[str]:
    times: list[float] = []
    won = 0
    for number in progress(f"hints, {suits}", deals):
        game = Game.numbered(suits, number, rules)
        times += _time_each_hint(game)
        if game.won:
            won += 1
    return [
        str(suits),
        f"{won} ({won / len(deals):.1%})",
        milliseconds(median(times)),
        milliseconds(percentile(times, 0.99)),
    ]


def _time_each_hint(game: Game) -> list[float]:
    """Follow the hints to the game's end. Returns the seconds of CPU that each took."""
    times = []
    start = time.process_time()
    for _ in follow(game):
        times.append(time.process_time() - start)
        start = time.process_time()
    return times
