"""A player's games, and what happens to one when it ends or another begins."""

from spider_device.engine import Game
from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.options import Options
from spider_device.player.statistics import RECENT_GAMES, Recent, Tally

# Games with no move in them hold no work, so only the latest few are kept.
MAX_UNTOUCHED_ASIDE = 5


class PlayedGame:
    """A game with what is known about how it was played. A restart keeps all of that."""

    def __init__(self, game: Game, *, proven: bool = False) -> None:
        self.game, self.proven = game, proven
        self.assisted = self.touched = self.undone = False
        # A record that is won already is not the player's win.
        self.counted = game.won

    @property
    def in_progress(self) -> bool:
        return (self.touched or self.game.started) and not self.game.won


class Player:
    def __init__(self, current: PlayedGame, options: Options | None = None) -> None:
        self.current = current
        self.options = options or Options()
        self.aside: list[PlayedGame] = []
        # The numbers of the next deals, proven winnable, by suit count.
        self.proven: dict[int, list[int]] = {suits: [] for suits in SUIT_COUNTS}
        # The deal that is being proven, by suit count.
        self.proving: dict[int, int] = {}
        self.reset_statistics()

    def reset_statistics(self) -> None:
        self.tallies = dict.fromkeys(SUIT_COUNTS, Tally())
        self.recent: tuple[Recent, ...] = ()

    def moved(self, *, back: bool = False) -> None:
        """To be told after every move, undo and restart."""
        self.current.touched = True
        self.current.undone |= back
        if self.current.game.won:
            self._count()

    def begin(self, new: PlayedGame) -> None:
        """Give up the present game for a new one."""
        if self.current.touched:
            self._count()
        self.current = new

    def switch_to(self, other: PlayedGame) -> None:
        """Play another game, and keep the present one if it is unfinished."""
        kept = [] if self.current.game.won else [self.current]
        games = [each for each in [*kept, *self.aside] if not _replaces(other, each)]
        surplus = [each for each in games if not each.in_progress][MAX_UNTOUCHED_ASIDE:]
        self.aside = [each for each in games if each not in surplus]
        self.current = other

    def _count(self) -> None:
        saved, game = self.current, self.current.game
        if saved.counted:
            return
        saved.counted, tally, result = True, self.tallies[game.suits], "lost"
        if game.won:
            tally = tally.with_win(game, assisted=saved.assisted, undone=saved.undone)
            result = "assisted" if saved.assisted else "won"
        self.tallies[game.suits] = tally if game.won else tally.with_loss()
        if game.number:
            latest = Recent(game.suits, game.number, result, saved.proven or game.won)
            self.recent = (latest, *self.recent)[:RECENT_GAMES]


def _replaces(new: PlayedGame, old: PlayedGame) -> bool:
    """Opening the same game twice leaves no copy behind, unless that one has been played."""
    same = (new.game.start, new.game.history) == (old.game.start, old.game.history)
    return new is old or (same and not old.touched)
