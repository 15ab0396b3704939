"""What each search makes of a column. The numbers were found by self-play."""

from spider_device.coach.core.piles import Costs, Pile


class Disorder(Costs):
    """Quick and rough: it only says which position a hint's search looks at next."""

    def of(self, pile: Pile) -> int:
        below = pile.below
        king = 29 * (pile.buried_king and not below.buried_king)
        if not below.run:
            last_card_seen = 0 if pile.down else 33
            return 10 * pile.height + last_card_seen + king
        if pile.run > 1:
            return below.cost + 10 - (2 * below.run - 1)
        other_suit, wrong_rank = 48, 35
        return below.cost + 10 + king + (other_suit if pile.changes > below.changes else wrong_rank)


class Burial(Costs):
    """For digging in one column: that with `down` face-down cards, and `first` on them."""

    def __init__(self, down: int, first: int) -> None:
        self._down, self._first, self._disorder = down, first, Disorder()

    def of(self, pile: Pile) -> int:
        first = pile
        while first.below.run:
            first = first.below
        in_the_way = pile.down == self._down and first.card == self._first and pile.run == 1
        return self._disorder.of(pile) + 400 * in_the_way


class Distance(Costs):
    """How far a column is from being played out, for the solver."""

    def __init__(self, attempt: int) -> None:
        """Each attempt has its own slight whims, so that it doesn't fail as the last one did."""
        self._shift, self._whimsy = attempt % 50, 300 if attempt else 0

    def of(self, pile: Pile) -> int:
        below, card = pile.below, 108
        if not below.run:
            in_use, face_down = 870, 750
            low_base = 150 + 20 * (13 - pile.rank) if pile.rank < 13 else 0
            return in_use + face_down * pile.down + card * pile.height + low_base
        if pile.run > 1:
            return below.cost + card - 31 * below.run
        # Each further tangle in a column matters less than the one before.
        tangles = pile.changes + pile.breaks
        whim = (pile.key >> self._shift) & 255
        card += (whim - 128) * self._whimsy // 128
        relief = 3000 // ((tangles + 2) * (tangles + 3))
        if pile.changes > below.changes:
            return below.cost + card - relief + 1310 - 32 * (pile.rank - 7)
        upwards, king = 180 * (pile.rank >= below.rank), 330 * (pile.rank == 13)
        return below.cost + card - relief + 1000 - upwards + king
