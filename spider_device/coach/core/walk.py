"""Every position that legal moves can reach. Only this can prove that there is no way on."""

from array import array
from collections.abc import Callable

from spider_device.coach.core import sizes
from spider_device.coach.core.parts import Seen
from spider_device.coach.core.piles import Pile, Piles

_MASK, _ROW_KEY = sizes.KEY_MASK, 0x2545F4914F6CDD1


class Walk:
    """Breadth first. It can stop, and go on later from where it was."""

    def __init__(self, piles: Piles, start: list[Pile], stock: bytes, *, any_gain: bool) -> None:
        """The goal is a win, or with `any_gain`, a card turned or a run finished."""
        self._piles, self._stock, self._any_gain = piles, stock, any_gain
        self._seen = Seen()
        # For each position: the number of the one before it, and the move from there.
        self._parents, self._moves = array("I"), bytearray()
        # Those that wait to be expanded, as ten piles each, and the rows that each has been dealt.
        self._waiting: list[Pile] = []
        self._rows = bytearray()
        self._expanded = self._dropped = self.positions = 0
        self.way: list[tuple[int, int, int]] | None = None
        self._seen.add(self._key(start, 0))
        self._reach(start, 0, 0, 0, 0)

    def is_over(self) -> bool:
        """If so and there is no `way`, there is none."""
        return self.way is not None or self._expanded == self.positions

    def waiting(self) -> int:
        return len(self._waiting) // 10

    def go_on(self, most: int, check: Callable[[], None]) -> None:
        """Until it is over, or has reached `most` positions in all."""
        while not self.is_over() and self.positions < most:
            if not self._expanded & 1023:
                check()
            at = self._expanded - self._dropped
            if at > 1024 and at > self.waiting() // 4:
                del self._waiting[: 10 * at]
                self._dropped, at = self._expanded, 0
            self._expand(self._waiting[10 * at : 10 * at + 10], self._rows[self._expanded])
            self._expanded += 1

    def _expand(self, columns: list[Pile], rows: int) -> None:
        piles, found, before = self._piles, self._piles.found, self._key(columns, rows)
        placed = 10 * rows < len(self._stock)
        for at in range(0, piles.find_moves(columns, True), 3):
            source, target, count = found[at], found[at + 1], found[at + 2]
            pile, onto = columns[source], columns[target]
            rest, more = piles.take(pile, count), piles.put(onto, pile.card, count)
            here, there = source * placed, target * placed
            key = before + rest.key_at(here) - pile.key_at(here)
            key = (key + more.key_at(there) - onto.key_at(there)) & _MASK
            if self._seen.add(key):
                self._reach(
                    piles.after(columns, source, target, count), rows, source, target, count
                )
                gains = rest.down < pile.down or more.height < onto.height
                if gains and (self._any_gain or self._is_won()):
                    self._trace()
                    return
        if placed:
            covered = piles.dealt(columns, self._stock[10 * rows : 10 * rows + 10])
            if self._seen.add(self._key(covered, rows + 1)):
                self._reach(covered, rows + 1, 0, 0, 0)
                if self._is_won():
                    self._trace()

    def _key(self, columns: list[Pile], rows: int) -> int:
        # Once the stock is dealt, the order of the columns makes no difference.
        placed, key = 10 * rows < len(self._stock), rows * _ROW_KEY
        for place in range(10):
            pile = columns[place]
            key += pile.key_at(place * placed)
        return key & _MASK

    def _reach(self, columns: list[Pile], rows: int, source: int, target: int, count: int) -> None:
        self._waiting.extend(columns)
        self._rows.append(rows)
        self._parents.append(self._expanded)
        self._moves.append(16 * source + target)
        self._moves.append(count)
        self.positions += 1

    def _is_won(self) -> bool:
        """Of the position reached last."""
        empty = self._waiting[len(self._waiting) - 10 :].count(self._piles.empty)
        return empty == 10 and 10 * self._rows[self.positions - 1] == len(self._stock)

    def _trace(self) -> None:
        way, number = [], self.positions - 1
        while number:
            columns, count = self._moves[2 * number], self._moves[2 * number + 1]
            way.append((columns >> 4, columns & 15, count))
            number = self._parents[number]
        self.way = way[::-1]
