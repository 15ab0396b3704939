"""A player's games, and what happens to one when another begins."""

from spider_device.engine import Game
from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.options import Options

# Games with no move in them hold no work, so only the latest few are kept.
MAX_UNTOUCHED_ASIDE = 5


class SavedGame:
    """A game with what is known about how it was played."""

    def __init__(self, game: Game, *, proven: bool = False, assisted: bool = False) -> None:
        self.game, self.proven, self.assisted = game, proven, assisted

    @property
    def in_progress(self) -> bool:
        return self.game.started and not self.game.won


class Player:
    def __init__(self, current: SavedGame, options: Options | None = None) -> None:
        self.current = current
        self.options = options or Options()
        self.aside: list[SavedGame] = []
        # The numbers of the next deals, proven winnable, by suit count.
        self.proven: dict[int, list[int]] = {suits: [] for suits in SUIT_COUNTS}

    def begin(self, new: SavedGame) -> None:
        """Give up the present game for a new one."""
        self.current = new

    def switch_to(self, other: SavedGame) -> None:
        """Play another game, and keep the present one if it is unfinished."""
        kept = [] if self.current.game.won else [self.current]
        games = [each for each in [*kept, *self.aside] if not _same(each.game, other.game)]
        surplus = [each for each in games if not each.game.started][MAX_UNTOUCHED_ASIDE:]
        self.aside = [each for each in games if each not in surplus]
        self.current = other


def _same(one: Game, other: Game) -> bool:
    return (one.start, one.history, one.seconds) == (other.start, other.history, other.seconds)
