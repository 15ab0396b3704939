"""The searches that the game can ask for. Each is plain data, so that a worker can be sent it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from spider_device.coach.sight import Sight
from spider_device.engine import Table, deal

if TYPE_CHECKING:
    from spider_device.coach.hints import Hint
    from spider_device.coach.solver import Solution

# The searches are imported where they run: the game itself never needs them.
_MOST_DEAD_POSITIONS = 20_000


class Advise(NamedTuple):
    sight: Sight

    def run(self, _seconds: float) -> tuple[list["Hint"], bool]:
        """The hints, and whether it is certain that no move leads anywhere."""
        from spider_device.coach.hints import hints
        from spider_device.coach.walk import leads_nowhere

        found = hints(self.sight)
        return found, not found and leads_nowhere(self.sight, _MOST_DEAD_POSITIONS)


class Solve(NamedTuple):
    table: Table

    def run(self, seconds: float) -> "Solution":
        from spider_device.coach.solver import solve

        return solve(self.table, seconds)


class Rewind(NamedTuple):
    """`tables` are the game's positions, from its start to now."""

    tables: Sequence[Table]

    def run(self, seconds: float) -> tuple[int, "Solution | None"]:
        """The latest position that can be proven, with its win. All before it are winnable."""
        from spider_device.coach.solver import solve

        each = seconds / (len(self.tables).bit_length() + 1)
        found: tuple[int, Solution | None] = (0, None)
        low, high = 0, len(self.tables) - 1
        probe = high
        while low <= high:
            solution = solve(self.tables[probe], each)
            if solution.result == "won":
                found, low = (probe, solution), probe + 1
            else:
                high = probe - 1
            probe = (low + high + 1) // 2
        return found


class Prove(NamedTuple):
    suits: int
    number: int

    def run(self, seconds: float) -> bool:
        return Solve(deal(self.suits, self.number)).run(seconds).result == "won"


Job = Advise | Solve | Rewind | Prove
