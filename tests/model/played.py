"""The model of one game: its lines, its clock and its marks. It uses the engine alone."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from spider_device.engine import Game

CLOCK_STOPS_AFTER = 120
FIRST_DAY = date(2026, 1, 1)


class Deal(NamedTuple):
    suits: int
    number: int

    @classmethod
    def of_day(cls, suits, day):
        return cls(suits, int(f"{day:%Y%m%d}"))

    @property
    def day(self):
        """The day whose deal it is. None unless its number is a date since 2026, as YYYYMMDD."""
        digits = str(self.number)
        try:
            day = date.fromisoformat(digits) if len(digits) == 8 else None
        except ValueError:
            return None
        return day if day and day >= FIRST_DAY else None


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
    # The game as it stood at the restart that cut off the furthest line, if one has.
    cut_off: "Played | None" = None
    # The tables and moves that a hint has shown and that are not made yet, and how many were made.
    shown: frozenset = frozenset()
    hinted: int = 0
    moved: bool = False
    undone: bool = False
    assisted: bool = False
    counted: bool = False
    # Its day had come when it was dealt or taken up, or when the program started with it.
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
        """Whether it is that deal and still counts, be it begun on the day or before."""
        return self.deal == days_deal and not self.counted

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
        game = self._walk(line, len(line))._replace(moved=True)
        if self._reach(line) < self._reach(self.furthest):
            return game._replace(left=None) if self.left else game
        left = self.left if begins_with(line, self.furthest) else ()
        return game._replace(furthest=line, left=left, cut_off=None)

    def finish(self, moves):
        """A finish is one turn, and none of its moves is hinted."""
        return self.play((moves,))._replace(shown=self.shown, hinted=self.hinted)

    def go_to(self, played):
        """To a point of the present line: by undo, redo, the timeline, a review or the solver."""
        return self._walk(self.line, played)

    def go_to_other_line(self, played):
        """A line from before a restart costs all that it would have with no restart, once."""
        line, earlier = self.other_line, self.cut_off
        left = () if begins_with(line, self.line) else self.line
        game = self._walk(line, played)._replace(left=left, cut_off=None)
        if earlier is None:
            return game
        # The new attempt pays for its own moves, and for undoing those that stray from the line.
        own_steps = self._walk(self.line, self._fork(line[:played])).steps
        steps = own_steps + earlier._walk(line, played).steps
        return game._replace(steps=steps, seconds=self.seconds + earlier.seconds)

    def restart(self):
        """It counts as an undo, and clears the clock and the steps. The furthest line is kept."""
        cut_off = self.cut_off or self
        return self._replace(
            line=(), played=0, steps=0, seconds=0, left=(), cut_off=cut_off, undone=True
        )

    def see_hint(self, move):
        return self._replace(shown=self.shown | {(self.table, move)})

    def see_solver(self, turns):
        """The solver's word on the table after so many turns. It is help if a card is hidden."""
        return self if self.all_in_sight(turns) else self._replace(assisted=True)

    def _walk(self, line, played):
        """Undo to where the lines part, and move on from there, a step at a time."""
        fork = self._fork(line[:played])
        steps, shown = self.steps + self.played - fork, self.shown
        table = self.table_after(fork)
        for move in (move for turn in line[fork:played] for move in turn):
            steps += move != "deal"
            shown -= {(table, move)}
            table = table.play(move)
        return self._replace(
            line=line,
            played=played,
            steps=steps,
            shown=shown,
            hinted=self.hinted + len(self.shown - shown),
            undone=self.undone or fork < self.played,
        )

    def _fork(self, line):
        """How many of the turns played this line begins with."""
        return next(n for n in range(self.played, -1, -1) if begins_with(line, self.line[:n]))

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
