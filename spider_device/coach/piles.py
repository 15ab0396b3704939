"""Columns as the searches hold them: interned, so that a move is scored by two look-ups."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from spider_device.engine.cards import KING, RANK, SUITS, Card

# A card is its rank plus 16 times its suit, so a run in one suit counts down by one.
Numbers = tuple[int, ...]
UNSEEN, RANK_BITS = 0, 15
Cost = Callable[[Numbers, int], int]
# The rank that takes these cards, how many they are, their name in `Pile.plus`, and what is left.
Lift = tuple[int, int, int, "Pile"]


def numbers(cards: Iterable[Card]) -> Numbers:
    return tuple(RANK[card] + 16 * SUITS.index(card[1]) for card in cards)


class Pile:
    __slots__ = ("cards", "cost", "down", "key", "lifts", "plus", "rank")

    def __init__(self, cards: Numbers, down: int, cost: int) -> None:
        self.cards, self.down, self.cost = cards, down, cost
        # Depends on the cards alone, so a search goes the same way in every run.
        self.key = hash((down, cards)) >> 8
        self.rank = cards[-1] & RANK_BITS if cards else 0
        self.lifts: list[Lift] | None = None
        self.plus: dict[int, Pile] = {}


class Piles:
    def __init__(self, cost: Cost) -> None:
        self._cost = cost
        self.known: dict[tuple[Numbers, int], Pile] = {}

    def get(self, cards: Numbers, down: int) -> Pile:
        """The pile once its last card has turned up, and a finished run has left."""
        if down >= len(cards):
            down = max(len(cards) - 1, 0)
        pile = self.known.get((cards, down))
        if pile is None:
            ace = cards[-1] if len(cards) - down >= KING else 0
            if ace & RANK_BITS == 1 and cards[-KING:] == tuple(range(ace + KING - 1, ace - 1, -1)):
                return self.get(cards[:-KING], down)
            pile = self.known[cards, down] = Pile(cards, down, self._cost(cards, down))
        return pile

    def lifts(self, pile: Pile) -> list[Lift]:
        """Each lower part of the movable run. The whole run comes last."""
        cards, lifts = pile.cards, []
        if pile.rank:
            for count in range(1, len(cards) - pile.down + 1):
                head = cards[-count]
                if head != cards[-1] + count - 1:
                    break
                rest = self.get(cards[:-count], pile.down)
                lifts.append((pile.rank + count, count, head * 16 + count, rest))
        pile.lifts = lifts
        return lifts

    def add(self, pile: Pile, name: int) -> Pile:
        head, count = divmod(name, 16)
        more = pile.plus[name] = self.get((*pile.cards, *range(head, head - count, -1)), pile.down)
        return more

    def forget(self) -> None:
        for pile in self.known.values():
            pile.lifts = None
            pile.plus.clear()
        self.known.clear()


@contextmanager
def interning(cost: Cost) -> Iterator[Piles]:
    """The collector would walk all the piles again and again, so they are freed by hand."""
    piles, collecting = Piles(cost), gc.isenabled()
    gc.disable()
    try:
        yield piles
    finally:
        piles.forget()
        if collecting:
            gc.enable()
