"""What was wrong with a move, as a better plan shows it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from spider_device.coach.carries import Carry, Tracker, as_carries
from spider_device.coach.gains import count_empty, count_mixed
from spider_device.coach.sight import Sight
from spider_device.engine import DEAL, Move
from spider_device.engine.cards import NEXT_UP, Card, run_length
from spider_device.engine.table import Play


class Fault(StrEnum):
    """What was wrong with the move played. Each is a text key under [fault]."""

    DEALT = "dealt"
    # The better plan makes the same move, but later, or leaves it to be made.
    TOO_SOON = "too_soon"
    # It filled an empty column: one that the better plan ends with, or has another card for.
    USED_COLUMN = "used_column"
    TOOK_COLUMN = "took_column"
    # It went onto another suit. The better plan puts that card on its own, or mixes less.
    MIXED = "mixed"
    BROKE_RUN = "broke_run"
    # It covered a card that the better plan moves, or one that it puts another card on.
    BURIED = "buried"
    TOOK_PLACE = "took_place"
    # It covered a card of another suit, which the better plan leaves free.
    COVERED = "covered"
    # It covered a card of another suit and gained nothing, where dealing was better.
    NEEDLESS = "needless"
    # The better plan puts the same card somewhere else.
    WRONG_PLACE = "wrong_place"
    # None of those, but the better plan has a gain that was lost.
    SPOILT = "spoilt"
    UNKNOWN = "unknown"


class Found(NamedTuple):
    """A fault, with the card that the move was split from, or whose place it took."""

    fault: Fault
    card: Card | None = None


def faults(sight: Sight, played: Play, theirs: Sight, plan: Sequence[Move]) -> Iterator[Found]:
    """Yield what is wrong with a move and not with the better plan, the most telling first.

    `theirs` is the end of the best line that begins with the move.
    """
    if played == DEAL:
        yield Found(Fault.DEALT)
        return
    own, carries = Tracker.at(sight).carry_for(played), as_carries(sight, plan)
    ours, after = sight.moved(*plan), sight.moved(played)
    if not own.onto:
        for now, carry in zip(sight.along(plan), carries, strict=False):
            if not carry.onto and carry.head != own.head and count_empty(now) == 1:
                yield Found(Fault.TOOK_COLUMN, carry.head.card)
        kept = count_empty(ours)
        if count_empty(after) < min(count_empty(sight), kept) and count_empty(theirs) < kept:
            yield Found(Fault.USED_COLUMN)
    cards = sight.face_up[played.source]
    splits = played.count < run_length(cards) and not _is_in_suit(own)
    if splits and all(carry.head != own.head for carry in carries):
        yield Found(Fault.BROKE_RUN, cards[-played.count - 1])
    yield from _clashes(own, carries)
    mixes = own.onto and not _is_in_suit(own) and count_mixed(after) > count_mixed(sight)
    if mixes and count_mixed(ours) <= count_mixed(sight):
        yield Found(Fault.MIXED)


def _clashes(own: Carry, carries: Sequence[Carry]) -> Iterator[Found]:
    """Yield the faults shown by what the plan does with the card moved, or the one covered."""
    for made, carry in enumerate(carries):
        if carry.is_like(own):
            if made:
                yield Found(Fault.TOO_SOON)
            return
        if own.onto and carry.head == own.head and _is_in_suit(carry) and not _is_in_suit(own):
            yield Found(Fault.MIXED)
        elif own.onto and carry.onto == own.onto:
            yield Found(Fault.TOOK_PLACE, carry.head.card)
        # On its own suit, a card would have gone along.
        elif own.onto in carry.cards and not _is_in_suit(own):
            yield Found(Fault.BURIED)
        elif carry.head == own.head and not any(later.is_like(own) for later in carries):
            yield Found(Fault.WRONG_PLACE)


def _is_in_suit(carry: Carry) -> bool:
    return carry.onto is not None and NEXT_UP[carry.head.card] == carry.onto.card
