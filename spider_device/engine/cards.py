"""A card is two letters, as in a record: "AS", "TD", "KC"."""

from collections.abc import Sequence

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "SHDC"
BLACK = "SC"
RED = "HD"
KING = len(RANKS)

RANK = {rank + suit: value for value, rank in enumerate(RANKS, 1) for suit in SUITS}
NEXT_UP = {RANKS[i] + suit: RANKS[i + 1] + suit for i in range(KING - 1) for suit in SUITS}


def run_length(face_up: Sequence[Card]) -> int:
    """How many of the last cards descend one by one in a single suit."""
    length = min(1, len(face_up))
    while length < len(face_up) and NEXT_UP.get(face_up[-length]) == face_up[-length - 1]:
        length += 1
    return length
