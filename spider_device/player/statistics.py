"""How the games have gone, for each suit count."""

from typing import NamedTuple

from spider_device.player.played import PlayedGame

BESTS = (
    "best_time",
    "fewest_moves",
    "best_timed_score",
    "best_standard_score",
    "best_classic_score",
    "best_streak",
)


class Tally(NamedTuple):
    """The statistics of one suit count. A best figure is None until a win has set it."""

    played: int = 0
    won: int = 0
    assisted: int = 0
    without_undo: int = 0
    streak: int = 0
    best_streak: int = 0
    best_time: int | None = None
    fewest_moves: int | None = None
    best_timed_score: int | None = None
    best_standard_score: int | None = None
    best_classic_score: int | None = None

    def with_loss(self) -> "Tally":
        return self._replace(played=self.played + 1, streak=0)

    def with_win(self, played: PlayedGame) -> "Tally":
        """An assisted win counts as a win, but sets no best time, moves or score."""
        game = played.game
        win = Tally(played=1, won=1, streak=1)
        if played.assisted:
            return self.followed_by(win._replace(assisted=1))
        win = win._replace(
            without_undo=0 if played.undone else 1,
            fewest_moves=len(game.moves),
            best_standard_score=game.score("standard"),
            best_classic_score=game.score("classic"),
        )
        if not played.untimed:
            win = win._replace(best_time=int(game.seconds), best_timed_score=game.score("timed"))
        return self.followed_by(win)

    def followed_by(self, later: "Tally") -> "Tally":
        """The tally of these games and then the later ones."""
        is_unbroken = later.won == later.played
        streak = self.streak + later.streak if is_unbroken else later.streak
        return Tally(
            played=self.played + later.played,
            won=self.won + later.won,
            assisted=self.assisted + later.assisted,
            without_undo=self.without_undo + later.without_undo,
            streak=streak,
            best_streak=max(self.best_streak, later.best_streak, streak),
            best_time=_least(self.best_time, later.best_time),
            fewest_moves=_least(self.fewest_moves, later.fewest_moves),
            best_timed_score=_most(self.best_timed_score, later.best_timed_score),
            best_standard_score=_most(self.best_standard_score, later.best_standard_score),
            best_classic_score=_most(self.best_classic_score, later.best_classic_score),
        )

    def bests_since(self, earlier: "Tally") -> tuple[str, ...]:
        """The names of the best figures that are new. One win is no streak."""
        new = [name for name in BESTS if getattr(self, name) != getattr(earlier, name)]
        return tuple(name for name in new if name != "best_streak" or self.streak > 1)


def _least(*figures: int | None) -> int | None:
    return min((figure for figure in figures if figure is not None), default=None)


def _most(*figures: int | None) -> int | None:
    return max((figure for figure in figures if figure is not None), default=None)
