"""The model of one game: its lines, its clock and its marks. It uses the engine alone."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from spider_device.engine import Game

CLOCK_STOPS_AFTER = 120


class Deal(NamedTuple):
    suits: int
    number: int

    @classmethod
    def of_day(cls, suits, day):
        return cls(suits, int(f"{day:%Y%m%d}"))

    @property
    def day(self):
        """The day whose deal it is. None unless its number is a date, as YYYYMMDD."""
        digits = str(self.number)
        try:
            return date.fromisoformat(digits) if len(digits) == 8 else None
        except ValueError:
            return None


class Played(NamedTuple):
    """A game. Each method gives the game as it is afterwards."""

    deal: Deal
    rules: str = "house"
    # What the classic score charges for: each move of cards, and each undo.
    steps: int = 0
    # The present line, with the turns that can be redone, and how many of its turns are played.
    line: tuple = ()
    played: int = 0
    seconds: int = 0
    # The line that went furthest, and the line that was left for it. The second is None once
    # yet another line has been tried, since no rule says whether it is still kept then.
    furthest: tuple = ()
    left: tuple | None = ()
    # What the clock said at the restart that cut off the furthest line, if one has.
    cut_off_at: int | None = None
    moved: bool = False
    undone: bool = False
    assisted: bool = False
    counted: bool = False
    # Its day had come when it was dealt, when it was won, or when the program started with it.
    day_has_come: bool = False

    @property
    def table(self):
        return self.table_after(self.played)

    @property
    def moves(self):
        return sum(map(len, self.line[: self.played]))

    @property
    def in_progress(self):
        return self.moved and not self.table.won

    @property
    def other_line(self):
        """The furthest line, or while that is the present one, the line that was left for it."""
        for line in (self.furthest, self.left or ()):
            if not begins_with(self.line, line):
                return line
        return ()

    def is_begun_as(self, days_deal):
        return self.deal == days_deal and self.day_has_come

    def table_after(self, turns):
        return _replay(self.deal, self.rules, self.line).tables[turns]

    def all_in_sight(self, turns):
        table = self.table_after(turns)
        return not table.stock and not any(table.face_down)

    def score(self, scoring):
        points = _replay(self.deal, self.rules, self.line[: self.played]).points
        if scoring == "standard":
            return points
        if scoring == "classic":
            return max(0, 500 - self.steps + 100 * len(self.table.finished))
        bonus = 700_000 // max(self.seconds, 30) if self.table.won else 0
        return max(0, points - 2 * (self.seconds // 10)) + bonus

    def wait(self, seconds):
        """Time at the table with no press. The clock runs from the first move until the win."""
        if not self.line or self.table.won:
            return self
        return self._replace(seconds=self.seconds + min(seconds, CLOCK_STOPS_AFTER))

    def play(self, turns):
        """New turns. Of two lines that went equally far, the later is the furthest."""
        line = self.line[: self.played] + turns
        game = self._replace(
            line=line, played=len(line), moved=True, steps=self._steps_to(line, self.played)
        )
        if self._reach(line) < self._reach(self.furthest):
            return game._replace(left=None) if self.left else game
        left = self.left if begins_with(line, self.furthest) else ()
        return game._replace(furthest=line, left=left, cut_off_at=None)

    def go_to(self, played):
        """To a point of the present line: by undo, redo, the timeline, a review or the solver."""
        steps = self._steps_to(self.line[:played], min(played, self.played))
        return self._replace(played=played, steps=steps, undone=self.undone or played < self.played)

    def go_to_other_line(self, played):
        """A line from before a restart brings its time back, once."""
        line = self.other_line
        only_forward = begins_with(line[:played], self.line[: self.played])
        ours = self.line[: self.played]
        fork = max(n for n in range(self.played + 1) if begins_with(line[:played], ours[:n]))
        return self._replace(
            steps=self._steps_to(line[:played], fork),
            line=line,
            played=played,
            left=() if begins_with(line, self.line) else self.line,
            seconds=self.seconds + (self.cut_off_at or 0),
            cut_off_at=None,
            undone=self.undone or not only_forward,
        )

    def restart(self):
        """It counts as an undo, and clears the clock. Only the furthest line is kept."""
        cut_off_at = self.seconds if self.cut_off_at is None else self.cut_off_at
        return self._replace(
            line=(), played=0, steps=0, seconds=0, left=(), cut_off_at=cut_off_at, undone=True
        )

    def see_solver(self, turns):
        """The solver's word on the table after so many turns. It is help if a card is hidden."""
        return self if self.all_in_sight(turns) else self._replace(assisted=True)

    def _steps_to(self, line, fork):
        """After undoing to the fork, and then moving to the end of the line."""
        moves = [move for turn in line[fork:] for move in turn if move != "deal"]
        return self.steps + self.played - fork + len(moves)

    def _reach(self, line):
        """How far a line went: cards turned up, rows dealt and runs finished, and then turns."""
        end = _replay(self.deal, self.rules, line).table
        return len(end.finished) - sum(end.face_down) - len(end.stock) // 10, len(line)


def begins_with(line, start):
    return line[: len(start)] == start


@lru_cache(maxsize=256)
def _replay(deal, rules, line):
    game = Game.numbered(*deal, rules)
    for turn in line:
        game.play(*turn)
    return game
