"""What a player can see. Hints are given this and nothing else, so they can't peek."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from spider_device.coach.core.piles import Pile, Piles
from spider_device.coach.core.sizes import SUIT_STEP
from spider_device.engine.cards import RANK, SUITS, Card, Cards, suit_of
from spider_device.engine.table import COLUMNS, Table

_NUMBERS = {card: rank + SUIT_STEP * SUITS.index(suit_of(card)) for card, rank in RANK.items()}


class Sight(NamedTuple):
    """A table without the cards that are face down or in the stock."""

    face_up: tuple[Cards, ...]
    face_down: tuple[int, ...]
    # How many are left to deal.
    rows: int
    # How many are still in play: the pack's, less those that are all finished.
    suits: int

    def columns(self, piles: Piles) -> list[Pile]:
        """The columns as the core has them. A face-down card is 0."""
        return [
            piles.column(bytes(down) + numbers(cards), down)
            for cards, down in zip(self.face_up, self.face_down, strict=True)
        ]


def numbers(cards: Iterable[Card]) -> bytes:
    """The cards as the core has them."""
    return bytes([_NUMBERS[card] for card in cards])


def suits_in_play(table: Table) -> int:
    """How many suits still have cards: 1, 2 or 4. Three count as four, and none as one."""
    count = len(set(map(suit_of, chain(table.stock, *table.columns))))
    return 4 if count > 2 else max(count, 1)


def look_at(table: Table) -> Sight:
    """What a player sees of this table."""
    face_up = tuple(table.face_up(column) for column in range(COLUMNS))
    rows = len(table.stock) // COLUMNS
    return Sight(face_up, table.face_down, rows, suits_in_play(table))
