"""A player's games, and what happens to one when it ends or another begins."""

from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.options import Options
from spider_device.player.played import PlayedGame, SetAside
from spider_device.player.statistics import RECENT_GAMES, Recent, Tally

# Games with no move in them hold no work, so only the latest few are kept.
MAX_UNTOUCHED_ASIDE = 5


class Player:
    def __init__(self, current: PlayedGame, options: Options | None = None) -> None:
        self.current = current
        self.options = options or Options()
        # The latest first.
        self.aside: tuple[SetAside, ...] = ()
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

    def switch_to(self, other: PlayedGame, was: SetAside | None = None) -> None:
        """Play another game, and keep the present one if it is unfinished."""
        self._set_aside(self.current)
        # Opening the same game twice leaves no copy behind, unless that one has been played.
        same = SetAside.of(other.packed(), 0).fingerprint
        games = [g for g in self.aside if g is not was and (g.touched or g.fingerprint != same)]
        surplus = [each for each in games if not each.in_progress][MAX_UNTOUCHED_ASIDE:]
        self.aside = tuple(each for each in games if each not in surplus)
        self.current = other

    def take_in(self, earlier: "Player") -> None:
        """Add what was stored, but could not be read when this player began from nothing."""
        self.aside += earlier.aside
        self._set_aside(earlier.current)
        self.tallies = {s: earlier.tallies[s].followed_by(self.tallies[s]) for s in SUIT_COUNTS}
        self.recent = (*self.recent, *earlier.recent)[:RECENT_GAMES]
        choices = zip(self.options, Options(), earlier.options, strict=True)
        self.options = Options._make(old if new == usual else new for new, usual, old in choices)

    def _set_aside(self, played: PlayedGame) -> None:
        if not played.game.won:
            place = max((game.place for game in self.aside), default=0) + 1
            self.aside = (SetAside.of(played.packed(), place), *self.aside)

    def _count(self) -> None:
        played, game = self.current, self.current.game
        if played.counted:
            return
        played.counted, tally, result = True, self.tallies[game.suits], "lost"
        if game.won:
            tally = tally.with_win(game, assisted=played.assisted, undone=played.undone)
            result = "assisted" if played.assisted else "won"
        self.tallies[game.suits] = tally if game.won else tally.with_loss()
        if game.number:
            latest = Recent(game.suits, game.number, result, played.proven or game.won)
            self.recent = (latest, *self.recent)[:RECENT_GAMES]
