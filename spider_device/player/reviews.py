"""The latest reviews, kept so that opening one takes no search."""

from typing import NamedTuple

REVIEWS_KEPT = 20


class PastReview(NamedTuple):
    """The review of one game. What it says of the player is in the history."""

    # The checksum of the game's cards and moves.
    fingerprint: int
    accuracy: int | None
    # All that the review found, as `ui/review_text.py` writes it. Empty if that is not kept.
    whole: str = ""
    # Only from a save of format 5: the kinds of the three worst moves, which measure no skill.
    mistakes: tuple[str, ...] = ()
