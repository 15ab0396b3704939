"""Hints at the table, and watching a hint's plan."""

from collections.abc import Callable
from functools import partial

from spider_device.buttons import Press
from spider_device.coach.jobs import Advice, Advise, Answered, BrokeOff
from spider_device.coach.plans import Hint
from spider_device.coach.sight import look_at
from spider_device.engine import Table
from spider_device.ui.events import (
    Effects,
    Event,
    Push,
    Search,
    StopSearch,
    Tap,
    Waited,
    at_table,
    say,
)
from spider_device.ui.practice import Practice
from spider_device.ui.session import Screen, Session
from spider_device.ui.table_view import table_view
from spider_device.ui.views import Footer, View

# A shorter plan is plain to see.
_WORTH_WATCHING = 3


class Hints:
    def __init__(self, session: Session, dead_end: Callable[[], Effects]) -> None:
        self._session, self._dead_end = session, dead_end
        # The hint that is shown, then the next best.
        self.shown: list[Hint] = []
        self._searching = self._searched = False

    @property
    def up_watches(self) -> bool:
        session = self._session
        long = bool(self.shown) and len(self.shown[0].plan) >= _WORTH_WATCHING
        return long and session.pad.has_arrows and not session.controls.chooses_count

    def ask(self) -> Effects:
        """Along a plan, this gives its next move. Straight after a hint, it gives the next best."""
        table = self._session.game.table
        if self._searched and self.shown:
            return self._next()
        if not self.shown and self._session.findings.is_along_plan(table):
            return self.show_plan()
        notice = say("hint.thinking") if self._searching else []
        self._searching = True
        return [*notice, Search(Advise(look_at(table)))]

    def show_plan(self) -> Effects:
        self.shown = [self._session.findings.plan[self._session.game.table]]
        return self._show()

    def drop(self) -> Effects:
        self.shown, self._searching, self._searched = [], False, False
        return [StopSearch()]

    def handle(self, event: Event) -> Effects:
        match event:
            case Waited():
                return say("hint.thinking")
            case BrokeOff():
                return self.drop() + say("hint.failed")
            case Answered(Advice(hints, dead_end)):
                self._searching, self._searched = False, True
                if dead_end:
                    self.shown, self._session.findings.dead_end = [], self._session.game.table
                    return say("") + self._dead_end()
                if self.shown:
                    self.shown += [hint for hint in hints if hint.move != self.shown[0].move]
                    return self._next()
                self.shown = hints
                return self._show() if hints else say("hint.none")
        return []

    def _next(self) -> Effects:
        if len(self.shown) == 1:
            return say("hint.only", n=len(self.shown[0].plan))
        self.shown.append(self.shown.pop(0))
        return self._show()

    def _show(self) -> Effects:
        session, best = self._session, self.shown[0]
        session.findings.remember_plan(session.game.table, best)
        session.controls.point_at(best.move)
        if self.up_watches:
            return say("hint.watch", reason=session.text(f"hint.{best.reason}", n=len(best.plan)))
        return say(f"hint.{best.reason}", n=len(best.plan))


class WatchPlan(Screen):
    """The plan on a copy of the table. It stops short of the last move, which may turn a card."""

    name = "plan"
    mid_move = False

    def __init__(self, session: Session, table: Table, hint: Hint, then: Effects) -> None:
        super().__init__(session)
        self._hint, self._made, self._then = hint, 0, then
        self._practice = Practice(session, table, session.game.suits)
        self._controls = self._practice.controls
        self._controls.point_at(self._hint.move)

    def handle(self, event: Event) -> Effects:
        return super().handle(Press("select") if isinstance(event, Tap) else event)

    def press(self, press: Press) -> Effects:
        controls, plan, button = self._controls, self._hint.plan, press.button
        if button in ("back", "menu", "hint") or (button == "select" and self._at_last):
            return self._then
        if button in ("select", "right", "redo") and not self._at_last:
            effects = self._practice.take(controls.play(plan[self._made]))
            self._made += 1
        elif button in ("left", "undo") and self._made:
            effects = self._practice.take(controls.undo()) + say("")
            self._made -= 1
        else:
            return say("hint.last" if button in ("right", "redo") else "notice.not_here")
        controls.point_at(plan[self._made])
        return effects

    def view(self) -> View:
        session, key = self.session, self.session.key
        keys = (key("select", "next"), key("back", "back"), key("left", "previous", spare=1))
        footer = Footer((key("select", "back"), keys[2]) if self._at_last else keys, session.notice)
        step = session.text("hint.step", n=self._made + 1, of=len(self._hint.plan))
        if self._at_last and not footer.notice and self._made:
            footer = footer._replace(notice=session.text(f"hint.{self._hint.reason}", n=1))
        view = table_view(session, self._controls, footer)._replace(targets=())
        return view._replace(score=step, moves="", time="", goal=self._hint.goal)

    @property
    def _at_last(self) -> bool:
        return self._made == len(self._hint.plan) - 1


def watch_the_hint(session: Session) -> Effects:
    table = session.game.table
    hint, then = session.findings.plan[table], at_table("plan")
    return [Push(partial(WatchPlan, table=table, hint=hint, then=then))]
