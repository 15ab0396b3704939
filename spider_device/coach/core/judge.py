"""How good a position looks from its face-up cards, by a small network trained in self-play."""

from spider_device.coach.core import sizes
from spider_device.coach.core.parts import Sums
from spider_device.coach.core.piles import Pile

_EMPTY, _TURNING, _COVER, _MIX = sizes.EMPTY, sizes.TURNING, sizes.COVER, sizes.MIX
_HEAD, _TAIL, _SPAN, _NO_SUIT = sizes.HEAD, sizes.TAIL, sizes.SPAN, sizes.NO_SUIT
_ON_TABLE, _ON_FACE_DOWN = sizes.ON_TABLE, sizes.ON_FACE_DOWN
_ON_OTHER_SUIT, _ON_WRONG_RANK = sizes.ON_OTHER_SUIT, sizes.ON_WRONG_RANK


def features(pile: Pile) -> list[int]:
    """A column in the terms that the network weighs: each as 8 times its number, plus its suit."""
    if not pile.run:
        return [8 * (_TURNING + min(pile.down, 4) if pile.height else _EMPTY) + _NO_SUIT]
    found, down = [], pile.down
    breaks = changes = 0
    ends_sequence = True
    while pile.run:
        suit, tail, head = pile.card >> 4, pile.rank - 1, pile.rank + pile.run - 2
        for _ in range(pile.run):
            pile = pile.below
        if not pile.run:
            base = _ON_FACE_DOWN if down else _ON_TABLE
        else:
            base = _ON_OTHER_SUIT if pile.rank == head + 2 else _ON_WRONG_RANK
        # How hard the run is to get at.
        depth = min(breaks + 1, 3) if breaks else min(changes, 1)
        found.append(8 * (_HEAD + (depth * 4 + base) * 13 + head) + suit)
        found.append(8 * (_TAIL + (depth * 2 + ends_sequence) * 13 + tail) + suit)
        found.append(8 * (_SPAN + head * 13 + tail) + suit)
        ends_sequence = base == _ON_WRONG_RANK
        breaks += ends_sequence
        changes += base == _ON_OTHER_SUIT
    breaks = min(breaks, 4)
    found.append(8 * (_COVER + min(down, 5) * 5 + breaks) + _NO_SUIT)
    found.append(8 * (_MIX + ((down > 0) * 5 + breaks) * 6 + min(changes, 5)) + _NO_SUIT)
    return found


def rows_feature(rows: int) -> int:
    return 8 * min(rows, 5) + _NO_SUIT


class Judge:
    """For one search, on one set of piles."""

    def __init__(self, sums: Sums, rows: int) -> None:
        sums.forget()
        nothing = sums.keep([])
        sums.swap(nothing, sums.keep([rows_feature(rows)]))
        # The columns that are in the total. The next position mostly has the same ones.
        self._sums, self._counted = sums, [_blank(nothing)] * 10

    def worth(self, columns: list[Pile]) -> int:
        """About 1024 times the log-odds of a win."""
        turning = False
        for place in range(10):
            pile, counted = columns[place], self._counted[place]
            if not pile.slot:
                pile.slot = self._sums.keep(features(pile)) + 1
            turning = turning or (pile.height > 0 and not pile.run)
            if pile is not counted:
                self._sums.swap(counted.slot - 1, pile.slot - 1)
                self._counted[place] = pile
        return self._sums.worth(turning)


def _blank(slot: int) -> Pile:
    pile = Pile.__new__(Pile)
    pile.slot = slot + 1
    return pile
