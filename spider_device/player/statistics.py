"""How the games have gone, for each suit count."""

from collections.abc import Callable
from typing import NamedTuple

from spider_device.engine import Game

RECENT_GAMES = 10
BESTS = ("best_time", "fewest_moves", "best_timed_score", "best_standard_score", "best_streak")


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    assisted: int = 0
    without_undo: int = 0
    streak: int = 0
    best_streak: int = 0
    # The solver's wins set no records.
    best_time: int | None = None
    fewest_moves: int | None = None
    best_timed_score: int | None = None
    best_standard_score: int | None = None

    def with_loss(self) -> "Tally":
        return self._replace(played=self.played + 1, streak=0)

    def with_win(self, game: Game, *, assisted: bool, undone: bool) -> "Tally":
        tally = self._replace(
            played=self.played + 1,
            won=self.won + 1,
            streak=self.streak + 1,
            best_streak=max(self.best_streak, self.streak + 1),
        )
        if assisted:
            return tally._replace(assisted=self.assisted + 1)
        return tally._replace(
            without_undo=self.without_undo + (not undone),
            best_time=_least(self.best_time, int(game.seconds)),
            fewest_moves=_least(self.fewest_moves, len(game.moves)),
            best_timed_score=max(self.best_timed_score or 0, game.score("timed")),
            best_standard_score=max(self.best_standard_score or 0, game.score("standard")),
        )

    def bests_since(self, earlier: "Tally") -> tuple[str, ...]:
        """One win is no streak."""
        changed = (name for name in BESTS if getattr(self, name) != getattr(earlier, name))
        return tuple(name for name in changed if name != "best_streak" or self.streak > 1)

    def followed_by(self, later: "Tally") -> "Tally":
        def both(pick: Callable[..., int | None], name: str) -> int | None:
            values = (getattr(self, name), getattr(later, name))
            return pick((value for value in values if value is not None), default=None)

        streak = later.streak + self.streak * (later.won == later.played)
        return Tally(
            self.played + later.played,
            self.won + later.won,
            self.assisted + later.assisted,
            self.without_undo + later.without_undo,
            streak,
            max(self.best_streak, later.best_streak, streak),
            both(min, "best_time"),
            both(min, "fewest_moves"),
            both(max, "best_timed_score"),
            both(max, "best_standard_score"),
        )


class Recent(NamedTuple):
    suits: int
    number: int
    # "won", "assisted" or "lost".
    result: str
    winnable: bool
    # The place of its moves among the games that have ended, or 0 if they were not kept.
    place: int = 0


def _least(best: int | None, new: int) -> int:
    return new if best is None else min(best, new)
