"""What the time since the last press does to the game's clock and to the backlight."""

from spider_device.boards.board import Board
from spider_device.engine import Game

# Seconds after the last press.
CLOCK_STOPS_AFTER = 120
# The share of the full brightness that a dimmed panel has.
_DIMMED = 0.25


class Idle:
    """The time now and that of the last press, in seconds on a monotonic clock."""

    def __init__(self, board: Board, now: float) -> None:
        self.now = self.last_press = now
        self._waking = False
        self._dim_after = 0.0 if board.eink else board.dim_after
        self._sleep_after = 0.0 if board.eink else board.sleep_after

    def advance(self, now: float) -> float:
        """Move on to this time. Return the seconds that a running game's clock gains by it."""
        gained = min(now, self.last_press + CLOCK_STOPS_AFTER) - self.now
        self.now = now
        return max(gained, 0)

    def only_wakes(self, *, repeat: bool) -> bool:
        """Note a press. True if it wakes the panel, or is held since, and must do nothing else."""
        self._waking = self.asleep or (self._waking and repeat)
        # A direction can be held down in a pocket.
        if not repeat:
            self.last_press = self.now
        return self._waking

    def past(self, seconds: float) -> bool:
        """Return whether so long has passed since the last press. 0 means never."""
        return bool(seconds) and self.now >= self.last_press + seconds

    @property
    def asleep(self) -> bool:
        return self.past(self._sleep_after)

    @property
    def light(self) -> float:
        """The share of the player's brightness that the backlight should have."""
        if self.asleep:
            return 0
        return _DIMMED if self.past(self._dim_after) else 1

    def deadlines(self, ticking: Game | None) -> list[float]:
        """Return when the light next changes, and when a `ticking` game's clock next does."""
        limits = (self._dim_after, self._sleep_after)
        times = [self.last_press + limit for limit in limits if limit and not self.past(limit)]
        if ticking and not self.past(CLOCK_STOPS_AFTER) and not self.asleep:
            times.append(self.now + max(0.001, 1 - ticking.seconds % 1))
        return times
