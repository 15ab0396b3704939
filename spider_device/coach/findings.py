"""What the searches have found so far. It holds for a table in any game, so it is never stale."""

from collections.abc import Sequence

from spider_device.coach.plans import Hint
from spider_device.engine import Table
from spider_device.engine.table import Play


def all_in_sight(table: Table) -> bool:
    return not (table.stock or any(table.face_down) or table.won)


class Findings:
    def __init__(self) -> None:
        # The next move from each table of the latest proven win.
        self.line: dict[Table, Play] = {}
        # The latest table whose moves are proven to lead nowhere.
        self.dead_end: Table | None = None
        # What is left of the latest hint's plan, at each table along it, in order.
        self.plan: dict[Table, Hint] = {}
        # The deals of the day that the solver has tried, by suits and number: True if it won.
        self.daily: dict[tuple[int, int], bool] = {}

    def remember_plan(self, table: Table, hint: Hint) -> None:
        if self.plan.get(table) != hint:
            self.plan = {}
            for made, move in enumerate(hint.plan):
                self.plan[table] = hint._replace(plan=hint.plan[made:])
                table = table.play(move)

    def is_along_plan(self, table: Table) -> bool:
        """Whether the player has taken the plan up."""
        return table in list(self.plan)[1:]

    def remember_win(self, table: Table, moves: Sequence[Play]) -> None:
        self.line = {}
        for move in moves:
            self.line[table] = move
            table = table.play(move)

    def can_finish(self, table: Table) -> bool:
        return all_in_sight(table) and table in self.line

    def way_to_win(self, table: Table) -> list[Play]:
        moves = []
        while not table.won:
            moves.append(self.line[table])
            table = table.play(moves[-1])
        return moves
