"""The lines of play that a game keeps while another is tried."""

from typing import NamedTuple

from spider_device.engine import Table
from spider_device.engine.game import Turn, count_moves_of_cards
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


class Attempt(NamedTuple):
    """What a restart took off the clock and the classic score. None where a save doesn't say."""

    seconds: float | None
    steps: int | None
    # How many turns along the furthest line those steps had brought the player.
    turns: int = 0


class Lines(NamedTuple):
    """The line that went furthest, and the one that was left to go back to it."""

    furthest: Line
    reach: Reach
    left: Line = ()
    # The attempt that made the furthest line, if a restart has ended it. To take up any of that
    # line is to pay for it.
    unpaid: Attempt | None = None

    def other_than(self, present: Line) -> Line:
        """Return the furthest line, or while that is being played, the one that was left for it."""
        for line in (self.furthest, self.left):
            if not begins_with(present, line):
                return line
        return ()

    def after_playing(self, line: Line, end: Table) -> "Lines":
        """Return the lines once play has followed `line` to the table `end`."""
        reach = Reach.of(line, end)
        if reach < self.reach:
            return self
        return Lines(line, reach, self.left if begins_with(line, self.furthest) else ())

    def after_leaving(self, present: Line, other: Line) -> "Lines":
        """The lines once `present` is left for `other`, with the earlier attempt paid for."""
        left = () if begins_with(other, present) else present
        return self._replace(left=left, unpaid=None)

    def after_restart(self, played: Line, seconds: float | None, steps: int | None) -> "Lines":
        """Return the lines after a restart, which found these turns played at this cost."""
        if self.unpaid:
            # The furthest line is from an earlier attempt still.
            return self
        turns = shared_turns(played, self.furthest)
        if steps is not None:
            steps += steps_between(played, played[:turns])
        return self._replace(left=(), unpaid=Attempt(seconds, steps, turns))


def steps_between(start: Line, end: Line) -> int:
    """Return the undos and moves of cards that lead from one line's end to the other's."""
    fork = shared_turns(start, end)
    return len(start) - fork + sum(map(count_moves_of_cards, end[fork:]))


def begins_with(line: Line, start: Line) -> bool:
    return line[: len(start)] == start


def shared_turns(line: Line, other: Line) -> int:
    """Return how many turns the two lines begin with alike."""
    for count, (turn, other_turn) in enumerate(zip(line, other, strict=False)):
        if turn != other_turn:
            return count
    return min(len(line), len(other))
