"""The lines of play that a game keeps while another is tried."""

from typing import NamedTuple

from spider_device.engine import Table
from spider_device.engine.game import Turn
from spider_device.engine.table import COLUMNS

Line = tuple[Turn, ...]


class Reach(NamedTuple):
    """How far a line went. The greater went further."""

    # Each card turned, row dealt and run finished is one more.
    progress: int
    turns: int

    @classmethod
    def of(cls, line: Line, end: Table) -> "Reach":
        still_to_do = sum(end.face_down) + len(end.stock) // COLUMNS
        return cls(len(end.finished) - still_to_do, len(line))


class Lines(NamedTuple):
    """The line that went furthest, and the one that was left to go back to it."""

    furthest: Line
    reach: Reach
    left: Line = ()
    # The furthest line is from before a restart, and has not been taken up since.
    restarted: bool = False
    # What that restart took off the clock, and taking up the line puts back on it.
    # None where an older save doesn't say.
    seconds_owed: float | None = 0.0

    def other_than(self, present: Line) -> Line:
        """The furthest line, or while that is being played, the one that was left for it."""
        for line in (self.furthest, self.left):
            if not begins_with(present, line):
                return line
        return ()

    def after_playing(self, line: Line, end: Table) -> "Lines":
        """The lines once play has followed `line` to the table `end`."""
        reach = Reach.of(line, end)
        if reach < self.reach:
            return self
        return Lines(line, reach, self.left if begins_with(line, self.furthest) else ())

    def after_leaving(self, present: Line, other: Line) -> "Lines":
        """The lines once `present` is left for `other`, with any time that was owed paid."""
        left = () if begins_with(other, present) else present
        return self._replace(left=left, restarted=False, seconds_owed=0.0)

    def after_restart(self, seconds: float | None) -> "Lines":
        """The lines once a restart has taken `seconds` off the clock."""
        owed = self.seconds_owed if self.restarted else seconds
        return self._replace(left=(), restarted=True, seconds_owed=owed)


def begins_with(line: Line, start: Line) -> bool:
    return line[: len(start)] == start


def shared_turns(line: Line, other: Line) -> int:
    """How many turns the two lines begin with alike."""
    for count, (turn, other_turn) in enumerate(zip(line, other, strict=False)):
        if turn != other_turn:
            return count
    return min(len(line), len(other))
