"""The table's controls: the cursor and the lifted cards. Play and lessons share them.

They read a game, and return the effects that would change it.
"""

from typing import TYPE_CHECKING

from spider_device.buttons import Press
from spider_device.coach import stacks
from spider_device.engine import DEAL, Game, IllegalMove, Move, Table
from spider_device.engine.cards import KING, RANK, RANKS
from spider_device.engine.game import Turn, after_turn
from spider_device.engine.table import COLUMNS, Play
from spider_device.player.changes import MakeTurn, Redo, Undo
from spider_device.player.played import played_line
from spider_device.ui import choices
from spider_device.ui.events import Effects, say
from spider_device.ui.views import STOCK, Fit, Spot

if TYPE_CHECKING:
    from spider_device.ui.session import Session

_SIDEWAYS = {"left": -1, "right": 1}
# A second deal this soon is a slip of the finger.
_DOUBLE_DEAL_SECONDS = 0.4


class Controls:
    def __init__(self, session: "Session", game: Game, *, plain: bool = False) -> None:
        """`plain` leaves out cursor skipping and stack moves, whatever the options say."""
        self._session, self.game, self._plain = session, game, plain
        # Stays on the source while cards are lifted, and so is there again after the move.
        self.column = next((stop for stop in self.stops if stop != STOCK), STOCK)
        self.lifted: Move | None = None
        self.viewing = False
        self._dealt_at: float | None = None

    @property
    def table(self) -> Table:
        return self.game.table

    @property
    def cursor(self) -> int:
        return self.lifted.target if self.lifted else self.column

    @property
    def stops(self) -> list[int]:
        session = self._session
        skipping = session.skipping and not self._plain
        return choices.stops(self.table, stock="deal" not in session.pad, skipping=skipping)

    @property
    def moves(self) -> list[Move]:
        """Those of the column under the cursor, or of the lifted cards: one for each target."""
        if self.column == STOCK:
            return []
        return choices.moves_from(self.table, self.column, self._stacks)

    @property
    def chooses_count(self) -> bool:
        if self.lifted is None or self.table.columns[self.lifted.target]:
            return False
        return choices.most_cards(self.table, self.lifted, self._stacks) > 1

    @property
    def tall_column(self) -> int | None:
        return self.tall_column_from(self.column)

    @property
    def _stacks(self) -> bool:
        return self._session.player.options.stacks and not self._plain

    def press(self, press: Press) -> Effects:
        """Besides the pad's buttons, it takes "undo", "redo", "view" and "count"."""
        button = press.button
        if self.viewing and button in _SIDEWAYS:
            self.column = (self.column + _SIDEWAYS[button]) % COLUMNS
        elif self.viewing and button in ("up", "down", "back", "select"):
            self.viewing = button == "up"
        elif button == "view":
            if not self.viewing:
                self.rest_at(max(self.column, 0) if (tall := self.tall_column) is None else tall)
            self.viewing = True
        elif button == "deal":
            self.viewing = False
            return self._deal(press)
        elif button in ("undo", "redo"):
            self.viewing = False
            return self.undo() if button == "undo" else self.redo()
        elif self.lifted:
            return self._press_lifted(button, self.lifted)
        else:
            return self._press_resting(press)
        return []

    def tap(self, spot: Spot | None, at: float | None) -> Effects:
        """A card goes to its best target, with those that lie on it."""
        lifted, was_viewing = self.lifted, self.viewing
        self.rest_at(spot.column if spot else self.column)
        if spot is None:
            return []
        if spot.column == STOCK:
            return self._deal(Press("deal", at=at))
        cards = self.table.columns[spot.column]
        if lifted and spot.column != lifted.source and (spot.column == lifted.target or not cards):
            return self._put(lifted._replace(target=spot.column))
        if spot.index is None:
            self.viewing = not was_viewing and self.fit(spot.column) is not Fit.WHOLE
            return [] if cards else say("notice.empty_column")
        count = len(cards) - spot.index
        moves = [Move(spot.column, target, count) for target in range(COLUMNS)]
        legal = [move for move in moves if self._plan(move)]
        best = lifted if lifted in legal else choices.best_of(self.table, legal)
        return self._put(best) if best else self._why_not(spot.column, count)

    def drag(self, card: Spot, onto: Spot | None) -> Effects:
        self.rest_at(card.column)
        if onto is None or onto.column in (STOCK, card.column) or card.index is None:
            return []
        count = len(self.table.columns[card.column]) - card.index
        return self._put(Move(card.column, onto.column, count))

    def play(self, *moves: Play) -> Effects:
        """Ask for these moves as one turn. Raises IllegalMove."""
        finished = after_turn(self.table, moves).finished[len(self.table.finished) :]
        notice: Effects = []
        if len(finished) > 1:
            notice = say("notice.runs_done", n=len(finished))
        elif finished:
            notice = say("notice.run_done", suit=self._session.text(f"suit.{finished[0]}"))
        return [*notice, MakeTurn(moves)]

    def undo(self, turns: int = 1) -> Effects:
        if not self.game.can_undo:
            return say("notice.no_undo")
        is_a_deal = played_line(self.game)[-turns:] == ((DEAL,),)
        return [*say("notice.undealt" if is_a_deal else "notice.undone"), Undo(turns)]

    def redo(self) -> Effects:
        if not self.game.can_redo:
            return say("notice.no_redo")
        return [*say("notice.redone"), Redo()]

    def after(self, turn: Turn) -> None:
        """A turn has been made or taken back. The cursor rests on the column that it began at."""
        self.rest_at(turn[0].source if isinstance(turn[0], Move) else self.column)

    def tall_column_from(self, start: int) -> int | None:
        """The one to view: that column, or else the next with cards out of sight."""
        if start != STOCK and self.fit(start) is not Fit.WHOLE:
            return start
        after = ((start + step) % COLUMNS for step in range(1, COLUMNS + 1))
        return next((column for column in after if self.fit(column) is Fit.CUT), None)

    def rest_at(self, column: int) -> None:
        """A hint can leave the cursor on the stock, even where that is no stop."""
        if column == STOCK and STOCK not in self.stops:
            column = self.stops[0]
        self.column, self.lifted, self.viewing = column, None, False

    def point_at(self, move: Play) -> None:
        """So that select makes the move."""
        self.column, self.lifted = (STOCK, None) if move == DEAL else (move.source, move)
        self.viewing = False

    def fit(self, column: int) -> Fit:
        return self._session.device.fit(self.table, column)

    def _deal(self, press: Press) -> Effects:
        now, last = press.at, self._dealt_at
        if now is not None and last is not None and now - last < _DOUBLE_DEAL_SECONDS:
            return []
        if not self.table.stock:
            return say("notice.stock_empty")
        self._dealt_at = now
        return self.play(DEAL)

    def _press_resting(self, press: Press) -> Effects:
        button, on_stock = press.button, self.column == STOCK
        if button in _SIDEWAYS:
            before = self.column
            self.column = choices.step(self.stops, before, _SIDEWAYS[button])
            return say("notice.one_stop") if self.column == before else []
        if button == "back":
            return self.undo()
        if button == "select":
            return self._deal(press) if on_stock else self._lift()
        if button == "count":
            return say("notice.lift_first")
        if button == "down":
            return self._quick_move(press)
        if self.tall_column is not None:
            return self.press(Press("view"))
        # The stock is drawn above the columns, so this is how people try to reach it.
        return say("notice.to_stock" if not on_stock and STOCK in self.stops else "notice.in_view")

    def _quick_move(self, press: Press) -> Effects:
        if self.column == STOCK or not self._session.player.options.quick:
            return say("notice.lift_first")
        if press.repeat:
            return []
        refusal = self._lift()
        if self.lifted and choices.spoils_a_run(self.table, self.lifted):
            return say("notice.splits")
        return self._press_lifted("select", self.lifted) if self.lifted else refusal

    def _lift(self) -> Effects:
        self.lifted = choices.best_move(self.table, self.column, self._stacks)
        return [] if self.lifted else self._why_not(self.column, self.table.movable(self.column))

    def _plan(self, move: Move) -> list[Move] | None:
        """The legal moves that have its effect."""
        whole = self._stacks or move.count <= self.table.movable(move.source)
        return stacks.plan(self.table, move) if whole else None

    def _put(self, move: Move) -> Effects:
        try:
            return self.play(*(self._plan(move) or [move]))
        except IllegalMove as error:
            return say(f"notice.rule_{error.rule}")

    def _why_not(self, column: int, count: int) -> Effects:
        """No column takes this many cards."""
        cards = self.table.face_up(column)
        if not cards:
            return say("notice.empty_column")
        if count > self.table.movable(column):
            return say("notice.rule_not_a_run")
        rank = RANK[cards[-count]]
        if rank == KING:
            return say("notice.king")
        # The player may have meant the whole of a sequence in mixed suits.
        in_sequence = count < len(cards) and RANK[cards[-count - 1]] == rank + 1
        mixed = "_mixed" * (in_sequence and count == self.table.movable(column))
        return say(f"notice.no_target{mixed}", rank=self._session.text(f"rank.{RANKS[rank]}"))

    def _press_lifted(self, button: str, lifted: Move) -> Effects:
        if button in _SIDEWAYS:
            moves = {move.target: move for move in self.moves}
            if len(moves) == 1:
                return say("notice.one_target")
            self.lifted = moves[choices.step(list(moves), lifted.target, _SIDEWAYS[button])]
        elif button == "select":
            return self._put(lifted)
        elif button == "back":
            self.lifted = None
        elif self.table.columns[lifted.target]:
            return say("notice.fixed_count")
        else:
            most = choices.most_cards(self.table, lifted, self._stacks)
            count = lifted.count + (1 if button == "up" else -1)
            # "count" is the one button for it on four keys, so it goes round.
            if button != "count" and not 1 <= count <= most:
                return say("notice.most" if count else "notice.fewest")
            self.lifted = lifted._replace(count=count or most)
        return []
