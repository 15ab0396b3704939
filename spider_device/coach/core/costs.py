"""What each search makes of a column. The numbers were found by self-play.

A pile's cost is that of the pile below, plus what its last card adds. The first face-up card has no
such pile to go by, and pays for all that lies under it.
"""

from spider_device.coach.core.piles import Costs, Pile


class Disorder(Costs):
    """How untidy a column is. It is quick and rough, and only orders the search for hints."""

    def of(self, pile: Pile) -> int:
        below, card = pile.below, 10
        king = 29 if pile.buried_king and not below.buried_king else 0
        if not below.run:
            nothing_to_turn = 0 if pile.down else 33
            return card * pile.height + nothing_to_turn + king
        if pile.run > 1:
            # The longer a run is, the more a further card on it is worth.
            return below.cost + card - (2 * below.run - 1)
        other_suit, wrong_rank = 48, 35
        tangle = other_suit if pile.changes > below.changes else wrong_rank
        return below.cost + card + king + tangle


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
        in_the_way = 400 if is_the_column and pile.run == 1 else 0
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
