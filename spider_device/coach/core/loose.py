"""A looser game, for a table with no stock. What is lost even there is lost.

Most positions differ only in which five lies on which six. The loose game forgets that.

A card is *open* once the run that it lies in now has been the last of its column. A run's highest
card, its *head*, is *fixed* until it first leaves the card that it lies on now. The other open
cards are *loose*. With no deal to come, this holds in the real game just after a head's first move:

- Each loose card lies on an open card one rank higher, or at the bottom of a cleared column, or has
  left in a finished run. So each card that the next rank has no room for needs a cleared column.
- A finished run takes one card of each rank, so it makes room only for its king. It needs loose
  cards of one suit from ace to queen, and their king open.
- What moved with the head is a run of loose cards of its suit. Nothing lies on the last of them, so
  the room there is unused, unless it is an ace.

The loose game asks nothing else. Its only move is to free a head, and its position is just how far
each column has been dug. A real win frees every head in some order, and so is a loose win too.
"""

from array import array
from collections.abc import Callable

from spider_device.coach.core import sizes
from spider_device.coach.core.parts import Seen
from spider_device.coach.core.piles import Pile

_MASK = sizes.KEY_MASK
# Multiplying by this large odd number scatters the bits of a key.
_SCATTER = 0x9E3779B97F4A7C15
_SUIT_STEP = sizes.SUIT_STEP
# These leave a card's rank, and the card without its mark for lying face down.
_RANK_MASK, _CARD_MASK = sizes.SUIT_STEP - 1, 4 * sizes.SUIT_STEP - 1
# What a search finds. The first two are kept, as marks.
_LOST, _WON, _GAVE_UP = 1, 2, 3
# Effort that is not used is saved for later questions, up to this much.
_MOST_SAVED = 1000
# Positions that are searched between two checks.
_CHECK_EVERY = 256


class LooseGame:
    """Proves tables lost. It remembers what it has searched, whichever `Piles` made the columns."""

    def __init__(self, most_to_keep: int, check: Callable[[], None]) -> None:
        """It forgets all whenever it has kept `most_to_keep` positions. `check` may raise."""
        self._most_to_keep, self._check = most_to_keep, check
        self._marks = Seen()
        self._kept = self._searched = self._effort = 0
        # The position. For each column, the pile that ends in its fixed head, or the empty one.
        self._heads: list[Pile] = []
        self._cleared = self._key = 0
        # By card: how many are loose, or for a king, open.
        self._loose = array("i", [0]) * (4 * _SUIT_STEP)
        # By rank: the loose cards, less the open cards one rank higher.
        self._excess = array("i", [0]) * 14

    def is_lost(self, columns: list[Pile], effort: int) -> bool:
        """Whether these columns are proved lost. They have no unseen card, and no stock.

        It may search `effort` new positions, and what earlier questions have saved.
        """
        for card in range(4 * _SUIT_STEP):
            self._loose[card] = 0
        for rank in range(14):
            self._excess[rank] = 0
        self._cleared = self._key = 0
        self._effort = min(self._effort, _MOST_SAVED) + effort
        self._heads = columns.copy()
        for column in range(10):
            self._heads[column] = self._count_run(columns[column], 1)
        return self._search() == _LOST

    def _search(self) -> int:
        """Search on from the position, and leave it as it was."""
        if self._cleared == 10:
            return _WON
        kings = self._excess[13] - self._whole_suits()
        spare_columns = self._cleared - max(kings, 0)
        for rank in range(1, 13):
            spare_columns -= max(self._excess[rank], 0)
        # A bit for each column whose head can be freed.
        choices = 0
        for column in range(10):
            head = self._heads[column]
            if not head.height:
                continue
            rank = head.card & _RANK_MASK
            has_room = (kings if rank == 13 else self._excess[rank]) < 0
            left = spare_columns if has_room else spare_columns - 1
            if left > 0 or (left == 0 and self._can_end_its_run(head.card & _CARD_MASK)):
                # A head that lies in order gives back the room that it takes, so it can't do harm.
                if head.below.card & _RANK_MASK == rank + 1:
                    return self._search_after(column)
                choices |= 1 << column
        return self._search_each(choices) if choices else _LOST

    def _can_end_its_run(self, card: int) -> bool:
        """Whether a run of loose cards can go down from this one to an ace, or to room to spare."""
        card -= 1
        while card & _RANK_MASK and self._excess[card & _RANK_MASK] >= 0:
            if not self._loose[card]:
                return False
            card -= 1
        return True

    def _search_each(self, choices: int) -> int:
        """Try each of these columns, unless the position has been searched before."""
        found = self._marks.mark(self._key)
        if found:
            return found
        if not self._effort:
            return _GAVE_UP
        self._effort, self._searched = self._effort - 1, self._searched + 1
        if self._searched % _CHECK_EVERY == 0:
            self._check()
        found = _LOST
        for column in range(10):
            if found == _LOST and choices >> column & 1:
                found = self._search_after(column)
        if found != _GAVE_UP:
            if self._kept >= self._most_to_keep:
                self._marks, self._kept = Seen(), 0
            self._marks.put(self._key, found)
            self._kept += 1
        return found

    def _search_after(self, column: int) -> int:
        """Free this column's head, search on, and put it back."""
        head, key = self._heads[column], self._key
        self._count_freed(head, 1)
        self._key = (key - _head_key(head)) & _MASK
        self._heads[column] = self._count_run(head.below, 1)
        found = self._search()
        self._count_run(head.below, -1)
        self._count_freed(head, -1)
        self._heads[column], self._key = head, key
        return found

    def _count_run(self, pile: Pile, step: int) -> Pile:
        """Count a pile's last run as open, and return its head.

        A step of -1 takes that back, but for the key. A run at the bottom needs no freeing: it is
        the same as a cleared column with that run moved into it.
        """
        if not pile.height:
            self._cleared += step
            return pile
        # Each card of the run has the next on it, so only its last one has room.
        self._excess[(pile.card & _RANK_MASK) - 1] -= step
        while pile.run > 1:
            self._loose[pile.card] += step
            self._key = (self._key + _scattered(pile.card)) & _MASK
            pile = pile.below
        card = pile.card & _CARD_MASK
        self._key = (self._key + _scattered(card)) & _MASK
        if card & _RANK_MASK == 13:
            self._loose[card] += step
        if pile.height > 1:
            self._key = (self._key + _head_key(pile)) & _MASK
            return pile
        self._count_freed(pile, step)
        self._cleared += step
        return pile.below

    def _count_freed(self, head: Pile, step: int) -> None:
        """Count a head as loose. A step of -1 takes that back."""
        self._excess[head.card & _RANK_MASK] += step
        if head.card & _RANK_MASK != 13:
            self._loose[head.card & _CARD_MASK] += step

    def _whole_suits(self) -> int:
        """How many runs from king to ace could have been finished."""
        runs = 0
        for suit in range(4):
            least = self._loose[suit * _SUIT_STEP + 13]
            for rank in range(1, 13):
                if not least:
                    break
                least = min(least, self._loose[suit * _SUIT_STEP + rank])
            runs += least
        return runs


def _head_key(head: Pile) -> int:
    """A fixed head's part of a position's key. The open cards make up the rest."""
    return _scattered(head.below.key + (head.card & _CARD_MASK))


def _scattered(key: int) -> int:
    key = (key * _SCATTER) & _MASK
    key = ((key ^ (key >> 31)) * _SCATTER) & _MASK
    return key ^ (key >> 29)
