"""The solver, on numbered deals that it was not tuned on."""

import resource
import time
from collections.abc import Sequence
from statistics import median

from spider_device.bench.report import Plan, Report, milliseconds, progress
from spider_device.coach.solver import solve
from spider_device.engine import deal

_HEAD = ("Suits", "Won", "Median", "Total", "Peak memory", "Not won")

_SECONDS = 10


def measure(plan: Plan) -> Report:
    rows = [_suits_row(suits, plan.deals, plan.rules) for suits in plan.suits]
    first, last = plan.deals[0], plan.deals[-1]
    title = f"The solver on deals {first} to {last}, {_SECONDS} s each"
    return Report(title, _HEAD, rows)


def peak_memory() -> str:
    """The most that this process has held so far."""
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB"


def _suits_row(suits: int, deals: Sequence[int], rules: str) -> list[str]:
    times = []
    unsolved = []
    for number in progress(f"solver, {suits}", deals):
        start = time.process_time()
        if solve(deal(suits, number, rules), seconds=_SECONDS).result != "won":
            unsolved.append(number)
        times.append(time.process_time() - start)
    won = len(deals) - len(unsolved)
    return [
        str(suits),
        f"{won} ({won / len(deals):.1%})",
        milliseconds(median(times)),
        f"{sum(times):.1f} s",
        peak_memory(),
        " ".join(map(str, unsolved)),
    ]
