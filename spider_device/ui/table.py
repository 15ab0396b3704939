"""The table: the cursor scheme. Other screens are imported late, to keep start-up short."""

from spider_device.buttons import Press
from spider_device.coach import stacks
from spider_device.coach.sight import look_at
from spider_device.coach.walk import leads_nowhere
from spider_device.engine import Move, Table
from spider_device.engine.cards import KING, RANK, RANKS
from spider_device.engine.table import COLUMNS
from spider_device.ui import actions, advice
from spider_device.ui.hand import best_move, most_cards, moves_from, step
from spider_device.ui.session import Screen, Session
from spider_device.ui.table_view import table_footer, table_view
from spider_device.ui.views import STOCK, ColumnView, View

_SIDEWAYS = {"left": -1, "right": 1}
# So few that no press waits for it. Asking for a hint looks much further.
_QUICK_LOOK = 30


class TableScreen(Screen):
    name = "table"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._reviewed: Table | None = None
        self._nowhere = False

    @property
    def table(self) -> Table:
        return self.session.game.table

    @property
    def _stacks(self) -> bool:
        return self.session.player.options.stacks

    def press(self, press: Press) -> None:
        session, hand, button = self.session, self.session.hand, press.button
        long = press.long and button in session.pad.long
        if hand.viewing and not long and self._press_viewing(button):
            return
        hand.viewing = False
        if button == "menu" and long:
            actions.redo(session)
        elif button == "menu" or (button == "back" and long):
            from spider_device.ui.main_menu import MainMenu

            hand.lifted = None
            session.open(MainMenu(session))
        elif button == "select" and long and self._chooses_count() and not session.hints:
            self._step_count(-1, wrap=True)
        elif button == "hint" or long:
            advice.hint(session)
        elif button == "deal":
            actions.deal(session)
        elif hand.lifted:
            self._press_lifted(button, hand.lifted)
        else:
            self._press_resting(press)

    def review(self) -> None:
        session, table = self.session, self.table
        moved = self._reviewed is not None and table is not self._reviewed
        if table is not self._reviewed:
            self._reviewed = table
            self._nowhere = leads_nowhere(look_at(table), _QUICK_LOOK)
        proven, session.dead_end = session.dead_end is table, None
        self._nowhere |= proven
        if table.won:
            from spider_device.ui.endings import WinScreen

            session.notice = ""
            session.open(WinScreen(session))
        elif proven or (moved and self._stuck()):
            self._offer_ways_out()

    def _offer_ways_out(self) -> None:
        from spider_device.ui.endings import StuckScreen

        self.session.open(StuckScreen(self.session, can_move=not self._stuck()))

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
            self._quick_move(press)
        elif hand.column != STOCK and session.device.hides_cards(self.table, hand.column):
            hand.viewing = True
        elif hand.column != STOCK and STOCK in actions.cursor_stops(session):
            # The stock is drawn above the columns, so this is how people try to reach it.
            session.say("notice.to_stock")
        else:
            session.say("notice.in_view")

    def _quick_move(self, press: Press) -> None:
        session, hand = self.session, self.session.hand
        if hand.column == STOCK or not session.player.options.quick:
            session.say("notice.lift_first")
        elif not press.repeat:
            self._lift()
            if hand.lifted:
                self._press_lifted("select", hand.lifted)

    def _lift(self) -> None:
        session, hand = self.session, self.session.hand
        hand.lifted = best_move(self.table, hand.column, self._stacks)
        if hand.lifted:
            return
        cards = self.table.columns[hand.column]
        if self._stuck():
            self._offer_ways_out()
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
            choices = moves_from(self.table, lifted.source, self._stacks)
            moves = {move.target: move for move in choices}
            if len(moves) == 1:
                session.say("notice.one_target")
            else:
                session.hand.lifted = moves[step(list(moves), lifted.target, _SIDEWAYS[button])]
        elif button == "select":
            actions.play(session, *(stacks.plan(self.table, lifted) or [lifted]))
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
        return most_cards(self.table, lifted, self._stacks) > 1

    def _step_count(self, change: int, *, wrap: bool = False) -> None:
        hand = self.session.hand
        assert hand.lifted
        most = most_cards(self.table, hand.lifted, self._stacks)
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
            title = text(
                "table.column" if hidden else "table.column_open", column=hand.column + 1, n=hidden
            )
            return ColumnView(title, table, hand.column, footer)
        if table.won:
            footer = footer._replace(notice=text("win.title"))
        elif session.question and session.progress:
            footer = footer._replace(notice=text("hint.thinking"))
        elif not footer.notice and self._nowhere and not hand.lifted:
            key = "notice.no_moves" if self._stuck() else "notice.nowhere"
            footer = footer._replace(notice=text(key))
        return table_view(session, footer)
