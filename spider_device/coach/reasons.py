"""Why a line of moves is worth making, in terms that can be checked on the table."""

from collections.abc import Sequence
from itertools import pairwise

from spider_device.coach.piles import RANK_BITS, UNSEEN, Pile, Piles
from spider_device.engine.table import Move

# The most telling first. Each is a text key under [hint].
_TIDYING = ("joins", "sorts")
_REASONS = ("finishes", "turns", "frees", *_TIDYING)


def reason(piles: Piles, columns: Sequence[Pile], line: Sequence[Move]) -> tuple[str, int]:
    """The first gain that the line makes, and after how many moves."""
    now, start, touched = list(columns), _standing(columns), set[int]()
    last = start
    gains: dict[str, int] = {}
    for number, (source, target, count) in enumerate(line, 1):
        given, onto = now[source], now[target]
        now[source] = piles.get(given.cards[:-count], given.down)
        now[target] = piles.get(onto.cards + given.cards[-count:], onto.down)
        standing = _standing(now)
        if number == 1 or touched & {source, target}:
            touched |= {source, target}
            for name, before, after in zip(_REASONS, start, standing, strict=True):
                if after > before:
                    gains.setdefault(name, number)
        else:
            # This move owes nothing to the first, so what it gains is no reason for the first.
            start = tuple(a + b - c for a, b, c in zip(start, standing, last, strict=True))
        last = standing
    # Tidying is given as the reason only when nothing more comes of it.
    name = min(gains, key=lambda name: (name in _TIDYING, gains[name]), default="")
    return (name, gains[name]) if name else ("prepares", 1)


def _standing(columns: Sequence[Pile]) -> tuple[int, ...]:
    pairs = [pair for pile in columns for pair in pairwise(pile.cards) if UNSEEN not in pair]
    return (
        -sum(len(pile.cards) for pile in columns),
        -sum(pile.down for pile in columns),
        sum(not pile.cards for pile in columns),
        sum(above == card + 1 for above, card in pairs),
        sum((above - card) & RANK_BITS == 1 for above, card in pairs),
    )
