"""The screens that use the solver, and so look at the hidden cards."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from spider_device.buttons import Press
from spider_device.coach.jobs import Job, Rewind, Solve
from spider_device.ui import actions, advice
from spider_device.ui.menu import Item, Menu
from spider_device.ui.session import Question, Screen, Session
from spider_device.ui.table_view import table_view
from spider_device.ui.views import Footer, MenuView, View

if TYPE_CHECKING:
    from spider_device.coach.solver import Solution


class CoachMenu(Menu):
    name = "coach"
    title_key = "coach.title"
    body_key = "coach.body"

    def items(self) -> list[Item]:
        session, text = self.session, self.session.text
        return [
            Item(text("coach.ask"), partial(_solve, session, _tell)),
            Item(text("coach.rewind"), partial(rewind, session)),
            Item(text("coach.show"), partial(_solve, session, _show)),
        ]


class Thinking(Screen):
    name = "thinking"

    def press(self, press: Press) -> None:
        self.session.close()
        self.session.say("coach.cancelled_short")

    def view(self) -> MenuView:
        session, text = self.session, self.session.text
        return MenuView(
            text("coach.thinking"),
            Footer(notice=text("coach.cancel_short")),
            body=text("coach.peeks"),
            progress=session.progress,
            status=session.status,
        )


class Answer(Menu):
    def __init__(self, session: Session, result: str) -> None:
        super().__init__(session)
        self.name = self.result = result
        self.title_key, self.body_key = f"coach.{result}", f"coach.{result}_body"

    def items(self) -> list[Item]:
        session, text = self.session, self.session.text
        items = [Item(text("menu.continue"), session.to_table)]
        if self.result == "yes":
            items.append(Item(text("coach.show"), partial(_show, session, "yes")))
        elif self.result != "never" and session.game.can_undo:
            items.append(Item(text("coach.rewind"), partial(rewind, session)))
        return items


class ShowMe(Screen):
    """The table, with the winning line's next move ready to be made."""

    name = "show"
    mid_move = False

    def press(self, press: Press) -> None:
        session = self.session
        if press.button in ("select", "right"):
            actions.play(session, session.line[session.game.table])
        elif press.button == "left":
            actions.undo(session)
            if session.game.table not in session.line:
                actions.redo(session)
                session.say("coach.start_short")
        elif press.button in ("back", "menu"):
            session.to_table()
            actions.rest(session, session.hand.column)
            return
        else:
            session.say("notice.not_here")
        if not session.game.won:
            _show(session, "yes", self)

    def view(self) -> View:
        session = self.session
        keys = (session.key("select", "next"), session.key("back", "take_over"))
        return table_view(session, Footer((*keys, session.key("left", "previous")), session.notice))


def _ask(session: Session, job: Job, then: Callable[[Any], None]) -> None:
    def answered(answer: object) -> None:
        session.close()
        then(answer)

    session.open(Thinking(session))
    session.question = Question(job, answered)


def _solve(session: Session, then: Callable[[Session, str], None]) -> None:
    def solved(solution: "Solution | None") -> None:
        result = solution.result if solution else "unknown"
        if solution and result == "won":
            advice.remember_line(session, solution.moves)
        session.player.current.assisted |= result != "unknown"
        then(session, {"won": "yes", "lost": "no", "unknown": "unknown"}[result])

    if session.game.table in session.line:
        session.player.current.assisted = True
        then(session, "yes")
    else:
        _ask(session, Solve(session.game.table), solved)


def _tell(session: Session, result: str) -> None:
    session.open(Answer(session, result))


def _show(session: Session, result: str, screen: Screen | None = None) -> None:
    if result != "yes":
        _tell(session, result)
        return
    session.to_table()
    session.open(screen or ShowMe(session))
    advice.point_at(session, session.line[session.game.table])


def rewind(session: Session) -> None:
    game, saved = session.game, session.player.current

    def found(answer: "tuple[int, Solution | None] | None") -> None:
        # The start of a proven deal is winnable, even if this search had no time to show it.
        if answer is None or not (answer[1] or saved.proven):
            _tell(session, "never")
            return
        saved.assisted = True
        index, solution = answer
        steps = len(game.tables) - 1 - index
        for _ in range(steps):
            actions.undo(session)
        session.to_table()
        if solution:
            advice.remember_line(session, solution.moves)
        session.say("coach.rewound_short" if steps else "coach.still_short", n=steps)

    _ask(session, Rewind(game.tables), found)
