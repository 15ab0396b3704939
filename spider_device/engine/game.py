"""A game: the first table, the moves since, and the score."""

from functools import reduce
from typing import NamedTuple

from spider_device.engine.deals import deal
from spider_device.engine.table import DEAL, IllegalMove, Move, Play, Table

SCORING_SYSTEMS = ("timed", "standard")
WIN_BONUS = 700_000


class _Position(NamedTuple):
    table: Table
    points: int


Turn = tuple[Play, ...]


class History(NamedTuple):
    """Every turn of a game, the undone ones included, and how many of them are played."""

    turns: tuple[Turn, ...]
    played: int


def after_turn(table: Table, turn: Turn) -> Table:
    return reduce(Table.play, turn, table)


class Game:
    """Has no clock of its own: whoever runs the game adds to `seconds`."""

    def __init__(self, start: Table, suits: int, number: int | None = None) -> None:
        self.start = start
        self.suits = suits
        self.number = number
        self.restart()

    @classmethod
    def numbered(cls, suits: int, number: int) -> "Game":
        return cls(deal(suits, number), suits, number)

    def restart(self) -> None:
        """Begin the same game again, with no moves to redo and the clock at zero."""
        self.seconds = 0.0
        self._positions = [_Position(self.start, 0)]
        self._turns: list[Turn] = []
        self._at = 0

    @property
    def table(self) -> Table:
        return self._positions[self._at].table

    @property
    def won(self) -> bool:
        return self.table.won

    @property
    def points(self) -> int:
        return self._positions[self._at].points

    @property
    def moves(self) -> list[Play]:
        """The moves that lead from the start to the present table."""
        return [move for turn in self._turns[: self._at] for move in turn]

    @property
    def tables(self) -> list[Table]:
        """The first table, and the one after each turn played."""
        return [position.table for position in self._positions[: self._at + 1]]

    @property
    def history(self) -> History:
        """Every turn, the undone ones included, and how many of them are played."""
        return History(tuple(self._turns), self._at)

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._turns)

    @property
    def started(self) -> bool:
        return bool(self._turns or self.seconds)

    def score(self, system: str = "timed") -> int:
        if system not in SCORING_SYSTEMS:
            raise ValueError("the scoring system is 'timed' or 'standard'")
        if system == "standard":
            return self.points
        seconds = int(self.seconds)
        bonus = WIN_BONUS // max(seconds, 30) if self.won else 0
        return max(0, self.points - 2 * (seconds // 10)) + bonus

    def play(self, move: Play, *more: Play) -> None:
        """Make one turn, which `undo` takes back whole. IllegalMove leaves the game as it was."""
        table, points = self._positions[self._at]
        turn: Turn = tuple(DEAL if each == DEAL else Move(*each) for each in (move, *more))
        for each in turn:
            before, table = table, table.play(each)
            points += before.points_for(each)
        self._turns[self._at :] = [turn]
        self._at += 1
        self._positions[self._at :] = [_Position(table, points)]

    def undo(self) -> Turn:
        if not self.can_undo:
            raise IllegalMove("no_undo", "there is no move to undo")
        self._at -= 1
        return self._turns[self._at]

    def redo(self) -> Turn:
        if not self.can_redo:
            raise IllegalMove("no_redo", "there is no move to redo")
        self._at += 1
        return self._turns[self._at - 1]
