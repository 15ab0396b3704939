"""What the searches have found so far. It holds for a table in any game, so it is never stale."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spider_device.coach.dead_ends import DeadEnds
from spider_device.engine import Table
from spider_device.engine.table import Play, hides_cards

if TYPE_CHECKING:
    from spider_device.coach.plans import Hint


def all_in_sight(table: Table) -> bool:
    """Return whether a game that is not yet won has all cards face up, and none to deal."""
    return not (hides_cards(table) or table.won)


class Findings:
    """The searches' answers that the screens may want again."""

    def __init__(self) -> None:
        # The next move from each table of the latest proven win.
        self.line: dict[Table, Play] = {}
        # What is left of the latest hint's plan, at each table along it, in order.
        self.plan: dict[Table, Hint] = {}
        # The deals of the day that the solver has tried, by suits, number and rules, and if it won.
        self.daily: dict[tuple[int, int, str], bool] = {}
        self.dead_ends = DeadEnds()

    def remember_plan(self, table: Table, hint: "Hint") -> None:
        """Keep a hint for this table, in place of the last, unless it is the rest of that one."""
        if self.plan.get(table) == hint:
            return
        self.plan = {}
        for made, move in enumerate(hint.plan):
            self.plan[table] = hint._replace(plan=hint.plan[made:])
            table = table.play(move)

    def is_along_plan(self, table: Table) -> bool:
        """Return whether the table is on the hint's plan, past its start, and that is safe."""
        return table in list(self.plan)[1:] and self.dead_ends.allow(table, self.plan[table])

    def remember_win(self, table: Table, moves: Sequence[Play]) -> None:
        """Keep the moves that win from this table, in place of the last win."""
        self.line = {}
        for move in moves:
            self.line[table] = move
            table = table.play(move)

    def can_finish(self, table: Table) -> bool:
        """Return whether a win is known from this table, and showing it gives no card away."""
        return all_in_sight(table) and table in self.line

    def way_to_win(self, table: Table) -> list[Play]:
        """Return the moves of the known win from this table on. The table must lie along it."""
        moves = []
        while not table.won:
            moves.append(self.line[table])
            table = table.play(moves[-1])
        return moves
