"""What the latest reviews have found, and the habit that shows in them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

REVIEWS_KEPT = 20
# Fewer reviews show no habit.
_LEAST_REVIEWS = 3
# The kind of a mistake that has no plain reason.
_NO_KIND = "other"


class PastReview(NamedTuple):
    """The latest review of one deal."""

    # Checksums of its cards, and of its cards and moves.
    cards: int
    fingerprint: int
    accuracy: int
    # The kind of each mistake that was named.
    mistakes: tuple[str, ...]


def commonest_mistake(reviews: Sequence[PastReview]) -> str | None:
    """Return the commonest kind of mistake, or None if too few reviews have any.

    Of two that are as common, it is the one that was made last.
    """
    kinds = Counter(kind for review in reviews for kind in review.mistakes if kind != _NO_KIND)
    if len(reviews) < _LEAST_REVIEWS or not kinds:
        return None
    return max(kinds, key=lambda kind: kinds[kind])
