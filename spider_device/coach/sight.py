"""What a player can see. Hints are given this and nothing else, so they can't peek."""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

from spider_device.coach.core.piles import Pile, Piles
from spider_device.coach.core.sizes import SUIT_STEP
from spider_device.engine.cards import KING, NEXT_UP, RANK, SUITS, Card, Cards, run_length, suit_of
from spider_device.engine.table import COLUMNS, HOUSE, Move, Table

# Stands for a card that is out of sight.
UNSEEN = "??"


class Sight(NamedTuple):
    """A table without the cards that are face down or in the stock."""

    # After `moved`, a column may have face-down cards and none face up: one is about to turn.
    face_up: tuple[Cards, ...]
    face_down: tuple[int, ...]
    # How many rows are left to deal.
    rows: int
    # How many suits are still in play: the pack's, less those that are all finished.
    suits: int
    # The cards that are face down or in the stock, sorted. A player can count which they are.
    unseen: Cards
    rules: str = HOUSE

    @property
    def can_deal(self) -> bool:
        return self.as_table().can_deal

    def columns(self, piles: Piles) -> list[Pile]:
        """Return the columns as the core's piles. A face-down card is 0."""
        columns = zip(self.numbers(*self.face_up), self.face_down, strict=True)
        return [piles.column(bytes(down) + cards, down) for cards, down in columns]

    def numbers(self, *groups: Cards) -> list[bytes]:
        """Return the core's numbers for each group of cards, with the suits in play numbered first.

        A network for two suits has sums for only the first two.
        """
        in_play = {suit_of(card) for card in {*self.unseen, *chain(*self.face_up)}}
        of_card = _numbering("".join(sorted(SUITS, key=lambda suit: suit not in in_play)))
        return [bytes([of_card[card] for card in cards]) for cards in groups]

    def moved(self, *moves: Move) -> "Sight":
        """Return what is known after these legal moves, before a card they uncover is seen."""
        face_up = list(self.face_up)
        for source, target, count in moves:
            face_up[target] += face_up[source][-count:]
            face_up[source] = face_up[source][:-count]
            if run_length(face_up[target]) == KING:
                face_up[target] = face_up[target][:-KING]
        return self._replace(face_up=tuple(face_up))

    def along(self, line: Iterable[Move]) -> list["Sight"]:
        """Return this position, and the one after each move of a line."""
        return list(accumulate(line, Sight.moved, initial=self))

    def layout(self) -> list[tuple[int, Cards]]:
        """Return the columns in a form that is the same for any order of them."""
        return sorted(zip(self.face_down, self.face_up, strict=True))

    def head(self, move: Move) -> Card:
        """Return the highest card that a move carries."""
        return self.face_up[move.source][-move.count]

    def link(self, move: Move) -> Cards:
        """Return the card that a move lands on, if any, and the highest that it carries."""
        return (*self.face_up[move.target][-1:], self.head(move))

    def is_in_suit(self, move: Move) -> bool:
        """Return whether a move lands on a card of its own suit."""
        return self.face_up[move.target][-1:] == (NEXT_UP.get(self.head(move)),)

    def hidden_under(self, move: Move) -> int:
        """Return how many cards are face down in the column that a move bares, or else 0."""
        takes_all = move.count == len(self.face_up[move.source])
        return self.face_down[move.source] if takes_all else 0

    def is_empty(self, column: int) -> bool:
        return not (self.face_up[column] or self.face_down[column])

    def turning(self) -> list[int]:
        """Return the columns in which a card is about to turn."""
        return [at for at in range(COLUMNS) if self.face_down[at] and not self.face_up[at]]

    def as_table(self, finished: tuple[str, ...] = ()) -> Table:
        """Return a table to draw, or to list the moves of. Each card out of sight is UNSEEN."""
        columns = zip(self.face_up, self.face_down, strict=True)
        cards = tuple((UNSEEN,) * down + face_up for face_up, down in columns)
        stock = (UNSEEN,) * COLUMNS * self.rows
        return Table(cards, self.face_down, stock, finished).with_rules(self.rules)


@cache
def _numbering(suits: str) -> dict[Card, int]:
    """Return the core's number for every card, with the suits in this order."""
    return {card: rank + SUIT_STEP * suits.index(suit_of(card)) for card, rank in RANK.items()}


def numbers(cards: Iterable[Card]) -> bytes:
    """Return the core's number for each of these cards."""
    of_card = _numbering("".join(SUITS))
    return bytes([of_card[card] for card in cards])


def suits_in_play(table: Table) -> int:
    """Return how many suits still have cards: 1, 2 or 4. Three count as four, and none as one."""
    count = len(set(map(suit_of, chain(table.stock, *table.columns))))
    return 4 if count > 2 else max(count, 1)


def look_at(table: Table) -> Sight:
    """Return what a player sees of this table."""
    face_up = tuple(table.face_up(column) for column in range(COLUMNS))
    rows = len(table.stock) // COLUMNS
    hidden = (cards[:down] for cards, down in zip(table.columns, table.face_down, strict=True))
    unseen = tuple(sorted(chain(table.stock, *hidden)))
    return Sight(face_up, table.face_down, rows, suits_in_play(table), unseen, table.rules)
