"""The searches that the game can ask for, and their answers. All are plain data, for the worker."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from spider_device.coach.hints import Hint, hints
from spider_device.coach.sight import Sight
from spider_device.coach.solver import Solution, solve
from spider_device.coach.walk import leads_nowhere
from spider_device.engine import Table, deal

_MOST_DEAD_POSITIONS = 20_000


class Advice(NamedTuple):
    hints: list[Hint]
    # It is certain that no move leads anywhere.
    dead_end: bool


class Winnable(NamedTuple):
    """The latest position that is proven, by the turns that lead to it, and a win from there."""

    turns: int
    solution: Solution | None


Answer = Advice | Solution | Winnable
_Result = TypeVar("_Result", covariant=True)


class Reported(NamedTuple):
    """The best so far, from a search that goes on."""

    answer: Answer


class Answered(NamedTuple):
    answer: Answer


class BrokeOff:
    """The worker died, or ran out of memory."""


Reply = Reported | Answered | BrokeOff


class Budget(NamedTuple):
    seconds: float
    # Asked many times a second. After a yes, nobody reads the answer.
    stop: Callable[[], bool]
    report: Callable[[Answer], None]


class Job(Protocol[_Result]):
    def run(self, budget: Budget) -> _Result: ...


class Advise(NamedTuple):
    sight: Sight

    def run(self, budget: Budget) -> Advice:
        found = hints(self.sight)
        return Advice(found, not found and leads_nowhere(self.sight, _MOST_DEAD_POSITIONS))


class Solve(NamedTuple):
    table: Table

    def run(self, budget: Budget) -> Solution:
        return solve(self.table, budget.seconds, stop=budget.stop)


class Prove(NamedTuple):
    suits: int
    number: int

    def run(self, budget: Budget) -> Solution:
        return Solve(deal(self.suits, self.number)).run(budget)


class Rewind(NamedTuple):
    """`tables` are the game's positions, from its start to now."""

    tables: Sequence[Table]

    def run(self, budget: Budget) -> Winnable:
        """All positions before a winnable one are winnable, so it searches by halves."""
        each = budget._replace(seconds=budget.seconds / (len(self.tables).bit_length() + 1))
        found, low, high = Winnable(0, None), 0, len(self.tables) - 1
        probe = high
        while low <= high:
            solution = Solve(self.tables[probe]).run(each)
            if solution.result == "won":
                found, low = Winnable(probe, solution), probe + 1
                budget.report(found)
            else:
                high = probe - 1
            probe = (low + high + 1) // 2
        return found
