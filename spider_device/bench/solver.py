"""The solver, on numbered deals that it was not tuned on."""

import resource
import time
from statistics import median

from spider_device.bench.report import Plan, Report, progress
from spider_device.coach.solver import solve
from spider_device.engine import deal

_TARGETS = {1: "100%", 2: "100%", 4: "99.8%"}


def measure(plan: Plan) -> Report:
    rows = []
    for suits in plan.suits:
        times, unsolved = [], []
        for number in progress(f"solver, {suits}", plan.deals):
            start = time.process_time()
            if solve(deal(suits, number), seconds=10).result != "won":
                unsolved.append(number)
            times.append(time.process_time() - start)
        won = len(times) - len(unsolved)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        figures = [
            f"{won} ({won / len(times):.1%})",
            f"{1000 * median(times):.0f} ms",
            f"{sum(times):.1f} s",
            f"{peak / 1e6:.0f} MB",
        ]
        rows.append([str(suits), *figures, _TARGETS[suits], " ".join(map(str, unsolved))])
    title = f"The solver on deals {plan.deals[0]} to {plan.deals[-1]}, 10 s each, in 150 MB or less"
    return Report(
        title, ("Suits", "Won", "Median", "Total", "Peak memory", "Target", "Not won"), rows
    )
