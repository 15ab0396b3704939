"""Every position that legal moves can reach. Only this can prove that there is no way on."""

from array import array
from collections.abc import Callable

from spider_device.coach.core import sizes
from spider_device.coach.core.parts import Seen
from spider_device.coach.core.piles import Pile, Piles

_MASK = sizes.KEY_MASK
# Added to a position's key for each row that has been dealt.
_ROW_KEY = 0x2545F4914F6CDD1
# Positions that are expanded between two checks.
_CHECK_EVERY = 1024
# Expanded positions are dropped from the queue together, once there are more than this.
_LEAST_TO_DROP = 1024


class Walk:
    """A breadth-first walk. It can stop, and go on later from where it was.

    Positions are numbered as they are reached, and expanded in that order. There may be millions,
    so what is known of them is kept in flat arrays, and not in an object each.
    """

    def __init__(
        self,
        piles: Piles,
        start: list[Pile],
        stock: bytes,
        *,
        any_gain: bool,
        classic: bool = False,
    ) -> None:
        """The goal is a win, or with `any_gain`, a card turned or a run finished."""
        self._piles, self._stock, self._any_gain = piles, stock, any_gain
        self._classic = classic
        self._seen = Seen()
        # For each position: the number of the one before it, and the rows dealt on the way to it.
        self._parents, self._rows = array("I"), bytearray()
        # And the move that led to it, in two bytes: 16 times the source plus the target, and the
        # count, which is 0 for a deal.
        self._moves = bytearray()
        # The queue: ten piles for each position, but for the first `_dropped`.
        self._waiting: list[Pile] = []
        self._expanded = self._dropped = self.positions = 0
        # The moves to the goal, once it is reached.
        self.way: list[tuple[int, int, int]] | None = None
        self._seen.add(self._key(start, 0))
        self._reach(start, 0, 0, 0, 0)

    def is_over(self) -> bool:
        """Whether it has reached the goal, or else every position. Only then is `way` final."""
        return self.way is not None or self._expanded == self.positions

    def waiting(self) -> int:
        """How many positions the queue holds."""
        return len(self._waiting) // 10

    def go_on(self, most: int, check: Callable[[], None]) -> None:
        """Walk until it is over, or has reached `most` positions in all. `check` may raise."""
        while not self.is_over() and self.positions < most:
            if self._expanded % _CHECK_EVERY == 0:
                check()
            at = self._expanded - self._dropped
            if at > _LEAST_TO_DROP and at > self.waiting() // 4:
                del self._waiting[: 10 * at]
                self._dropped, at = self._expanded, 0
            self._expand(self._waiting[10 * at : 10 * at + 10], self._rows[self._expanded])
            self._expanded += 1

    def _expand(self, columns: list[Pile], rows: int) -> None:
        """Reach each new position that is one move on, and stop at the goal."""
        piles, found, before = self._piles, self._piles.found, self._key(columns, rows)
        can_deal = 10 * rows < len(self._stock)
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
                moved = piles.after(columns, source, target, count)
                self._reach(moved, rows, source, target, count)
                gains = rest.down < pile.down or more.height < onto.height
                if gains and (self._any_gain or self._is_won()):
                    self._trace()
                    return
        if can_deal and not (self._classic and piles.gap_to_fill(columns) >= 0):
            self._deal(columns, rows)

    def _deal(self, columns: list[Pile], rows: int) -> None:
        """Reach the position after the next row, if it is new."""
        covered = self._piles.dealt(columns, self._stock[10 * rows : 10 * rows + 10])
        if self._seen.add(self._key(covered, rows + 1)):
            self._reach(covered, rows + 1, 0, 0, 0)
            if self._is_won():
                self._trace()

    def _key(self, columns: list[Pile], rows: int) -> int:
        """A position's key. Once the stock is dealt, the order of the columns is no part of it."""
        can_deal, key = 10 * rows < len(self._stock), rows * _ROW_KEY
        for column in range(10):
            pile = columns[column]
            key += pile.key_at(column if can_deal else 0)
        return key & _MASK

    def _reach(self, columns: list[Pile], rows: int, source: int, target: int, count: int) -> None:
        """Queue a new position, which this move leads to from the one being expanded."""
        self._waiting.extend(columns)
        self._rows.append(rows)
        self._parents.append(self._expanded)
        self._moves.append(16 * source + target)
        self._moves.append(count)
        self.positions += 1

    def _is_won(self) -> bool:
        """Whether the position reached last has no card left, on the table or in the stock."""
        empty = self._waiting[len(self._waiting) - 10 :].count(self._piles.empty)
        return empty == 10 and 10 * self._rows[self.positions - 1] == len(self._stock)

    def _trace(self) -> None:
        """Set `way` to the moves that lead to the position reached last."""
        way, number = [], self.positions - 1
        while number:
            source, target = divmod(self._moves[2 * number], 16)
            way.append((source, target, self._moves[2 * number + 1]))
            number = self._parents[number]
        self.way = way[::-1]
