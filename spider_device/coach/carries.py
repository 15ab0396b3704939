"""Moves told by their cards and not their columns, so that one line can be tried after another."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spider_device.coach.sight import Sight
from spider_device.engine import Move
from spider_device.engine.cards import Card, run_length
from spider_device.engine.table import COLUMNS


class Tagged(NamedTuple):
    """A face-up card, told from its twins by where it lay at the start."""

    card: Card
    column: int
    height: int


class Carry(NamedTuple):
    """A move: the cards that it carries, and the one that they land on, if any."""

    cards: tuple[Tagged, ...]
    onto: Tagged | None

    @property
    def head(self) -> Tagged:
        return self.cards[0]

    def is_like(self, other: "Carry") -> bool:
        """Return whether both put the same card on the same card, or in an empty column."""
        return (self.head, self.onto) == (other.head, other.onto)


class Tracker(NamedTuple):
    """A position in which each face-up card can be followed from the start."""

    sight: Sight
    columns: tuple[tuple[Tagged, ...], ...]

    @classmethod
    def at(cls, sight: Sight) -> "Tracker":
        """Return the tracker that starts from this position."""
        columns = (
            tuple(Tagged(card, column, height) for height, card in enumerate(cards))
            for column, cards in enumerate(sight.face_up)
        )
        return cls(sight, tuple(columns))

    def carry_for(self, move: Move) -> Carry:
        onto = self.columns[move.target]
        return Carry(self.columns[move.source][-move.count :], onto[-1] if onto else None)

    def move_for(self, carry: Carry, *, or_twin: bool = False) -> Move | None:
        """Return the legal move that puts the same card in the same place now, if there is one.

        With `or_twin`, it may land on another card of the same name.
        """
        source = next((at for at, cards in enumerate(self.columns) if carry.head in cards), None)
        if source is None:
            return None
        count = len(self.columns[source]) - self.columns[source].index(carry.head)
        if count > run_length(self.sight.face_up[source]):
            return None
        if carry.onto is None:
            targets = [at for at in range(COLUMNS) if self.sight.is_empty(at)]
        else:
            targets = [at for at in range(COLUMNS) if self.columns[at][-1:] == (carry.onto,)]
            if or_twin:
                name = (carry.onto.card,)
                targets += [at for at in range(COLUMNS) if self.sight.face_up[at][-1:] == name]
        return Move(source, targets[0], count) if targets else None

    def moved(self, *moves: Move) -> "Tracker":
        sight, columns = self.sight, list(self.columns)
        for move in moves:
            sight = sight.moved(move)
            columns[move.target] += columns[move.source][-move.count :]
            # This drops the cards that were carried away, and any run that has left.
            for column in (move.source, move.target):
                columns[column] = columns[column][: len(sight.face_up[column])]
        return Tracker(sight, tuple(columns))


def as_carries(sight: Sight, line: Iterable[Move]) -> list[Carry]:
    """Return a line with each move told by its cards."""
    now, carries = Tracker.at(sight), []
    for move in line:
        carries.append(now.carry_for(move))
        now = now.moved(move)
    return carries


def tried_after(sight: Sight, played: Sequence[Move], line: Sequence[Move]) -> list[Move]:
    """Return the moves `played`, followed by those of a line that can still be made after them."""
    now, moves = Tracker.at(sight).moved(*played), list(played)
    for carry in as_carries(sight, line):
        if move := now.move_for(carry, or_twin=True):
            moves.append(move)
            now = now.moved(move)
    return moves


def brought_forward(sight: Sight, line: Sequence[Move], key: int) -> list[Move]:
    """Return a line to the same end, with all that can wait put after the move at index `key`."""
    best, carries, end = list(line), as_carries(sight, line), sight.moved(*line).layout()
    for at in reversed(range(key)):
        order = [*carries[:at], *carries[at + 1 : key + 1], carries[at], *carries[key + 1 :]]
        moves = _as_moves(sight, order)
        if not moves or sight.moved(*moves).layout() != end:
            continue
        # The move that finishes a run must stay the one that does.
        if _finishes(sight, moves, key - 1) == _finishes(sight, best, key):
            best, carries, key = moves, order, key - 1
    return best


def _as_moves(sight: Sight, carries: Sequence[Carry]) -> list[Move] | None:
    """Return the moves that make all these carries, or None if one is illegal."""
    now, moves = Tracker.at(sight), []
    for carry in carries:
        move = now.move_for(carry)
        if move is None:
            return None
        moves.append(move)
        now = now.moved(move)
    return moves


def _finishes(sight: Sight, line: Sequence[Move], at: int) -> bool:
    """Return whether the move of a line at this index finishes a run."""
    before, target = sight.moved(*line[:at]), line[at].target
    return len(before.moved(line[at]).face_up[target]) < len(before.face_up[target])
