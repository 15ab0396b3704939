"""A game, with what is known about how it was played."""

from typing import NamedTuple

from spider_device.engine import Game, Table
from spider_device.engine.table import COLUMNS
from spider_device.player.dealing import Deal
from spider_device.player.hinted import MOST_FOR_A_BEST, Hinted
from spider_device.player.lines import Line, Lines, Reach
from spider_device.player.options import Level

_STOCK_AT_FIRST = 50
_FACE_DOWN_AT_FIRST = [4] * 6 + [5] * 4


class PlayedGame(NamedTuple):
    """A game and its marks. A restart keeps the marks."""

    game: Game
    lines: Lines
    level: Level = Level.ANY
    # The deal is known to be winnable.
    proven: bool = False
    # It is the deal of a day that has come.
    daily: bool = False
    # It is a full deal, played here from its first move.
    from_start: bool = False
    # The player has made a move, an undo or a restart.
    touched: bool = False
    # The player has undone or restarted.
    undone: bool = False
    assisted: bool = False
    # The statistics have it, or never will.
    counted: bool = False
    # A line was taken up from an older save, which didn't say what it had cost: in time, or in
    # the steps of the classic score.
    untimed: bool = False
    uncharged: bool = False
    hinted: Hinted = Hinted()
    # The best figures that its win has just set, by their names in a tally.
    bests: tuple[str, ...] = ()

    @classmethod
    def opened(cls, game: Game) -> "PlayedGame":
        """Return a game that is new here, such as one from a game record."""
        line = played_line(game)
        from_start = not line and is_full_deal(game.start)
        lines = Lines(line, Reach.of(line, game.table))
        return cls(game, lines, from_start=from_start, counted=not from_start)

    @classmethod
    def dealt(cls, deal: Deal) -> "PlayedGame":
        played = cls.opened(Game.numbered(deal.suits, deal.number, deal.rules))
        return played._replace(proven=deal.proven, level=deal.level)

    @property
    def in_progress(self) -> bool:
        return (self.touched or self.game.started) and not self.game.won

    @property
    def other_line(self) -> Line:
        """The line that the player can go over to, or an empty one."""
        return self.lines.other_than(self.game.history.turns)

    @property
    def hinted_turns(self) -> frozenset[int]:
        """The indexes of the turns that the coach chose, those that can be redone included."""
        return self.hinted.turns_along(self.game.start, self.game.history.turns)

    def would_lose_its_bests(self, hinted_moves: int) -> bool:
        """Return whether so many more hinted moves would be what keeps a win from setting bests."""
        can_set_them = not (self.counted or self.assisted) and self.hinted.allows_a_best
        return can_set_them and self.hinted.moves + hinted_moves > MOST_FOR_A_BEST

    def to_its_end(self) -> Game:
        """Return a copy of the game, with the turns that can be redone played too."""
        whole = Game(self.game.start, self.game.suits, self.game.number)
        for turn in self.game.history.turns:
            whole.play(*turn)
        return whole


def played_line(game: Game) -> Line:
    """Return the turns that lead to the present table."""
    history = game.history
    return history.turns[: history.played]


def is_full_deal(table: Table) -> bool:
    return (
        len(table.stock) == _STOCK_AT_FIRST
        and sorted(table.face_down) == _FACE_DOWN_AT_FIRST
        and all(len(table.face_up(column)) == 1 for column in range(COLUMNS))
    )
