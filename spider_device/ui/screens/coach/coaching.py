"""A coached game at the table: which turn is to be checked for a blunder."""

from typing import TYPE_CHECKING

from spider_device.coach.findings import all_in_sight
from spider_device.engine import Game, Table
from spider_device.engine.table import hide_the_same
from spider_device.player.changes import Redo
from spider_device.ui.events import Effects, Turned
from spider_device.ui.session import Session

if TYPE_CHECKING:
    from spider_device.coach.jobs import CheckTurn


class Coaching:
    """The table's part that has the player's latest turn checked, and no earlier one."""

    def __init__(self, session: Session) -> None:
        self._session = session
        # The check that is not yet answered, and the game's tables when its turn was made.
        self._check: CheckTurn | None = None
        self._tables: tuple[Table, ...] = ()
        self._is_redoing = False

    @property
    def check(self) -> "CheckTurn | None":
        """The search for the turn just made, until it is answered or the game has moved on."""
        session = self._session
        is_wanted = self._check and session.player.options.coached
        return self._check if is_wanted and self._tables == tuple(session.game.tables) else None

    @property
    def undo_costs_the_bests(self) -> bool:
        """Whether to take back the blunder just made is one hinted move too many for a best."""
        played = self._session.player.current
        return bool(played.hinted.offer) and played.would_lose_its_bests(1)

    @property
    def is_proved_sound(self) -> bool:
        """Whether the last turn was made with every card in sight, and a win is known after it."""
        *_, before, after = self._session.game.tables
        return all_in_sight(before) and self._session.findings.can_finish(after)

    def note_press(self, effects: Effects) -> None:
        """Note what a press is about to do, since a redo is told just as a new turn is."""
        self._is_redoing = any(isinstance(effect, Redo) for effect in effects)

    def note_turn(self, turned: Turned) -> None:
        """Have a turn checked, if it is the player's own, and the coach has not spoken of it."""
        is_new, self._is_redoing = not (turned.back or self._is_redoing), False
        self.drop()
        player, game = self._session.player, self._session.game
        if not (player.options.coached and is_new) or game.won:
            return
        if not player.current.hinted.has_dealt_with(turned.before, turned.turn):
            self._check, self._tables = _check_of_last_turn(game), tuple(game.tables)

    def drop(self) -> None:
        self._check, self._tables = None, ()


def _check_of_last_turn(game: Game) -> "CheckTurn":
    """Return the search for a game's last turn, with those before it that have shown no card."""
    # Not at the top, since the first frame has no use for the searches.
    from spider_device.coach.jobs import CheckTurn

    tables, (turns, played) = game.tables, game.history
    first = played - 1
    while first and hide_the_same(tables[first - 1], tables[first]):
        first -= 1
    return CheckTurn(tables[first], turns[first:played])
