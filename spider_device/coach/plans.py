"""From a line that the search has found to a plan: no needless move, and a reason at its end."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

from spider_device.coach.core.piles import Pile, Piles
from spider_device.engine.table import DEAL, Move, Play

# The source, the target and the count.
Step = tuple[int, int, int]
# The lesser reasons, the most telling first, and what each leaves fewer of: columns in use, runs
# in one suit, and sequences.
_TIDYING: dict[str, Callable[[Pile], int]] = {
    "frees": lambda pile: pile.height > 0,
    "joins": lambda pile: (pile.height > 0) + pile.breaks + pile.changes,
    "sorts": lambda pile: (pile.height > 0) + pile.breaks,
}


class Hint(NamedTuple):
    # The moves up to the one that makes the reason true.
    plan: tuple[Play, ...]
    # A text key under [hint].
    reason: str
    # The column that it is after.
    goal: int | None = None

    @property
    def move(self) -> Play:
        return self.plan[0]


def hint_for(piles: Piles, start: list[Pile], line: Sequence[Step], *, whole: bool = False) -> Hint:
    """The line as far as its reason. A `whole` one is cut only at a gain."""
    positions = [*accumulate(line, lambda now, step: piles.after(now, *step), initial=start)]
    for at, step in enumerate(line):
        if gain := _gain(positions[at], positions[at + 1], step):
            return Hint(_moves(line[: at + 1]), *gain)
    for reason, count in _TIDYING.items():
        counts = [sum(map(count, columns)) for columns in positions]
        if counts[-1] < counts[0]:
            number = next(at for at, each in enumerate(counts) if each < counts[0])
            source, target, _ = line[number - 1]
            goal = source if reason == "frees" else target
            return Hint(_moves(line if whole else line[:number]), reason, goal)
    return Hint(_moves(line), "prepares", line[-1][1])


def _gain(before: list[Pile], now: list[Pile], step: Step) -> tuple[str, int] | None:
    """The reason and the column, if the move has finished a run or turned a card."""
    source, target, _ = step
    if now[target].height < before[target].height:
        return "finishes", target
    return ("turns", source) if now[source].down < before[source].down else None


def deal_hint(reason: str) -> Hint:
    return Hint((DEAL,), reason)


def shortened(piles: Piles, start: list[Pile], line: list[Step]) -> list[Step]:
    """A line to the same end, from which no move can be left out, and no two made as one.

    What can wait until a card has turned is put off, so that it is done knowing that card.
    """
    carried = _carried(piles, start, line)
    end = _replay(piles, start, carried)
    assert end
    while better := next(_improvements(piles, start, carried, _name(end[1])), None):
        carried = better
    end = _replay(piles, start, carried)
    assert end
    return end[0]


class _Carry(NamedTuple):
    """A move by what it does, so that it holds when the columns that it is made between change."""

    # The column and the height that its top card and its new base had at the start. A base of
    # None is an empty column.
    card: tuple[int, int]
    onto: tuple[int, int] | None


def _carried(piles: Piles, start: list[Pile], line: list[Step]) -> list[_Carry]:
    cards, now, carried = _cards(start), start, []
    for source, target, count in line:
        carried.append(_Carry(cards[source][-count], cards[target][-1] if cards[target] else None))
        now = _make(piles, now, cards, (source, target, count))
    return carried


def _replay(
    piles: Piles, start: list[Pile], carried: list[_Carry]
) -> tuple[list[Step], list[Pile], int] | None:
    """The moves, their end, and how many come before the first gain. None if one is illegal."""
    cards, now, before_gain = _cards(start), start, len(carried)
    line: list[Step] = []
    for card, onto in carried:
        source = next((at for at, column in enumerate(cards) if card in column), None)
        ends = [column[-1] if column else None for column in cards]
        if source is None or onto not in ends:
            return None
        step = (source, ends.index(onto), len(cards[source]) - cards[source].index(card))
        if step[2] > now[source].run or source == step[1]:
            return None
        before, now = now, _make(piles, now, cards, step)
        if _gain(before, now, step):
            before_gain = min(before_gain, len(line))
        line.append(step)
    return line, now, before_gain


def _improvements(
    piles: Piles, start: list[Pile], carried: list[_Carry], end: list[int]
) -> Iterator[list[_Carry]]:
    played = _replay(piles, start, carried)
    assert played
    places, before_gain = range(len(carried)), played[2]

    def without(*left_out: int) -> list[_Carry]:
        return [carry for at, carry in enumerate(carried) if at not in left_out]

    tries = [without(at) for at in places]
    for one, other in combinations(places, 2):
        if carried[one].card == carried[other].card:
            # There and back again, or straight to where it ends up.
            tries += [
                without(one, other),
                [*carried[:one], carried[other], *without(other)[one + 1 :]],
            ]
    if before_gain < len(carried):
        for at in reversed(range(before_gain)):
            tries.append([*without(at)[:before_gain], carried[at], *carried[before_gain + 1 :]])
    for each in tries:
        outcome = _replay(piles, start, each)
        if (
            outcome
            and _name(outcome[1]) == end
            and (len(each), outcome[2]) < (len(carried), before_gain)
        ):
            yield each


def _make(
    piles: Piles, columns: list[Pile], cards: list[list[tuple[int, int]]], step: Step
) -> list[Pile]:
    source, target, count = step
    after = piles.after(columns, source, target, count)
    cards[target] = (cards[target] + cards[source][-count:])[: after[target].height]
    del cards[source][-count:]
    return after


def _cards(columns: list[Pile]) -> list[list[tuple[int, int]]]:
    return [[(at, height) for height in range(pile.height)] for at, pile in enumerate(columns)]


def _name(columns: list[Pile]) -> list[int]:
    return sorted(pile.key for pile in columns)


def _moves(line: Sequence[Step]) -> tuple[Play, ...]:
    return tuple(Move(*step) for step in line)
