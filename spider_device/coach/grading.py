"""The word for each move of a game, and the accuracy of its decisions."""

from enum import StrEnum


class Mark(StrEnum):
    """The verdict on one turn. All but the last are for a decision."""

    BEST = "best"
    GOOD = "good"
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    # It decides nothing: it is forced, hinted, taken back, or a later step of a plan.
    IDLE = "idle"
