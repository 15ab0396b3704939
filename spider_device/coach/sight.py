"""What a player can see. Hints are given this and nothing else, so they can't peek."""

from collections.abc import Iterable
from typing import NamedTuple

from spider_device.coach.core.piles import Pile, Piles
from spider_device.engine.cards import RANK, SUITS, Card, Cards
from spider_device.engine.table import COLUMNS, Table

_NUMBERS = {card: rank + 16 * SUITS.index(card[1]) for card, rank in RANK.items()}


class Sight(NamedTuple):
    face_up: tuple[Cards, ...]
    face_down: tuple[int, ...]
    rows: int
    # How many are still in play: the pack's, less those that are all finished.
    suits: int

    def columns(self, piles: Piles) -> list[Pile]:
        return [
            piles.column(bytes(down) + numbers(cards), down)
            for cards, down in zip(self.face_up, self.face_down, strict=True)
        ]


def numbers(cards: Iterable[Card]) -> bytes:
    """The cards as the core has them."""
    return bytes(map(_NUMBERS.__getitem__, cards))


def suits_in_play(table: Table) -> int:
    """1, 2 or 4."""
    count = len({card[1] for card in sum(table.columns, table.stock)})
    return 4 if count > 2 else max(count, 1)


def look_at(table: Table) -> Sight:
    face_up = tuple(table.face_up(column) for column in range(COLUMNS))
    rows = len(table.stock) // COLUMNS
    return Sight(face_up, table.face_down, rows, suits_in_play(table))
