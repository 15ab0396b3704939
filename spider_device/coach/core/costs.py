"""What each search makes of a column. The numbers were found by self-play.

A pile's cost is that of the pile below, plus what its last card adds. The first face-up card has no
such pile to go by, and pays for all that lies under it.
"""

from spider_device.coach.core.piles import Costs, Pile


class Disorder(Costs):
    """How untidy a column is. It is quick and rough, and only orders the search for hints.

    A change of suit costs more than a break in rank. So a move that can't be taken back, and that
    doesn't build in suit, waits until the other ways have been tried.
    """

    def of(self, pile: Pile) -> int:
        below, card = pile.below, 50
        king = 230 if pile.rank == 13 else 0
        if not below.run:
            cost = card * pile.height - (0 if pile.rank else 176)
            if pile.down:
                return cost + 155 + 235 * pile.down + king
            # A king never leaves the column that it has filled.
            return cost + (462 if king else 268 + 19 * (13 - pile.rank) // 2)
        if pile.run > 1:
            # The longer a run is, the more a further card on it is worth.
            return below.cost + card - 15 * below.run
        # The card makes a tangle. Each further one in a column matters less than the one before.
        tangles = pile.changes + pile.breaks
        card += 1032 // ((tangles + 1) * (tangles + 2))
        other_suit, wrong_rank = 283 - 11 * (pile.rank - 7), 88 + king
        return below.cost + card + (other_suit if pile.changes > below.changes else wrong_rank)


class Burial(Costs):
    """Disorder, and a high cost for each run in one column, so that the search digs there."""

    def __init__(self, down: int, first: int) -> None:
        """The column is the one with `down` face-down cards, and the card `first` on them."""
        self._down, self._first, self._disorder = down, first, Disorder()

    def of(self, pile: Pile) -> int:
        first = pile
        while first.below.run:
            first = first.below
        is_the_column = pile.down == self._down and first.card == self._first
        in_the_way = 2400 if is_the_column and pile.run == 1 else 0
        return self._disorder.of(pile) + in_the_way


class Distance(Costs):
    """How far a column is from being played out, for the solver."""

    def __init__(self, attempt: int) -> None:
        """Each attempt has its own slight whims, so that it doesn't fail as the last one did."""
        # Which bits of a pile's key give its whim, and how much a whim can add or take.
        self._shift = attempt % 50
        self._whimsy = 300 if attempt else 0

    def of(self, pile: Pile) -> int:
        below, card = pile.below, 108
        if not below.run:
            in_use, face_down = 870, 750
            low_base = 150 + 20 * (13 - pile.rank) if pile.rank < 13 else 0
            return in_use + face_down * pile.down + card * pile.height + low_base
        if pile.run > 1:
            longer_run = 31 * below.run
            return below.cost + card - longer_run
        # The card makes a tangle: a change of suit, or a break in rank.
        whim = (pile.key >> self._shift) & 255
        card += (whim - 128) * self._whimsy // 128
        # Each further tangle in a column matters less than the one before.
        tangles = pile.changes + pile.breaks
        relief = 3000 // ((tangles + 2) * (tangles + 3))
        if pile.changes > below.changes:
            other_suit = 1310 - 32 * (pile.rank - 7)
            return below.cost + card - relief + other_suit
        wrong_rank = 820 if pile.rank >= below.rank else 1000
        king = 330 if pile.rank == 13 else 0
        return below.cost + card - relief + wrong_rank + king
