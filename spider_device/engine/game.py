"""A game: the first table, the moves since, and the score."""

from functools import reduce
from typing import NamedTuple

from spider_device.engine.deals import deal
from spider_device.engine.table import DEAL, HOUSE, IllegalMove, Move, Play, Table

SCORING_SYSTEMS = ("timed", "standard", "classic")
# In timed scoring a win earns this, divided by its seconds. A quicker win counts as this quick.
WIN_BONUS, _QUICKEST_WIN = 700_000, 30
# Timed scoring takes this many points for every so many seconds.
_PENALTY, _PENALTY_EVERY = 2, 10
# Classic scoring starts with so many points, and a finished run earns so many.
_CLASSIC_START, _CLASSIC_RUN = 500, 100


class _Position(NamedTuple):
    """A table, and the points earned on the way to it."""

    table: Table
    points: int


# The moves that one undo takes back.
Turn = tuple[Play, ...]


class History(NamedTuple):
    """Every turn of a game, the undone ones included, and how many of them are played."""

    turns: tuple[Turn, ...]
    played: int


def after_turn(table: Table, turn: Turn) -> Table:
    """Return the table after all of a turn's moves."""
    return reduce(Table.play, turn, table)


def count_moves_of_cards(turn: Turn) -> int:
    return len(turn) - turn.count(DEAL)


class Game:
    """A game being played, with undo, redo and a score.

    It has no clock of its own: whoever runs the game adds to `seconds`.
    """

    def __init__(self, start: Table, suits: int, number: int | None = None) -> None:
        self.start = start
        self.suits = suits
        self.number = number
        self.restart()

    @classmethod
    def numbered(cls, suits: int, number: int, rules: str = HOUSE) -> "Game":
        """Return a new game of a numbered deal."""
        return cls(deal(suits, number, rules), suits, number)

    def restart(self) -> None:
        """Begin the same game again, with no moves to redo and the clock at zero."""
        self.seconds = 0.0
        # Every move of cards that has been made, undone or not, and every undo.
        self.steps = 0
        # The undone turns are kept too, with their positions, for redo.
        self._turns: list[Turn] = []
        self._positions = [_Position(self.start, 0)]
        self._played = 0

    @property
    def table(self) -> Table:
        return self._positions[self._played].table

    @property
    def rules(self) -> str:
        """The rule that it was dealt under: "house" or "classic"."""
        return self.start.rules

    @property
    def won(self) -> bool:
        return self.table.won

    @property
    def points(self) -> int:
        return self._positions[self._played].points

    @property
    def moves(self) -> list[Play]:
        """The moves that lead from the start to the present table."""
        return [move for turn in self._turns[: self._played] for move in turn]

    @property
    def tables(self) -> list[Table]:
        """The first table, and the one after each turn played."""
        return [position.table for position in self._positions[: self._played + 1]]

    @property
    def history(self) -> History:
        """Every turn, the undone ones included, and how many of them are played."""
        return History(tuple(self._turns), self._played)

    @property
    def can_undo(self) -> bool:
        return self._played > 0

    @property
    def can_redo(self) -> bool:
        return self._played < len(self._turns)

    @property
    def started(self) -> bool:
        """Whether a turn has been made, even an undone one, or time has passed."""
        return bool(self._turns or self.seconds)

    def score(self, system: str = "timed") -> int:
        """Return the score by one of the SCORING_SYSTEMS."""
        if system not in SCORING_SYSTEMS:
            raise ValueError("the scoring system is 'timed', 'standard' or 'classic'")
        if system == "standard":
            return self.points
        if system == "classic":
            return max(0, _CLASSIC_START - self.steps + _CLASSIC_RUN * len(self.table.finished))
        seconds = int(self.seconds)
        penalty = _PENALTY * (seconds // _PENALTY_EVERY)
        bonus = WIN_BONUS // max(seconds, _QUICKEST_WIN) if self.won else 0
        return max(0, self.points - penalty) + bonus

    def play(self, move: Play, *more: Play) -> None:
        """Make one turn, which `undo` takes back whole. IllegalMove leaves the game as it was."""
        table, points = self._positions[self._played]
        # A caller may give a move as any three numbers.
        turn: Turn = tuple([DEAL if given == DEAL else Move(*given) for given in (move, *more)])
        for play in turn:
            before, table = table, table.play(play)
            points += before.points_for(play)
        self._turns[self._played :] = [turn]
        self.steps += count_moves_of_cards(turn)
        self._played += 1
        self._positions[self._played :] = [_Position(table, points)]

    def undo(self) -> Turn:
        """Take back the last turn, and return it."""
        if not self.can_undo:
            raise IllegalMove("no_undo", "there is no move to undo")
        self._played -= 1
        self.steps += 1
        return self._turns[self._played]

    def redo(self) -> Turn:
        """Make the last undone turn again, and return it."""
        if not self.can_redo:
            raise IllegalMove("no_redo", "there is no move to redo")
        turn = self._turns[self._played]
        self._played += 1
        self.steps += count_moves_of_cards(turn)
        return turn
