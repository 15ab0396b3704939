"""Every position that might be won, the most promising first. It finds a win, or proves a loss.

It tries every legal move, and leaves out only the positions that the loose game proves lost.
"""

from array import array
from collections.abc import Callable

from spider_device.coach.core import sizes
from spider_device.coach.core.loose import LooseGame
from spider_device.coach.core.parts import Heap, Seen
from spider_device.coach.core.piles import Pile, Piles

_MASK = sizes.KEY_MASK
# Added to a key for each row that has been dealt.
_ROW_KEY = 0x2545F4914F6CDD1
# What a position costs more, each time that the number reached of its family doubles.
_CROWDING = 1000
# The largest mark that a `Seen` holds.
_LARGEST_FAMILY = 65_535
# The loose game's effort on the first position, which may settle all, and on each of the others.
_FIRST_EFFORT, _EFFORT = 50_000, 4
# Turns between two checks. A turn takes one position for each number of rows dealt.
_CHECK_EVERY = 128


class Hunt:
    """A best-first walk.

    Positions are of one family if they differ only in the cards that lie in order at the columns'
    ends. Moves that can be taken back make millions of them, all with much the same cost. So each
    costs more than the last, and the hunt turns to other families. That changes only the order.
    """

    def __init__(self, piles: Piles, stock: bytes, loose: LooseGame, classic: bool) -> None:
        self._piles, self._stock, self._loose, self._classic = piles, stock, loose, classic
        self._last_row = len(stock) // 10
        self._seen, self._family_sizes = Seen(), Seen()
        # A deal adds to the cost, so the positions wait in a queue for each number of rows dealt.
        # Each waits as one number. From its top bit down that has its cost (24 bits), its parent's
        # number (28), and the move's source, target and count (4 each). A count of 0 is a deal.
        self._queues = [Heap() for _ in range(self._last_row + 1)]
        # For each position that has been expanded: its ten piles, and the number that it waited as.
        self._columns: list[Pile] = []
        self._entries = array("Q")
        self.reached = self.expanded = self.families = 0
        # The moves of the win, once it is found.
        self.way: list[tuple[int, int, int]] | None = None

    def search(self, start: list[Pile], most: int, check: Callable[[], None]) -> bool:
        """Return whether it is settled within `most` positions. If so, no `way` means lost."""
        self._seen.add(self._key(start, 0))
        self._visit(start, 0, 0, _FIRST_EFFORT)
        turns, any_waited = 0, True
        while any_waited and self.way is None:
            if self.reached >= most:
                return False
            if turns % _CHECK_EVERY == 0:
                check()
            turns, any_waited = turns + 1, False
            for rows in range(self._last_row + 1):
                queue = self._queues[rows]
                if queue.size:
                    any_waited, entry = True, queue.pop()
                    self._visit(self._columns_of(entry, rows), rows, entry, _EFFORT)
        return True

    def _columns_of(self, entry: int, rows: int) -> list[Pile]:
        """The position that waited as `entry`, with this many rows dealt."""
        parent, count = (entry >> 12) & 0xFFFFFFF, entry & 15
        before = self._columns[10 * parent : 10 * parent + 10]
        if count:
            return self._piles.after(before, (entry >> 8) & 15, (entry >> 4) & 15, count)
        return self._piles.dealt(before, self._stock[10 * rows - 10 : 10 * rows])

    def _visit(self, columns: list[Pile], rows: int, entry: int, effort: int) -> None:
        """Expand a position, unless it is won or proved lost."""
        if rows == self._last_row:
            if columns.count(self._piles.empty) == 10:
                self._trace(entry)
                return
            if self._loose.is_lost(columns, effort):
                return
        self._queue_moves(columns, rows)
        if rows < self._last_row and not (self._classic and self._piles.gap_to_fill(columns) >= 0):
            covered = self._piles.dealt(columns, self._stock[10 * rows : 10 * rows + 10])
            if self._seen.add(self._key(covered, rows + 1)):
                self._queue(rows + 1, _cost(covered), _family(covered, rows + 1), 0)
        self._columns.extend(columns)
        self._entries.append(entry)
        self.expanded += 1

    def _queue_moves(self, columns: list[Pile], rows: int) -> None:
        """Queue each new position that is one move of cards on."""
        piles, found, can_deal = self._piles, self._piles.found, rows < self._last_row
        before, cost, family = self._key(columns, rows), _cost(columns), _family(columns, rows)
        for at in range(0, piles.find_moves(columns, True), 3):
            source, target, count = found[at], found[at + 1], found[at + 2]
            # The move makes `pile` into `rest`, and `onto` into `more`.
            pile, onto = columns[source], columns[target]
            rest, more = piles.take(pile, count), piles.put(onto, pile.card, count)
            # What `_key` would give, from the two columns that change.
            here = source if can_deal else 0
            there = target if can_deal else 0
            key = before + rest.key_at(here) - pile.key_at(here)
            key = (key + more.key_at(there) - onto.key_at(there)) & _MASK
            if self._seen.add(key):
                its_cost = cost + rest.cost - pile.cost + more.cost - onto.cost
                its_family = family + _base(rest) - _base(pile) + _base(more) - _base(onto)
                self._queue(rows, its_cost, its_family & _MASK, source << 8 | target << 4 | count)

    def _queue(self, rows: int, cost: int, family: int, move: int) -> None:
        """Queue a new position, which this move leads to from the one being expanded."""
        size = min(self._family_sizes.mark(family) + 1, _LARGEST_FAMILY)
        self._family_sizes.put(family, size)
        if size == 1:
            self.families += 1
        while size > 1:
            cost, size = cost + _CROWDING, size >> 1
        entry, queue = max(cost, 0), self._queues[rows]
        entry = (entry << 28) | self.expanded
        queue.push((entry << 12) | move)
        self.reached += 1

    def _key(self, columns: list[Pile], rows: int) -> int:
        """A position's key. Once the stock is dealt, the order of the columns is no part of it."""
        key = rows * _ROW_KEY
        for column in range(10):
            pile = columns[column]
            key += pile.key_at(column if rows < self._last_row else 0)
        return key & _MASK

    def _trace(self, entry: int) -> None:
        """Set `way` to the moves that lead to the position that waited as `entry`."""
        way, number = [], self.expanded
        while number:
            way.append(((entry >> 8) & 15, (entry >> 4) & 15, entry & 15))
            number = (entry >> 12) & 0xFFFFFFF
            entry = self._entries[number]
        self.way = way[::-1]


def _cost(columns: list[Pile]) -> int:
    cost = 0
    for pile in columns:
        cost += pile.cost
    return cost


def _family(columns: list[Pile], rows: int) -> int:
    """The key of a position's family."""
    key = rows * _ROW_KEY
    for pile in columns:
        key += _base(pile)
    return key & _MASK


def _base(pile: Pile) -> int:
    """The key of what lies under the cards that end a pile in order, of whatever suits."""
    if not pile.height:
        return 0
    while pile.below.rank == pile.rank + 1:
        pile = pile.below
    return pile.below.key
