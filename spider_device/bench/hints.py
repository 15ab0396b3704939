"""Games won by following hints, with no undo."""

import time
from statistics import median

from spider_device.bench.report import Plan, Report, percentile, progress
from spider_device.coach.hints import follow
from spider_device.engine import Game

_TARGETS = {1: "99%", 2: "85%", 4: "40%"}


def measure(plan: Plan) -> Report:
    rows = []
    for suits in plan.suits:
        times, won = [], 0
        for number in progress(f"hints, {suits}", plan.deals):
            game, start = Game.numbered(suits, number), time.process_time()
            for _ in follow(game):
                times.append(1000 * (time.process_time() - start))
                start = time.process_time()
            won += game.won
        speed = (f"{median(times):.0f} ms", f"{percentile(times, 0.99):.0f} ms")
        rows.append([str(suits), f"{won} ({won / len(plan.deals):.1%})", _TARGETS[suits], *speed])
    title = f"Following hints on deals {plan.deals[0]} to {plan.deals[-1]}"
    return Report(title, ("Suits", "Won", "Target", "A fresh hint, median", "p99"), rows)
