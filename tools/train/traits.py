"""What features have in common. Weights are learnt for these traits, and never for a feature alone.

A weight of its own for each feature would mostly learn noise, which the search then seeks out.
"""

from collections.abc import Iterator

from spider_device.coach.core import sizes

from . import numbering
from .numbering import RANKS

# A name, and the facts that tell it from others of that name.
Trait = tuple[str | int, ...]
# Each feature's number, and how much it has of each of its traits. The less it has, the more slowly
# the trait is learnt, so a narrow trait learns only what the broad ones can't.
Traits = Iterator[tuple[int, dict[Trait, float]]]
_BROAD, _NARROW, _RARE = 1.0, 0.5, 0.25
# A rank sees so many ranks up and down.
_NEAR = 2
# Longer runs count as this long, when they are seen from one rank.
_LONG = 7
# Cards that are further apart in rank count as this far.
_FAR = 5


def of_the_table() -> Traits:
    """Yield the traits for the sums that watch the whole table."""
    yield from _of_the_layout()
    for feature, (down, breaks) in numbering.COVER:
        yield feature, {("cover", down, breaks): _NARROW}
    for feature, facts in numbering.MIX:
        yield feature, {("mix", *facts): _RARE}
    for feature, (more, rank) in numbering.UNSEEN:
        yield feature, {("unseen", rank): _RARE * (more + 1), ("copies", more): _RARE}
    for feature, (more_than, ranks) in numbering.MISSING:
        yield feature, {("missing", more_than, ranks): _NARROW}
    for feature, (depth, base, rank) in numbering.HEAD:
        yield feature, {("base", base): _NARROW, ("depth and base", depth, base): _NARROW}
        yield feature, {("head on", base, rank): _NARROW, ("head at", depth, rank): _RARE}
    for feature, (depth, ends, rank) in numbering.TAIL:
        yield feature, {("end", depth, ends): _NARROW, ("tail", ends, rank): _RARE}
        if not depth:
            yield feature, {("free", rank): _NARROW}
    for feature, (reach, head, tail) in numbering.SPAN:
        length = head - tail + 1
        yield feature, {("length", length): _NARROW, ("length", length, reach): _RARE}
        if head == RANKS[-1]:
            yield feature, {("from a king", length): _NARROW}
    for feature, (over, under, hidden, rank) in numbering.OVER:
        yield feature, {("over", over, under, hidden): _NARROW}
        yield feature, {("rank over", under, hidden, rank): _RARE}
    for feature, (over, rank, covered) in numbering.BLOCK:
        yield feature, {("block", over, _gap(rank, covered)): _RARE}
        yield feature, {("ranks block", rank, covered): _RARE / 2}


def seen_from(own: int) -> Traits:
    """Yield the traits for the sums that watch one rank, such as whether its cards have room.

    Ranks are told as steps from this one, so what is learnt about fives holds for nines too.
    """
    for feature, traits in _of_the_layout():
        yield feature, {trait: amount / 2 for trait, amount in traits.items()}
    # Every position has one of these features, so they give each rank a bias of its own.
    for feature, (rows,) in numbering.ROWS:
        yield feature, {("rank", own): _BROAD, ("rank", own, rows): _NARROW}
    for feature, (more, rank) in numbering.UNSEEN:
        if abs(step := rank - own) <= _NEAR:
            yield feature, {("unseen", step): _NARROW * (more + 1), ("copies", step, more): _RARE}
    for feature, (depth, base, rank) in numbering.HEAD:
        if abs(step := rank - own) <= _NEAR:
            yield feature, {("head on", step, base): _BROAD, ("head at", step, depth): _BROAD}
            yield feature, {("head", step, depth, base): _NARROW}
    for feature, (depth, ends, rank) in numbering.TAIL:
        if abs(step := rank - own) <= _NEAR:
            yield feature, {("end", step, ends): _BROAD, ("tail", step, depth, ends): _BROAD}
    for feature, (reach, head, tail) in numbering.SPAN:
        yield feature, _of_a_span(reach, head - own, tail - own)
    for feature, (over, under, hidden, rank) in numbering.OVER:
        if abs(step := rank - own) <= 1:
            yield feature, {("over", step, under, hidden): _NARROW}
            yield feature, {("deep over", step, over, under, hidden): _RARE}
    for feature, (over, rank, covered) in numbering.BLOCK:
        for name, step in (("blocks", rank - own), ("is blocked", covered - own)):
            if abs(step) <= 1:
                yield feature, {(name, step, over, _gap(rank, covered)): _RARE}


def _of_a_span(reach: int, head: int, tail: int) -> dict[Trait, float]:
    """Return what a run means to a rank. Its head and tail are given as steps from that rank."""
    traits: dict[Trait, float] = {}
    for step in range(max(tail, -1), min(head, 1) + 1):
        traits |= {("holds", step): _NARROW, ("holds", step, reach): _NARROW}
    length = min(head - tail + 1, _LONG)
    parts = {"heads": head == 0, "takes": tail == 1, "joins": tail <= 0 < head}
    return traits | {(part, length): _NARROW for part, is_so in parts.items() if is_so}


def _gap(rank: int, covered: int) -> int:
    return min(max(covered - rank, -_FAR), _FAR)


def _of_the_layout() -> Traits:
    """Yield the traits that have no rank and no suit: those of the stock and of whole columns."""
    for feature, (rows,) in numbering.ROWS:
        yield feature, {("always",): _BROAD, ("rows", rows): _BROAD}
    yield sizes.EMPTY, {("empty",): 2 * _BROAD}
    for feature, (down,) in numbering.TURNING:
        yield feature, {("turning",): _BROAD, ("turning", down): _NARROW, ("down", down): _BROAD}
    for feature, (down, breaks) in numbering.COVER:
        yield feature, {("down", down): _BROAD, ("breaks", breaks): _BROAD}
    for feature, (_, _, changes) in numbering.MIX:
        yield feature, {("changes", changes): _BROAD}
