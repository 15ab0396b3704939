"""Watching a plan, move by move."""

from functools import partial

from spider_device.buttons import Press
from spider_device.coach.plans import Hint
from spider_device.engine import Table
from spider_device.ui.events import Effects, Event, Push, Tap, at_table, say
from spider_device.ui.practice import Practice
from spider_device.ui.session import Screen, Session
from spider_device.ui.table_view import table_view
from spider_device.ui.views import Footer, Key, View


class WatchPlan(Screen):
    """The plan on a copy of the table. It stops short of the last move, which may turn a card."""

    name = "plan"
    mid_move = False

    def __init__(
        self, session: Session, table: Table, suits: int, hint: Hint, then: Effects
    ) -> None:
        """`then` is what leaving it does."""
        super().__init__(session)
        self._hint, self._made, self._then = hint, 0, then
        self._practice = Practice(session, table, suits)
        self._controls = self._practice.controls
        self._controls.point_at(self._hint.move)

    @property
    def suits_shown(self) -> int:
        return self._controls.game.suits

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
        previous = key("left", "previous", spare=1)
        keys: tuple[Key, ...] = (key("select", "next"), key("back", "back"), previous)
        if self._at_last:
            keys = (key("select", "back"), previous)
        footer = Footer(keys, session.notice)
        step = session.text("hint.step", n=self._made + 1, of=len(self._hint.plan))
        if self._at_last and not footer.notice and self._made:
            footer = footer._replace(notice=session.text(f"hint.{self._hint.reason}", n=1))
        view = table_view(session, self._controls, footer)._replace(targets=())
        return view._replace(score=step, moves="", time="", goal=self._hint.goal)

    @property
    def _at_last(self) -> bool:
        return self._made == len(self._hint.plan) - 1


def watch_the_hint(session: Session) -> Effects:
    """Watch what is left of the latest hint, and then have it shown at the table."""
    table, suits = session.game.table, session.game.suits
    hint, then = session.findings.plan[table], at_table("plan")
    return [Push(partial(WatchPlan, table=table, suits=suits, hint=hint, then=then))]
