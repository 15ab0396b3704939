"""How good a position looks to a player, by a small network trained in self-play."""

from spider_device.coach.core import sizes
from spider_device.coach.core.parts import Sums
from spider_device.coach.core.piles import Pile

_ROWS, _EMPTY, _TURNING, _COVER = sizes.ROWS, sizes.EMPTY, sizes.TURNING, sizes.COVER
_MIX, _UNSEEN, _MISSING, _HEAD = sizes.MIX, sizes.UNSEEN, sizes.MISSING, sizes.HEAD
_TAIL, _SPAN, _OVER, _BLOCK = sizes.TAIL, sizes.SPAN, sizes.OVER, sizes.BLOCK
_SPANS, _CODE_STEP, _NO_SUIT = sizes.SPANS, sizes.CODE_STEP, sizes.NO_SUIT
_SUIT_STEP = sizes.SUIT_STEP
_ON_TABLE, _ON_FACE_DOWN = sizes.ON_TABLE, sizes.ON_FACE_DOWN
_ON_OTHER_SUIT, _ON_WRONG_RANK = sizes.ON_OTHER_SUIT, sizes.ON_WRONG_RANK


def features(pile: Pile) -> list[int]:
    """A column in the terms that the network weighs, as codes. `sizes` says how they are numbered.

    It has three to five features for each face-up run, and two for the column as a whole.
    """
    if not pile.height:
        return [_code(_EMPTY, _NO_SUIT)]
    if not pile.run:
        return [_code(_TURNING + min(pile.down, 4), _NO_SUIT)]
    found, down = [], pile.down
    # None, one, two or three, and more.
    hidden = min(down // 2 + 1, 3) if down else 0
    # The runs are taken from the free end. These tell of the cards that lie on the present one.
    breaks = changes = 0
    ends_sequence = 1
    while pile.run:
        # The run's lowest and highest ranks, from 0 for an ace.
        suit, tail, head = pile.card >> 4, pile.rank - 1, pile.rank + pile.run - 2
        for _ in range(pile.run):
            pile = pile.below
        if not pile.run:
            base = _ON_FACE_DOWN if down else _ON_TABLE
        else:
            base = _ON_OTHER_SUIT if pile.rank == head + 2 else _ON_WRONG_RANK
        # How hard the run is to get at: 0 if it is free, 1 and 2 under changes of suit alone, and 3
        # to 5 under breaks in rank.
        depth = min(breaks + 2, 5) if breaks else min(changes, 2)
        reach = 2 if breaks else min(changes, 1)
        found.append(_code(_HEAD + (depth * 4 + base) * 13 + head, suit))
        found.append(_code(_TAIL + (depth * 2 + ends_sequence) * 13 + tail, suit))
        found.append(_code(_SPAN + reach * _SPANS + head * (head + 1) // 2 + tail, suit))
        if base == _ON_OTHER_SUIT:
            changes += 1
            ends_sequence = 0
            continue
        under = min(pile.breaks + 1, 2) if pile.run else 0
        found.append(_code(_OVER + ((min(breaks, 2) * 3 + under) * 4 + hidden) * 13 + head, suit))
        if base == _ON_WRONG_RANK:
            found.append(_code(_BLOCK + (min(breaks, 1) * 13 + head) * 13 + pile.rank - 1, suit))
            breaks += 1
            ends_sequence = 1
    found.append(_code(_COVER + min(down, 5) * 6 + min(breaks, 5), _NO_SUIT))
    found.append(_code(_MIX + (min(down, 2) * 5 + min(breaks, 4)) * 6 + min(changes, 5), _NO_SUIT))
    return found


def unseen_features(rows: int, unseen: bytes, suits: int) -> list[int]:
    """The codes of what no move changes: the rows left to deal, and which cards are unseen."""
    found = [_code(_ROWS + min(rows, 5), _NO_SUIT)]
    copies = bytearray(4 * _SUIT_STEP)
    for card in unseen:
        copies[card] += 1
    for suit in range(suits):
        ace = suit * _SUIT_STEP + 1
        for rank in range(13):
            count = copies[ace + rank]
            if count:
                found.append(_code(_UNSEEN + (min(count, 8) - 1) * 13 + rank, suit))
        for more_than in range(min(8 // suits, 4)):
            ranks = 0
            for rank in range(13):
                ranks += copies[ace + rank] > more_than
            found.append(_code(_MISSING + more_than * 8 + min(ranks, 7), suit))
    return found


def _code(feature: int, suit: int) -> int:
    return _CODE_STEP * feature + suit


class Judge:
    """Rates positions on one set of piles.

    The network's sums for a pile are worked out once, and kept in a slot. Their total is kept from
    one position to the next, which mostly has the same columns, and only the others are swapped.
    """

    def __init__(self, sums: Sums, rows: int, unseen: bytes) -> None:
        sums.forget()
        self._sums = sums
        # The slot of the unseen cards that is in the total, and the columns that are.
        self._unseen = sums.keep([])
        self._counted = [_blank(self._unseen)] * 10
        self.expect(rows, unseen)

    def expect(self, rows: int, unseen: bytes) -> None:
        """Rate from now on with so many rows left to deal, and these cards unseen, in any order."""
        slot = self._sums.keep(unseen_features(rows, unseen, self._sums.suits))
        self._sums.swap(self._unseen, slot)
        self._unseen, self._rows = slot, min(rows, 5)

    def worth(self, columns: list[Pile]) -> int:
        """About `sizes.SCALE` times the log-odds of a win."""
        turning = 0
        for column in range(10):
            pile, counted = columns[column], self._counted[column]
            if not pile.slot:
                pile.slot = self._sums.keep(features(pile)) + 1
            if not pile.run and pile.height:
                turning = 1
            if pile is not counted:
                self._sums.swap(counted.slot - 1, pile.slot - 1)
                self._counted[column] = pile
        return self._sums.worth(2 * self._rows + turning)


def _blank(slot: int) -> Pile:
    """A stand-in for a column that is not yet counted. It has this slot, and nothing else."""
    pile = Pile.__new__(Pile)
    pile.slot = slot + 1
    return pile
