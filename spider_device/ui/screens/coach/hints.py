"""Hints at the table."""

from collections.abc import Callable

from spider_device.coach.hints import Hint
from spider_device.coach.jobs import Advice, Advise, Answered, BrokeOff
from spider_device.coach.sight import look_at
from spider_device.ui.events import Effects, Event, Search, StopSearch, Waited, say
from spider_device.ui.session import Session


class Hints:
    def __init__(self, session: Session, dead_end: Callable[[], Effects]) -> None:
        self._session, self._dead_end = session, dead_end
        # The hint that is shown, then the next best.
        self.shown: list[Hint] = []
        self._searching = False

    def ask(self) -> Effects:
        """Straight after a hint, this gives the next best."""
        if self.shown:
            self.shown.append(self.shown.pop(0))
            return self._show()
        notice = say("hint.thinking") if self._searching else []
        self._searching = True
        return [*notice, Search(Advise(look_at(self._session.game.table)))]

    def drop(self) -> Effects:
        self.shown, self._searching = [], False
        return [StopSearch()]

    def handle(self, event: Event) -> Effects:
        match event:
            case Waited():
                return say("hint.thinking")
            case BrokeOff():
                return self.drop() + say("hint.failed")
            case Answered(Advice(hints, dead_end)):
                self.shown, self._searching = hints, False
                if dead_end:
                    self._session.findings.dead_end = self._session.game.table
                    return say("") + self._dead_end()
                return self._show() if hints else say("hint.none")
        return []

    def _show(self) -> Effects:
        best = self.shown[0]
        self._session.controls.point_at(best.move)
        return say(f"hint.{best.reason}", n=best.moves)
