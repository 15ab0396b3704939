"""What features have in common. Weights are learnt for these traits, and never for a run alone.

A weight of its own for each feature would mostly learn noise, which the search then seeks out.
"""

from collections.abc import Iterator
from itertools import product

from spider_device.coach.core import sizes
from spider_device.engine.cards import KING

Trait = tuple[str | int, ...]
# Each feature, with its traits.
Traits = Iterator[tuple[int, list[Trait]]]
_DEPTHS = _BASES = range(4)
_SPANS = [(head, tail) for head in range(KING) for tail in range(head + 1)]
# Longer runs count as this long, when they are seen from one rank.
_LONG = 7


def of_the_table() -> Traits:
    yield from _of_columns()
    for depth, base, rank in product(_DEPTHS, _BASES, range(KING)):
        by_rank: list[Trait] = [("head on", base, rank), ("head at", depth, rank)]
        yield _head(depth, base, rank), [("base", base), ("place", depth, base), *by_rank]
    for depth, ends, rank in product(_DEPTHS, range(2), range(KING)):
        yield _tail(depth, ends, rank), [("end", depth, ends), ("tail", ends, rank)]
    for head, tail in _SPANS:
        yield _span(head, tail), [("length", head - tail + 1)]


def seen_from(own: int) -> Traits:
    """Those that tell whether the cards of this rank have room on the next.

    Ranks are told as steps from this one, so what is learnt about fives holds for nines too.
    """
    for feature, traits in _of_columns():
        yield feature, traits + [("rank", own)] * (feature < sizes.EMPTY)
    for depth, base, step in product(_DEPTHS, _BASES, (-1, 0, 1)):
        if 0 <= own + step < KING:
            broader: list[Trait] = [("head on", step, base), ("head at", step, depth)]
            yield _head(depth, base, own + step), [("head", step, depth, base), *broader]
    for depth, ends, step in product(_DEPTHS, range(2), (0, 1, 2)):
        if own + step < KING:
            yield _tail(depth, ends, own + step), [("tail", step, depth, ends), ("end", step, ends)]
    for head, tail in _SPANS:
        traits = [("holds", step) for step in (-1, 0, 1, 2) if tail <= own + step <= head]
        parts = {"heads": head == own, "takes": tail == own + 1, "joins": tail <= own < head}
        traits += [(part, min(head - tail + 1, _LONG)) for part, is_so in parts.items() if is_so]
        yield _span(head, tail), traits


def _of_columns() -> Traits:
    """The features that have no rank and no suit."""
    for rows in range(sizes.EMPTY):
        yield rows, [("rows", rows)]
    yield sizes.EMPTY, [("empty",)]
    for down in range(5):
        yield sizes.TURNING + down, [("turning", down), ("turning",), ("down", down)]
    for down, breaks in product(range(6), range(5)):
        feature = sizes.COVER + 5 * down + breaks
        yield feature, [("cover", down, breaks), ("down", down), ("breaks", breaks)]
    for at in range(sizes.HEAD - sizes.MIX):
        yield sizes.MIX + at, [("mix", at), ("changes", at % 6)]


def _head(depth: int, base: int, rank: int) -> int:
    return sizes.HEAD + (depth * 4 + base) * KING + rank


def _tail(depth: int, ends: int, rank: int) -> int:
    return sizes.TAIL + (depth * 2 + ends) * KING + rank


def _span(head: int, tail: int) -> int:
    return sizes.SPAN + head * KING + tail
