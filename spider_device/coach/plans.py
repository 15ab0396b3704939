"""From a line that the search has found to a plan: no needless move, and a reason at its end."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from spider_device.coach.core.piles import Pile, Piles
from spider_device.engine.table import Move, Play

# A move as the core has it: the source, the target and the count.
Step = tuple[int, int, int]


class Reason(StrEnum):
    """Why a plan is advised. Each is a text key under [hint]."""

    # The gains: it turns up a card, or finishes a run.
    TURNS = "turns"
    FINISHES = "finishes"
    # It empties a column, builds in one suit, or puts cards in order.
    FREES = "frees"
    JOINS = "joins"
    SORTS = "sorts"
    # It does none of those, but the network likes its end better.
    PREPARES = "prepares"
    # It fills the empty columns, so that the classic rule allows a deal.
    FILLS = "fills"
    # The deal: when no move is advised, and as the last choice when some are.
    DEAL = "deal"
    DEAL_ANYWAY = "deal_anyway"


GAINS = (Reason.TURNS, Reason.FINISHES)


class Hint(NamedTuple):
    """A plan, and the reason for it."""

    # The moves up to the one that makes the reason true.
    plan: tuple[Play, ...]
    reason: Reason
    # The column that it is after.
    goal: int | None = None

    @property
    def move(self) -> Play:
        return self.plan[0]


def _columns_in_use(columns: list[Pile]) -> int:
    return len([pile for pile in columns if pile.height])


def _sequences(columns: list[Pile]) -> int:
    """Count the stretches of face-up cards that descend one by one, in whatever suits."""
    return _columns_in_use(columns) + sum(pile.breaks for pile in columns)


def _runs(columns: list[Pile]) -> int:
    """Count the stretches of face-up cards that descend one by one in a single suit."""
    return _sequences(columns) + sum(pile.changes for pile in columns)


# The lesser reasons, the most telling first, and what each leaves fewer of.
_TIDYING: dict[Reason, Callable[[list[Pile]], int]] = {
    Reason.FREES: _columns_in_use,
    Reason.JOINS: _runs,
    Reason.SORTS: _sequences,
}


def hint_for(piles: Piles, start: list[Pile], line: Sequence[Step], *, whole: bool = False) -> Hint:
    """Return the line as a hint, cut where its reason comes true.

    With `whole`, it is cut only at a gain.
    """
    positions = [start]
    for made, step in enumerate(line, 1):
        before, after = positions[-1], piles.after(positions[-1], *step)
        if gain := _gain(before, after, step):
            reason, goal = gain
            return Hint(_moves(line[:made]), reason, goal)
        positions.append(after)
    for reason, count in _TIDYING.items():
        at_first = count(start)
        if count(positions[-1]) < at_first:
            made = next(made for made, now in enumerate(positions) if count(now) < at_first)
            source, target, _ = line[made - 1]
            goal = source if reason is Reason.FREES else target
            return Hint(_moves(line if whole else line[:made]), reason, goal)
    _, last_target, _ = line[-1]
    return Hint(_moves(line), Reason.PREPARES, last_target)


def _gain(before: list[Pile], after: list[Pile], step: Step) -> tuple[Reason, int] | None:
    """Return the reason and the column, if the move has finished a run or turned a card."""
    source, target, _ = step
    if after[target].height < before[target].height:
        return Reason.FINISHES, target
    if after[source].down < before[source].down:
        return Reason.TURNS, source
    return None


def _moves(line: Sequence[Step]) -> tuple[Play, ...]:
    return tuple(Move(*step) for step in line)


# Which card it is: the column and the height that it had at the start.
_Tag = tuple[int, int]


class _Carry(NamedTuple):
    """A move, told by its cards and not its columns, so that it holds when the line changes."""

    # The highest card that is carried, and the one that it goes onto. None is an empty column.
    card: _Tag
    onto: _Tag | None


class _Replay:
    """A line being played from its start, with every card tagged so that it can be followed."""

    def __init__(self, piles: Piles, start: list[Pile]) -> None:
        self._piles, self._columns = piles, start
        self._tags = [
            [(column, height) for height in range(pile.height)] for column, pile in enumerate(start)
        ]
        self.steps: list[Step] = []
        # How many moves come before the first gain. With no gain, it is all of them.
        self.before_gain = 0
        self._has_gained = False

    def make(self, step: Step) -> None:
        """Make a legal move."""
        source, target, count = step
        carried, onto = self._tags[source][-count:], self._tags[target]
        before, after = self._columns, self._piles.after(self._columns, *step)
        self.steps.append(step)
        self._columns = after
        # A finished run leaves, and its tags with it.
        self._tags[target] = (onto + carried)[: after[target].height]
        del self._tags[source][-count:]
        if self._has_gained or _gain(before, after, step):
            self._has_gained = True
        else:
            self.before_gain += 1

    def carry_for(self, step: Step) -> _Carry:
        """Return which card a legal move would now put on which."""
        source, target, count = step
        onto = self._tags[target]
        return _Carry(self._tags[source][-count], onto[-1] if onto else None)

    def step_for(self, carry: _Carry) -> Step | None:
        """Return the move that would do this now, or None if there is no legal one."""
        card, onto = carry
        source = next((column for column, tags in enumerate(self._tags) if card in tags), None)
        ends = [tags[-1] if tags else None for tags in self._tags]
        if source is None or onto not in ends:
            return None
        target = ends.index(onto)
        count = len(self._tags[source]) - self._tags[source].index(card)
        if count > self._columns[source].run or source == target:
            return None
        return source, target, count

    def end(self) -> list[int]:
        """Return the position reached, in a form that is the same for any order of its columns."""
        return sorted(pile.key for pile in self._columns)

    def is_better_than(self, other: "_Replay") -> bool:
        """Return whether this reaches the same end in fewer moves, or as many and gains sooner."""
        ours, theirs = (len(self.steps), self.before_gain), (len(other.steps), other.before_gain)
        return ours < theirs and self.end() == other.end()


def shortened(piles: Piles, start: list[Pile], line: list[Step]) -> list[Step]:
    """Return a line to the same end, from which no move can be left out, and no two made as one.

    What can wait until a card has turned is put off, so that it is done knowing that card.
    """
    carries = _as_carries(piles, start, line)
    while True:
        played = _replay(piles, start, carries)
        assert played
        better = _improved(piles, start, carries, played)
        if better is None:
            return played.steps
        carries = better


def _improved(
    piles: Piles, start: list[Pile], carries: list[_Carry], played: _Replay
) -> list[_Carry] | None:
    """Return the first variant of the line that is better than it, if any is."""
    for variant in _variants(carries, played.before_gain):
        tried = _replay(piles, start, variant)
        if tried and tried.is_better_than(played):
            return variant
    return None


def _as_carries(piles: Piles, start: list[Pile], line: list[Step]) -> list[_Carry]:
    """Return the line with each move told by its cards."""
    replay = _Replay(piles, start)
    carries = []
    for step in line:
        carries.append(replay.carry_for(step))
        replay.make(step)
    return carries


def _replay(piles: Piles, start: list[Pile], carries: list[_Carry]) -> _Replay | None:
    """Make all the moves, and return the replay. None if one is illegal."""
    replay = _Replay(piles, start)
    for carry in carries:
        step = replay.step_for(carry)
        if step is None:
            return None
        replay.make(step)
    return replay


def _variants(carries: list[_Carry], before_gain: int) -> Iterator[list[_Carry]]:
    """Yield the line with one small change each, which may make it better, or illegal."""
    indexes = range(len(carries))
    for index in indexes:
        yield carries[:index] + carries[index + 1 :]
    for first, second in combinations(indexes, 2):
        if carries[first].card == carries[second].card:
            before, after = carries[:first], carries[second + 1 :]
            between = carries[first + 1 : second]
            # The card may have gone there and back again, or could go straight to where it ends up.
            yield [*before, *between, *after]
            yield [*before, carries[second], *between, *after]
    if before_gain < len(carries):
        up_to_gain, after = carries[: before_gain + 1], carries[before_gain + 1 :]
        for index in reversed(range(before_gain)):
            # This move is put off until just after the gain.
            yield [*up_to_gain[:index], *up_to_gain[index + 1 :], carries[index], *after]
