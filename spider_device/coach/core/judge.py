"""How good a position looks from its face-up cards, by a small network trained in self-play."""

from spider_device.coach.core import sizes
from spider_device.coach.core.parts import Sums
from spider_device.coach.core.piles import Pile

_EMPTY, _TURNING, _COVER, _MIX = sizes.EMPTY, sizes.TURNING, sizes.COVER, sizes.MIX
_HEAD, _TAIL, _SPAN, _NO_SUIT = sizes.HEAD, sizes.TAIL, sizes.SPAN, sizes.NO_SUIT
_CODE_STEP = sizes.CODE_STEP
_ON_TABLE, _ON_FACE_DOWN = sizes.ON_TABLE, sizes.ON_FACE_DOWN
_ON_OTHER_SUIT, _ON_WRONG_RANK = sizes.ON_OTHER_SUIT, sizes.ON_WRONG_RANK


def features(pile: Pile) -> list[int]:
    """A column in the terms that the network weighs, as codes. `sizes` says how they are numbered.

    It has three features for each face-up run, and two for the column as a whole.
    """
    if not pile.height:
        return [_CODE_STEP * _EMPTY + _NO_SUIT]
    if not pile.run:
        return [_CODE_STEP * (_TURNING + min(pile.down, 4)) + _NO_SUIT]
    found, down = [], pile.down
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
        # How hard the run is to get at: 0 if it is free, 1 under changes of suit alone, 2 under one
        # break in rank, and 3 under more.
        depth = min(breaks + 1, 3) if breaks else min(changes, 1)
        found.append(_CODE_STEP * (_HEAD + (depth * 4 + base) * 13 + head) + suit)
        found.append(_CODE_STEP * (_TAIL + (depth * 2 + ends_sequence) * 13 + tail) + suit)
        found.append(_CODE_STEP * (_SPAN + head * 13 + tail) + suit)
        ends_sequence = 0
        if base == _ON_WRONG_RANK:
            ends_sequence = 1
            breaks += 1
        elif base == _ON_OTHER_SUIT:
            changes += 1
    breaks = min(breaks, 4)
    found.append(_CODE_STEP * (_COVER + min(down, 5) * 5 + breaks) + _NO_SUIT)
    found.append(_CODE_STEP * (_MIX + (min(down, 1) * 5 + breaks) * 6 + min(changes, 5)) + _NO_SUIT)
    return found


def rows_feature(rows: int) -> int:
    """The code of the one feature that is no column's: how many rows are left to deal."""
    return _CODE_STEP * (sizes.ROWS + min(rows, 5)) + _NO_SUIT


class Judge:
    """Rates the positions of one search, on one set of piles.

    The network's sums for a pile are worked out once, and kept in a slot. Their total is kept from
    one position to the next, which mostly has the same columns, and only the others are swapped.
    """

    def __init__(self, sums: Sums, rows: int) -> None:
        sums.forget()
        nothing = sums.keep([])
        sums.swap(nothing, sums.keep([rows_feature(rows)]))
        self._sums = sums
        # The columns that are in the total.
        self._counted = [_blank(nothing)] * 10

    def worth(self, columns: list[Pile]) -> int:
        """About `sizes.SCALE` times the log-odds of a win."""
        turning = False
        for column in range(10):
            pile, counted = columns[column], self._counted[column]
            if not pile.slot:
                pile.slot = self._sums.keep(features(pile)) + 1
            if not pile.run and pile.height:
                turning = True
            if pile is not counted:
                self._sums.swap(counted.slot - 1, pile.slot - 1)
                self._counted[column] = pile
        return self._sums.worth(turning)


def _blank(slot: int) -> Pile:
    """A stand-in for a column that is not yet counted. It has this slot, and nothing else."""
    pile = Pile.__new__(Pile)
    pile.slot = slot + 1
    return pile
