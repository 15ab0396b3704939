"""A column in the terms that hints weigh. tools/train_hints must describe it the same way."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from spider_device.coach.piles import RANK_BITS, UNSEEN, Numbers
from spider_device.engine.cards import KING

# What a run lies on.
_TABLE, _FACE_DOWN, _OTHER_SUIT, _WRONG_RANK = range(4)
# Where each group of features begins. The first group is the number of rows left to deal.
_EMPTY, _TURNING, _COVER, _MIX, _HEAD, _TAIL, _SPAN = accumulate(
    (6, 1, 5, 6 * 5, 2 * 5 * 6, 4 * 4 * KING, 4 * 2 * KING)
)


def features(cards: Numbers, down: int) -> Iterator[tuple[int, int | None]]:
    """Each feature's number, and its suit if it has one."""
    if not cards or cards[-1] == UNSEEN:
        yield _TURNING + min(down, 4) if cards else _EMPTY, None
        return
    breaks = changes = 0
    last, ends_sequence = len(cards) - 1, True
    while last >= down:
        first = last
        while first > down and cards[first - 1] == cards[first] + 1:
            first -= 1
        suit, head = divmod(cards[first] - 1, 16)
        tail = head - (last - first)
        if first == down:
            base = _FACE_DOWN if down else _TABLE
        else:
            base = _OTHER_SUIT if cards[first - 1] & RANK_BITS == head + 2 else _WRONG_RANK
        depth = min(breaks + 1, 3) if breaks else changes > 0
        yield _HEAD + (depth * 4 + base) * KING + head, suit
        yield _TAIL + (depth * 2 + ends_sequence) * KING + tail, suit
        yield _SPAN + head * KING + tail, suit
        last, ends_sequence = first - 1, base == _WRONG_RANK
        breaks += ends_sequence
        changes += base == _OTHER_SUIT
    yield _COVER + min(down, 5) * 5 + min(breaks, 4), None
    yield _MIX + ((down > 0) * 5 + min(breaks, 4)) * 6 + min(changes, 5), None


def disorder(cards: Numbers, down: int) -> int:
    """Quick and rough: it only says which position the search looks at next."""
    if not cards:
        return 0
    above, run = cards[down], 1
    cost = 10 * len(cards) + (0 if down else 33)
    buried_king = down > 0 and above & RANK_BITS == KING
    for card in cards[down + 1 :]:
        if above == card + 1:
            cost -= 2 * run - 1
            run += 1
        else:
            cost += 48 if (above - card) & RANK_BITS == 1 else 35
            buried_king |= card & RANK_BITS == KING
            run = 1
        above = card
    return cost + 29 * buried_king


def burial(aim: tuple[int, int], cards: Numbers, down: int) -> int:
    """Disorder, for a search that digs in one column: that with this cover and first open card."""
    cost = disorder(cards, down) // 2
    if down and (down, cards[down]) == aim:
        cost += 200 * (1 + sum(above != card + 1 for above, card in pairwise(cards[down:])))
    return cost
