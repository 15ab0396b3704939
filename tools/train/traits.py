"""What features have in common. Weights are learnt for these traits, and never for a run alone.

A weight of its own for each feature would mostly learn noise, which the search then seeks out.
"""

from collections.abc import Iterator
from itertools import product

from spider_device.coach.core import sizes

from . import numbering
from .numbering import BASES, BREAKS, CHANGES, DEPTHS, DOWN, NO_OR_YES, RANKS

# A name, and the facts that tell it from others of that name. The order in which traits first come
# is their order among the numbers that are learnt.
Trait = tuple[str | int, ...]
# Each feature's number, with its traits.
Traits = Iterator[tuple[int, list[Trait]]]
_SPANS = [(head, tail) for head in RANKS for tail in range(head + 1)]
# Longer runs count as this long, when they are seen from one rank.
_LONG = 7


def of_the_table() -> Traits:
    """Yield the traits for the sums that watch the whole table."""
    yield from _of_rows()
    yield from _of_columns()
    for depth, base, rank in product(DEPTHS, BASES, RANKS):
        traits: list[Trait] = [("base", base), ("depth and base", depth, base)]
        traits += [("head on", base, rank), ("head at", depth, rank)]
        yield numbering.head(depth, base, rank), traits
    for depth, ends, rank in product(DEPTHS, NO_OR_YES, RANKS):
        yield numbering.tail(depth, ends, rank), [("end", depth, ends), ("tail", ends, rank)]
    for head, tail in _SPANS:
        yield numbering.span(head, tail), [("length", head - tail + 1)]


def seen_from(own: int) -> Traits:
    """Yield the traits for the sums that watch one rank: whether its cards have room on the next.

    Ranks are told as steps from this one, so what is learnt about fives holds for nines too.
    """
    # Every position has one of these features, so they give each rank a bias of its own.
    for feature, traits in _of_rows():
        yield feature, [*traits, ("rank", own)]
    yield from _of_columns()
    for depth, base, step in product(DEPTHS, BASES, (-1, 0, 1)):
        if own + step in RANKS:
            traits = [("head", step, depth, base)]
            traits += [("head on", step, base), ("head at", step, depth)]
            yield numbering.head(depth, base, own + step), traits
    for depth, ends, step in product(DEPTHS, NO_OR_YES, (0, 1, 2)):
        if own + step in RANKS:
            traits = [("tail", step, depth, ends), ("end", step, ends)]
            yield numbering.tail(depth, ends, own + step), traits
    for head, tail in _SPANS:
        yield numbering.span(head, tail), _of_a_span(head, tail, own)


def _of_a_span(head: int, tail: int, own: int) -> list[Trait]:
    """Return what a run means to a rank: which of its neighbours it holds, and its part."""
    traits: list[Trait] = [("holds", step) for step in (-1, 0, 1, 2) if tail <= own + step <= head]
    length = min(head - tail + 1, _LONG)
    if head == own:
        traits.append(("heads", length))
    if tail == own + 1:
        traits.append(("takes", length))
    if tail <= own < head:
        traits.append(("joins", length))
    return traits


def _of_rows() -> Traits:
    for left in numbering.ROWS_LEFT:
        yield numbering.rows(left), [("rows", left)]


def _of_columns() -> Traits:
    """Yield the traits of a column as a whole, which have no rank and no suit."""
    yield sizes.EMPTY, [("empty",)]
    for down in numbering.DOWN_WHEN_TURNING:
        yield numbering.turning(down), [("turning", down), ("turning",), ("down", down)]
    for down, breaks in product(DOWN, BREAKS):
        traits: list[Trait] = [("cover", down, breaks), ("down", down), ("breaks", breaks)]
        yield numbering.cover(down, breaks), traits
    for any_down, breaks, changes in product(NO_OR_YES, BREAKS, CHANGES):
        traits = [("mix", any_down, breaks, changes), ("changes", changes)]
        yield numbering.mix(any_down, breaks, changes), traits
