"""The table: the cursor scheme."""

from spider_device.buttons import Press
from spider_device.engine import Move, Table
from spider_device.engine.cards import KING, RANK, RANKS
from spider_device.engine.table import COLUMNS
from spider_device.text import clock
from spider_device.ui import actions
from spider_device.ui.endings import StuckScreen, WinScreen
from spider_device.ui.hand import best_move, step
from spider_device.ui.main_menu import MainMenu
from spider_device.ui.session import Screen, Session
from spider_device.ui.table_footer import table_footer
from spider_device.ui.views import STOCK, ColumnView, TableView, View

_SIDEWAYS = {"left": -1, "right": 1}


class TableScreen(Screen):
    name = "table"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._reviewed = session.game.table

    @property
    def table(self) -> Table:
        return self.session.game.table

    def press(self, press: Press) -> None:
        session, hand, button = self.session, self.session.hand, press.button
        long = press.long and button in session.pad.long
        if hand.viewing and not long and self._press_viewing(button):
            return
        hand.viewing = False
        if button == "menu" and long:
            actions.redo(session)
        elif button == "menu" or (button == "back" and long):
            hand.lifted = None
            self.open_menu()
        elif button == "select" and long and self._chooses_count():
            self._step_count(-1, wrap=True)
        elif button == "hint" or long:
            actions.hint(session)
        elif button == "deal":
            actions.deal(session)
        elif hand.lifted:
            self._press_lifted(button, hand.lifted)
        else:
            self._press_resting(press)

    def open_menu(self) -> None:
        self.session.open(MainMenu(self.session))

    def review(self) -> None:
        table, fresh = self.table, self.table is not self._reviewed
        self._reviewed = table
        if table.won:
            self.session.notice = ""
            self.session.open(WinScreen(self.session))
        elif fresh and self._stuck():
            self.session.open(StuckScreen(self.session))

    def _stuck(self) -> bool:
        return not self.table.stock and not any(map(self.table.moves_from, range(COLUMNS)))

    def _press_viewing(self, button: str) -> bool:
        """True if the press was only about the view."""
        hand = self.session.hand
        if button in _SIDEWAYS:
            hand.column = (hand.column + _SIDEWAYS[button]) % COLUMNS
        elif button in ("down", "back", "select"):
            hand.viewing = False
        return button not in ("deal", "hint", "menu")

    def _press_resting(self, press: Press) -> None:
        session, hand, button = self.session, self.session.hand, press.button
        if button in _SIDEWAYS:
            column = step(actions.cursor_stops(session), hand.column, _SIDEWAYS[button])
            if column == hand.column:
                session.say("notice.one_stop")
            hand.column = column
        elif button == "back":
            actions.undo(session)
        elif button == "select" and hand.column == STOCK:
            actions.deal(session)
        elif button == "select":
            self._lift()
        elif button == "down":
            session.say("notice.lift_first")
        elif hand.column != STOCK and session.device.hides_cards(self.table, hand.column):
            hand.viewing = True
        else:
            session.say("notice.in_view")

    def _lift(self) -> None:
        session, hand = self.session, self.session.hand
        hand.lifted = best_move(self.table, hand.column)
        if hand.lifted:
            return
        cards = self.table.columns[hand.column]
        if self._stuck():
            session.open(StuckScreen(session))
        elif not cards:
            session.say("notice.empty_column")
        elif self.table.movable(hand.column) > 1:
            session.say("notice.no_target_run")
        elif RANK[cards[-1]] == KING:
            session.say("notice.king")
        else:
            rank = RANKS[RANK[cards[-1]]].replace("T", "10")
            name = rank if rank.isdigit() else session.text(f"rank.{rank}")
            session.say("notice.no_target", rank=name)

    def _press_lifted(self, button: str, lifted: Move) -> None:
        session = self.session
        if button in _SIDEWAYS:
            moves = {move.target: move for move in self.table.moves_from(lifted.source)}
            if len(moves) == 1:
                session.say("notice.one_target")
            else:
                session.hand.lifted = moves[step(list(moves), lifted.target, _SIDEWAYS[button])]
        elif button == "select":
            actions.play(session, lifted)
        elif button == "back":
            session.hand.lifted = None
        elif self.table.columns[lifted.target]:
            session.say("notice.fixed_count")
        else:
            self._step_count(1 if button == "up" else -1)

    def _chooses_count(self) -> bool:
        lifted = self.session.hand.lifted
        if lifted is None or self.table.columns[lifted.target]:
            return False
        return self.table.movable(lifted.source) > 1

    def _step_count(self, change: int, *, wrap: bool = False) -> None:
        hand = self.session.hand
        assert hand.lifted
        most = self.table.movable(hand.lifted.source)
        count = hand.lifted.count + change
        if wrap or 1 <= count <= most:
            hand.lifted = hand.lifted._replace(count=count or most)
        else:
            self.session.say("notice.most" if change > 0 else "notice.fewest")

    def view(self) -> View:
        session, hand, table, text = self.session, self.session.hand, self.table, self.session.text
        footer = table_footer(session, chooses_count=self._chooses_count())
        if hand.viewing:
            hidden = table.face_down[hand.column]
            key = "table.column" if hidden else "table.column_open"
            return ColumnView(
                text(key, column=hand.column + 1, n=hidden), table, hand.column, footer
            )
        if not footer.notice and self._stuck():
            footer = footer._replace(notice=text("notice.no_moves"))
        game = session.game
        moves = table.moves_from(hand.column) if hand.column != STOCK else []
        minutes = text("table.minutes", n=int(game.seconds) // 60)
        return TableView(
            table=table,
            cursor=hand.cursor,
            lifted=hand.lifted,
            targets=tuple(move.target for move in moves),
            score=text("table.points", n=game.score(session.player.options.scoring)),
            time=minutes if session.device.eink else clock(game.seconds),
            footer=footer,
            status=session.status,
        )
