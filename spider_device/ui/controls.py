"""The table's controls: a game, and a hand to play it with. Play and lessons share them."""

from typing import TYPE_CHECKING

from spider_device.buttons import Press
from spider_device.coach import stacks
from spider_device.engine import DEAL, Game, Move, Table
from spider_device.engine.cards import KING, RANK, RANKS
from spider_device.engine.game import Turn
from spider_device.engine.table import COLUMNS, Play
from spider_device.ui import choices
from spider_device.ui.events import Effects, Turned, say
from spider_device.ui.views import STOCK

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
            self.rest_at(max(self.column, 0))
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

    def play(self, *moves: Play) -> Effects:
        before = self.table
        self.game.play(*moves)
        effects = self._turned(before, moves)
        finished = self.table.finished[len(before.finished) :]
        if len(finished) > 1:
            return say("notice.runs_done", n=len(finished)) + effects
        if finished:
            return say("notice.run_done", suit=self._session.text(f"suit.{finished[0]}")) + effects
        return effects

    def undo(self, turns: int = 1) -> Effects:
        if not self.game.can_undo:
            return say("notice.no_undo")
        undone = [self.game.undo() for _ in range(turns)]
        turn = tuple(move for each in reversed(undone) for move in each)
        notice = say("notice.undealt" if turn == (DEAL,) else "notice.undone")
        return notice + self._turned(self.table, turn, back=True)

    def redo(self) -> Effects:
        if not self.game.can_redo:
            return say("notice.no_redo")
        before = self.table
        return say("notice.redone") + self._turned(before, self.game.redo())

    def rest_at(self, column: int) -> None:
        """A hint can leave the cursor on the stock, even where that is no stop."""
        if column == STOCK and STOCK not in self.stops:
            column = self.stops[0]
        self.column, self.lifted, self.viewing = column, None, False

    def point_at(self, move: Play) -> None:
        """So that select makes the move."""
        self.column, self.lifted = (STOCK, None) if move == DEAL else (move.source, move)
        self.viewing = False

    def _turned(self, before: Table, turn: Turn, *, back: bool = False) -> Effects:
        self.rest_at(turn[0].source if isinstance(turn[0], Move) else self.column)
        return [Turned(self.game, before, turn, back)]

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
        if button == "down":
            return self._quick_move(press)
        if not on_stock and self._session.device.hides_cards(self.table, self.column):
            self.viewing = True
            return []
        # The stock is drawn above the columns, so this is how people try to reach it.
        return say("notice.to_stock" if not on_stock and STOCK in self.stops else "notice.in_view")

    def _quick_move(self, press: Press) -> Effects:
        if self.column == STOCK or not self._session.player.options.quick:
            return say("notice.lift_first")
        if press.repeat:
            return []
        refusal = self._lift()
        return self._press_lifted("select", self.lifted) if self.lifted else refusal

    def _lift(self) -> Effects:
        self.lifted = choices.best_move(self.table, self.column, self._stacks)
        cards = self.table.columns[self.column]
        if self.lifted:
            return []
        if not cards:
            return say("notice.empty_column")
        if self.table.movable(self.column) > 1:
            return say("notice.no_target_run")
        if RANK[cards[-1]] == KING:
            return say("notice.king")
        rank = RANKS[RANK[cards[-1]]].replace("T", "10")
        name = rank if rank.isdigit() else self._session.text(f"rank.{rank}")
        return say("notice.no_target", rank=name)

    def _press_lifted(self, button: str, lifted: Move) -> Effects:
        if button in _SIDEWAYS:
            moves = {move.target: move for move in self.moves}
            if len(moves) == 1:
                return say("notice.one_target")
            self.lifted = moves[choices.step(list(moves), lifted.target, _SIDEWAYS[button])]
        elif button == "select":
            return self.play(*(stacks.plan(self.table, lifted) or [lifted]))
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
