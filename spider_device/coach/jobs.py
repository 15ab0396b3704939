"""The searches that the game can ask for, and their answers. All are plain data, for the worker."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from spider_device.coach import grades
from spider_device.coach.hints import DEAD_END_BUDGET, hints, leads_nowhere
from spider_device.coach.plans import Hint
from spider_device.coach.review import Review, review
from spider_device.coach.sight import Sight
from spider_device.coach.solver import Solution, solve
from spider_device.engine import Table, deal
from spider_device.engine.game import Turn

# Seconds between a review's reports.
_REPORT_EVERY = 0.2


class Advice(NamedTuple):
    hints: list[Hint]
    # It is certain that no move leads anywhere.
    dead_end: bool


class Winnable(NamedTuple):
    """The latest position that is proven, by the turns that lead to it, and a win from there."""

    turns: int
    solution: Solution | None
    # How many of the positions after it are not proven lost.
    in_doubt: int = 0


Answer = Advice | Solution | Winnable | Review
_Result = TypeVar("_Result", covariant=True)


class Reported(NamedTuple):
    """The best so far, from a search that goes on."""

    answer: Answer


class Answered(NamedTuple):
    answer: Answer


class BrokeOff:
    """The worker died, hung, or ran out of memory."""


Reply = Reported | Answered | BrokeOff


class Budget(NamedTuple):
    seconds: float
    # To be asked often: the worker takes it for a sign of life. After a yes, nobody reads the
    # answer.
    stop: Callable[[], bool]
    report: Callable[[Answer], None]


class Job(Protocol[_Result]):
    def run(self, budget: Budget) -> _Result: ...


class Advise(NamedTuple):
    sight: Sight

    def run(self, budget: Budget) -> Advice:
        found = hints(self.sight)
        return Advice(found, not found and leads_nowhere(self.sight, DEAD_END_BUDGET))


class Solve(NamedTuple):
    table: Table

    def run(self, budget: Budget) -> Solution:
        return solve(self.table, budget.seconds, stop=budget.stop)


class Prove(NamedTuple):
    """It answers "won" only for a deal that is winnable, and of this level."""

    suits: int
    number: int
    level: str = "any"

    def run(self, budget: Budget) -> Solution:
        suits, number, level = self
        if level != "any":
            if level != grades.by_hints(suits, number, budget.stop, only_easy=level == "easy"):
                return Solution("unknown")
            if level != "hard":
                return Solution("won")
        return Solve(deal(suits, number)).run(budget)


class ReviewGame(NamedTuple):
    start: Table
    turns: Sequence[Turn]

    def run(self, budget: Budget) -> Review:
        due = time.monotonic() + _REPORT_EVERY
        for found in review(self.start, self.turns):
            if budget.stop():
                break
            if time.monotonic() >= due:
                budget.report(found)
                due = time.monotonic() + _REPORT_EVERY
        return found


class Rewind(NamedTuple):
    """`tables` are the game's positions, from its start to now."""

    tables: Sequence[Table]
    # Of the budget.
    share: float = 1

    def run(self, budget: Budget) -> Winnable:
        """All positions before a winnable one are winnable, so it searches by halves.

        A search that times out proves nothing, so the next round tries again for longer.
        """
        budget = budget._replace(seconds=budget.seconds * self.share)
        give_up, lost_from = time.monotonic() + budget.seconds, len(self.tables)
        found = Winnable(-1, None)

        def wins(turns: int, seconds: float) -> bool:
            nonlocal found, lost_from
            seconds = min(seconds, give_up - time.monotonic())
            solution = Solve(self.tables[turns]).run(budget._replace(seconds=seconds))
            if solution.result == "won":
                found = Winnable(turns, solution)
                budget.report(found)
            elif solution.result == "lost":
                lost_from = turns
            return solution.result == "won"

        # The player would rather keep every move, so the present position has the most time.
        wins(lost_from - 1, budget.seconds / 2)
        for share in (1 / 200, 1 / 40, 1 / 8):
            high = min(lost_from, len(self.tables) - 1)
            while found.turns + 1 < high and time.monotonic() < give_up and not budget.stop():
                middle = (found.turns + 1 + high) // 2
                high = high if wins(middle, budget.seconds * share) else middle
        turns = max(found.turns, 0)
        return Winnable(turns, found.solution, max(lost_from - turns - 1, 0))
