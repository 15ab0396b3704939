"""The dead ends that the player has met, which hints then keep away from.

Only tables that have been on the screen are kept, so this gives no hidden card away.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from spider_device.engine import DEAL, Table

if TYPE_CHECKING:
    from spider_device.coach.plans import Hint


class DeadEnds:
    """The tables that no hint may lead to."""

    def __init__(self) -> None:
        self._barred: set[Table] = set()
        # The tables from the start of a game to the latest dead end.
        self._way_in: Sequence[Table] = ()
        # The first table on that way where a hint was asked for again.
        self._came_back_to: Table | None = None

    def note(self, tables: Sequence[Table]) -> None:
        """Bar the dead end that a game's tables end in, and the last deal on the way there."""
        if tables == self._way_in:
            return
        after_the_deal = next(table for table in tables if not table.stock)
        self._barred.add(tables[-1])
        if after_the_deal is not tables[0]:
            self._barred.add(after_the_deal)
        self._way_in, self._came_back_to = tables, None

    def were_met_from(self, start: Table) -> bool:
        """Return whether the latest dead end was in a game that began with this table."""
        return start in self._way_in[:1]

    def allow(self, table: Table, hint: "Hint") -> bool:
        """Return whether a hint's plan keeps clear of them all."""
        _, *along = accumulate(hint.plan, Table.play, initial=table)
        return self._barred.isdisjoint(along)

    def ways_round(self, table: Table, hints: Sequence["Hint"]) -> list["Hint"]:
        """Return the hints that lead to no dead end, with a new way first if there is one."""
        safe = [hint for hint in hints if self.allow(table, hint)]
        if hints and hints[0] not in safe:
            # Otherwise the next hint might lead back here, and so round and round.
            self._barred.add(table)
        if self._came_back_to is None and table in self._way_in[:-1]:
            self._came_back_to = table
        elif self._came_back_to not in (None, table):
            self._way_in = self._way_in[:1]
        if table not in self._way_in[:-1]:
            return safe
        taken = self._way_in[self._way_in.index(table) + 1]
        # A deal stays the last choice.
        return sorted(safe, key=lambda hint: (hint.move == DEAL, table.play(hint.move) == taken))
