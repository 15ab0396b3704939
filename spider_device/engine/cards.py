"""A card is two letters, as in a record: "AS", "TD", "KC"."""

from collections.abc import Sequence
from itertools import pairwise

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
BLACK = "SC"
RED = "HD"
# The lowest and highest ranks, as numbers. A finished run has KING cards.
ACE = 1
KING = len(RANKS)

# Each card's rank as a number.
RANK = {rank + suit: value for value, rank in enumerate(RANKS, ACE) for suit in SUITS}
# The card of the same suit that is one rank higher. A king has none.
NEXT_UP = {low + suit: high + suit for low, high in pairwise(RANKS) for suit in SUITS}


def suit_of(card: Card) -> str:
    return card[1]


def run_length(face_up: Sequence[Card]) -> int:
    """Return how many of the last cards descend one by one in a single suit."""
    length = min(1, len(face_up))
    while length < len(face_up) and NEXT_UP.get(face_up[-length]) == face_up[-length - 1]:
        length += 1
    return length
