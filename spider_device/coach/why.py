"""Why one move was worse than another, from what differs between the lines that they begin.

A reason claims only what the move played did at once, and what the better plan does by its end.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

from spider_device.coach.sight import Sight
from spider_device.engine import DEAL, Move
from spider_device.engine.cards import KING, NEXT_UP, RANK, Card, run_length
from spider_device.engine.table import CLASSIC, COLUMNS, Play


class Fault(StrEnum):
    """What was wrong with the move played. Each is a text key under [fault]."""

    DEALT = "dealt"
    # The better plan makes the same move, but later.
    TOO_SOON = "too_soon"
    USED_COLUMN = "used_column"
    # It went onto another suit. The better plan puts that card on its own, or deals.
    MIXED = "mixed"
    BROKE_RUN = "broke_run"
    # It covered a card that the better plan moves, or one that it puts another card on.
    BURIED = "buried"
    TOOK_PLACE = "took_place"
    # None of those, but the better plan has a gain that was lost.
    SPOILT = "spoilt"
    UNKNOWN = "unknown"


class Gain(StrEnum):
    """What the better plan does, and the other line doesn't. Each is a text key under [gain]."""

    KEEPS_AND_TURNS = "keeps_and_turns"
    KEEPS = "keeps"
    TURNS = "turns"
    FINISHES = "finishes"
    FREES = "frees"
    # It turns a card in a column with more of them face down.
    DIGS = "digs"
    JOINS = "joins"
    SORTS = "sorts"
    UNKNOWN = "unknown"


class Kind(StrEnum):
    """The kinds of mistake that the statistics count. Each but the last has a tip."""

    DEAL = "deal"
    SUIT = "suit"
    COLUMN = "column"
    CARD = "card"
    BURIED = "buried"
    ORDER = "order"
    OTHER = "other"


_KIND_OF_FAULT = {
    Fault.DEALT: Kind.DEAL,
    Fault.TOO_SOON: Kind.ORDER,
    Fault.USED_COLUMN: Kind.COLUMN,
    Fault.MIXED: Kind.SUIT,
    Fault.BROKE_RUN: Kind.SUIT,
    Fault.BURIED: Kind.BURIED,
    Fault.TOOK_PLACE: Kind.BURIED,
}
_KIND_OF_GAIN = {
    Gain.TURNS: Kind.CARD,
    Gain.DIGS: Kind.CARD,
    Gain.FREES: Kind.COLUMN,
    Gain.FINISHES: Kind.SUIT,
    Gain.JOINS: Kind.SUIT,
    Gain.SORTS: Kind.ORDER,
}


class Why(NamedTuple):
    """A move that was played, a better plan, and how they differ."""

    played: Play
    # It begins with the hint's plan, and goes on until the fault and the gain can be seen.
    better: tuple[Play, ...]
    fault: Fault
    gain: Gain
    # The card that the move was split from, or whose place it took.
    card: Card | None = None
    # How many cards the better plan turns.
    turned: int = 0

    @property
    def kind(self) -> Kind:
        """What the statistics count this mistake as."""
        return _KIND_OF_FAULT.get(self.fault) or _KIND_OF_GAIN.get(self.gain, Kind.OTHER)


class _Tally(NamedTuple):
    """What a line has come to. More is better in each."""

    turned: int
    finished: int
    empty: int
    # The most face-down cards in a column where one is turned.
    depth: int
    # Cards that lie on one a rank higher: of their own suit, and of any.
    in_suit: int
    in_order: int


class _Evidence(NamedTuple):
    """A fault, and how many moves of the better line it takes to show it."""

    fault: Fault
    moves: int = 0
    card: Card | None = None


def explain(
    sight: Sight,
    played: Play,
    their_line: Sequence[Move],
    plan: Sequence[Play],
    then: Sequence[Move],
) -> Why:
    """Return why the move played was worse than the coach's plan.

    `their_line` is the player's turn and the best that can follow it. The coach's line, called
    ours, is `plan` followed by `then`.
    """
    if DEAL in plan:
        found = next(_faults(sight, played, their_line, []), _Evidence(Fault.UNKNOWN))
        return Why(played, (DEAL,), found.fault, Gain.UNKNOWN, found.card)
    line = [*(move for move in plan if move != DEAL), *then]
    ours = [_tally(sight, now) for now in _sights(sight, line)]
    theirs = _tally(sight, sight.moved(*their_line))
    found = next(_faults(sight, played, their_line, line), _Evidence(Fault.UNKNOWN))
    least = max(len(plan), found.moves)
    for gain, holds in _gains(found.fault, ours[0], theirs):
        # It must hold at the line's end too, or it is only a stage on the way.
        if holds(ours[-1]):
            moves = next(made for made in range(least, len(ours)) if holds(ours[made]))
            fault = Fault.SPOILT if found.fault is Fault.UNKNOWN else found.fault
            return Why(played, tuple(line[:moves]), fault, gain, found.card, ours[moves].turned)
    return Why(played, tuple(line[:least]), found.fault, Gain.UNKNOWN, found.card)


def _gains(
    fault: Fault, start: _Tally, theirs: _Tally
) -> Iterator[tuple[Gain, Callable[[_Tally], bool]]]:
    """Yield each gain with its test of our line, the most telling first.

    A gain must beat both the start and the player's line.
    """

    def keeps(ours: _Tally) -> bool:
        return ours.empty >= start.empty

    def joins(ours: _Tally) -> bool:
        return ours.in_suit > max(start.in_suit, theirs.in_suit)

    if fault is Fault.USED_COLUMN:
        yield Gain.KEEPS_AND_TURNS, lambda ours: keeps(ours) and ours.turned > theirs.turned
        yield Gain.KEEPS, keeps
    if fault in (Fault.MIXED, Fault.BROKE_RUN):
        yield Gain.JOINS, joins
    yield Gain.TURNS, lambda ours: ours.turned > theirs.turned
    yield Gain.FINISHES, lambda ours: ours.finished > theirs.finished
    yield Gain.FREES, lambda ours: ours.empty > max(start.empty, theirs.empty)
    yield Gain.JOINS, joins
    yield Gain.DIGS, lambda ours: ours.depth > theirs.depth
    yield Gain.SORTS, lambda ours: ours.in_order > max(start.in_order, theirs.in_order)


def _faults(
    sight: Sight, played: Play, their_line: Sequence[Move], line: list[Move]
) -> Iterator[_Evidence]:
    """Yield what is wrong with the move, as the better line shows it, the most telling first."""
    if played == DEAL:
        yield _Evidence(Fault.DEALT)
        return
    cards, onto = sight.face_up[played.source], sight.face_up[played.target]
    head, beneath = cards[-played.count], cards[: -played.count]
    used_one = not onto and _count_empty(sight.moved(*their_line)) < _count_empty(sight)
    # The classic rule may leave no choice but to fill it.
    both_fill = sight.rules == CLASSIC and _count_empty(sight.moved(*line)) < _count_empty(sight)
    if used_one and not both_fill:
        yield _Evidence(Fault.USED_COLUMN)
    in_suit = bool(onto) and NEXT_UP[head] == onto[-1]
    if played.count < run_length(cards) and not in_suit:
        yield _Evidence(Fault.BROKE_RUN, card=beneath[-1])
    yield from _faults_along(sight, played, line)
    if onto and not in_suit and not line:
        # It was better to deal with the card left free.
        yield _Evidence(Fault.MIXED)


def _faults_along(sight: Sight, played: Move, line: list[Move]) -> Iterator[_Evidence]:
    """Yield the faults shown by what the better line does with the card moved or covered."""
    head = sight.face_up[played.source][-played.count]
    covered = sight.face_up[played.target][-1:]
    # Each card is known by its height in its column, for as long as it has not moved.
    head_at = len(sight.face_up[played.source]) - played.count
    covered_at = len(sight.face_up[played.target])
    head_lies_still = covered_lies_still = True
    for made, (now, move) in enumerate(zip(_sights(sight, line), line, strict=False), 1):
        staying, onto = len(now.face_up[move.source]) - move.count, now.face_up[move.target]
        takes_head = head_lies_still and move.source == played.source and staying <= head_at
        lands_there = (
            covered_lies_still and move.target == played.target and len(onto) == covered_at
        )
        takes_covered = covered_lies_still and move.source == played.target and staying < covered_at
        if takes_head and staying == head_at and lands_there:
            if made > 1:
                yield _Evidence(Fault.TOO_SOON, made)
        elif covered and takes_head and staying == head_at:
            if onto and NEXT_UP[head] == onto[-1] != covered[0]:
                yield _Evidence(Fault.MIXED, made)
        elif covered and lands_there:
            yield _Evidence(Fault.TOOK_PLACE, made, now.face_up[move.source][staying])
        elif covered and takes_covered:
            yield _Evidence(Fault.BURIED, made)
        head_lies_still &= not takes_head
        covered_lies_still &= not takes_covered


def _sights(sight: Sight, line: list[Move]) -> Iterator[Sight]:
    """Yield the position at first, and after each move."""
    return accumulate(line, Sight.moved, initial=sight)


def _tally(start: Sight, now: Sight) -> _Tally:
    """Count what a line has achieved, from `start` to `now`."""
    pairs = [pair for cards in now.face_up for pair in pairwise(cards)]
    finished = (sum(map(len, start.face_up)) - sum(map(len, now.face_up))) // KING
    in_finished_runs = finished * (KING - 1)
    return _Tally(
        turned=len(now.turning()),
        finished=finished,
        empty=_count_empty(now),
        depth=max((now.face_down[column] for column in now.turning()), default=0),
        in_suit=in_finished_runs + sum(NEXT_UP.get(low) == high for high, low in pairs),
        in_order=in_finished_runs + sum(RANK[high] == RANK[low] + 1 for high, low in pairs),
    )


def _count_empty(sight: Sight) -> int:
    return sum(map(sight.is_empty, range(COLUMNS)))
