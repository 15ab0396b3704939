"""The screens that use the solver, and so look at the hidden cards."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from spider_device.buttons import Press
from spider_device.coach.findings import all_in_sight
from spider_device.coach.jobs import Answer, Job, Rewind, Solve, Winnable
from spider_device.coach.replies import Answered, BrokeOff, Reported
from spider_device.coach.solver import Solution
from spider_device.player.changes import Helped, MakeTurn, Undo
from spider_device.ui.events import Effects, Event, Pop, Search, Tap, ToTable, Waited, say
from spider_device.ui.screens.menu import Confirm, Item, Menu, to_table
from spider_device.ui.session import Push, Screen, Session
from spider_device.ui.table_view import table_view
from spider_device.ui.views import Footer, MenuView, View


class Word(StrEnum):
    """What the solver has to say. Each is a key under [coach] in the texts, and a screen's name."""

    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"
    # No position of the game was proven winnable.
    NEVER = "never"
    BROKE_OFF = "broke_off"


class SolverMenu(Menu):
    """The three things that the solver can be asked, under a word on what counts as help."""

    name = "coach"
    title_key = "coach.title"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.body_key = "coach.body_in_sight" if all_in_sight(session.game.table) else "coach.body"

    def items(self) -> list[Item]:
        session = self.session
        return [
            self.item("ask", "coach.ask", partial(_solve, session, _open_answer(Word.YES))),
            self.item("rewind", "coach.rewind", partial(rewind, session)),
            self.item("show", "coach.show", partial(_solve, session, _show())),
        ]


class Thinking(Screen):
    """Stands in front while a search goes on, and gives way to what `then` makes of its answer."""

    name = "thinking"

    def __init__(self, session: Session, then: Callable[[Answer], Effects]) -> None:
        super().__init__(session)
        self._then, self._progress = then, 0.0
        self._so_far = ""

    def handle(self, event: Event) -> Effects:
        match event:
            case Waited(share):
                self._progress = share
            case Reported(Winnable(turns)):
                return self._show_progress(turns)
            case Answered(answer):
                return [Pop(), *self._then(answer)]
            case Tap():
                return self.press(Press("back"))
            case BrokeOff():
                return [Pop(), *_open_answer(Word.BROKE_OFF)]
        return super().handle(event)

    def press(self, press: Press) -> Effects:
        return [Pop(), *say("coach.cancelled_short")]

    def _show_progress(self, turns: int) -> Effects:
        """Show how far the game is proven winnable, and count that as help.

        It is held back where the player was promised no assistance.
        """
        game = self.session.game
        table = game.tables[turns]
        if all_in_sight(game.table) and not all_in_sight(table):
            return []
        self._so_far = self.session.text("coach.so_far", n=turns)
        return [Helped(game, table)]

    def view(self) -> MenuView:
        text = self.session.text
        return MenuView(
            text("coach.thinking"),
            Footer(notice=text("coach.cancel_short")),
            body=text("coach.peeks"),
            note=self._so_far,
            progress=self._progress,
            status=self.session.status,
        )


class SolverAnswer(Menu):
    """The solver's answer, and what can be done about it."""

    def __init__(self, session: Session, word: Word) -> None:
        super().__init__(session)
        self.name = self._word = word
        self.title_key, self.body_key = f"coach.{word}", f"coach.{word}_body"

    def items(self) -> list[Item]:
        items = [self.item("continue", "menu.continue", to_table)]
        if self._word is Word.YES:
            items.append(self.item("show", "coach.show", _show))
        elif self._word in (Word.NO, Word.UNKNOWN) and self.session.game.can_undo:
            items.append(self.item("rewind", "coach.rewind", partial(rewind, self.session)))
        return items


class ShowMe(Screen):
    """The table, with the winning line's next move ready to be made."""

    name = "show"
    mid_move = False

    def handle(self, event: Event) -> Effects:
        if isinstance(event, Press | Tap):
            return self.press(event if isinstance(event, Press) else Press("select"))
        session = self.session
        if session.game.won:
            return [ToTable()]
        session.controls.point_at(session.findings.line[session.game.table])
        return [Helped(session.game, session.game.table)]

    def press(self, press: Press) -> Effects:
        controls, line = self.session.controls, self.session.findings.line
        if press.button in ("select", "right", "redo"):
            return controls.play(line[controls.table])
        if press.button in ("left", "undo"):
            began_here = not controls.game.can_undo or controls.game.tables[-2] not in line
            return say("coach.start_short") if began_here else controls.undo()
        if press.button in ("back", "menu"):
            controls.rest_at(controls.column)
            return [ToTable()]
        return say("notice.not_here")

    def view(self) -> View:
        session = self.session
        keys = (session.key("select", "next"), session.key("back", "take_over"))
        footer = Footer((*keys, session.key("left", "previous")), session.notice)
        return table_view(session, session.controls, footer)


def finish(session: Session) -> Effects:
    """Make the rest of the winning line as one turn, once all cards are in sight."""
    moves = tuple(session.findings.way_to_win(session.game.table))
    return [ToTable(), MakeTurn(moves, is_finish=True)]


def rewind(session: Session) -> Effects:
    """Search for the last winnable table, and go back to it."""
    game = session.game

    def found(answer: Answer) -> Effects:
        assert isinstance(answer, Winnable)
        return [Helped(game, game.tables[answer.turns]), *_offer_to_go_back(session, answer)]

    return _ask(Rewind(game.tables), found)


def ask_to_rewind(session: Session) -> Effects:
    """Rewind, after asking first if that would make a win assisted."""
    if session.player.current.assisted:
        return rewind(session)
    return [Push(partial(Confirm, topic="assist", action=lambda: [Pop(), *rewind(session)]))]


def _offer_to_go_back(session: Session, found: Winnable) -> Effects:
    """Go back to the last winnable table, but ask first if no later one is proven lost."""
    # The start of a proven deal is winnable, even if this search had no time to show it.
    if not (found.solution or session.player.current.proven):
        return _open_answer(Word.NEVER)
    steps = session.game.history.played - found.turns
    if steps and found.in_doubt == steps:
        action = partial(_go_back, session, found)
        return [Push(partial(Confirm, topic="doubt", action=action))]
    return _go_back(session, found)


def _go_back(session: Session, found: Winnable) -> Effects:
    """Undo the turns since the last winnable table, and keep the win from there."""
    game = session.game
    if found.solution:
        session.findings.remember_win(game.tables[found.turns], found.solution.moves)
    steps = game.history.played - found.turns
    if not steps:
        return [ToTable(), *say("coach.still_short")]
    key = "coach.rewound_perhaps" if found.in_doubt else "coach.rewound_short"
    return [ToTable(), Undo(steps), *say(key, n=steps)]


def _solve(session: Session, if_won: Effects) -> Effects:
    """Search for a win from the present table, unless one is known. `if_won` follows a win."""
    table = session.game.table
    helped = Helped(session.game, table)

    def solved(answer: Answer) -> Effects:
        assert isinstance(answer, Solution)
        if answer.result != "won":
            return [helped, *_open_answer(Word.NO if answer.result == "lost" else Word.UNKNOWN)]
        session.findings.remember_win(table, answer.moves)
        return [helped, *if_won]

    if table in session.findings.line:
        return [helped, *if_won]
    return _ask(Solve(table), solved)


def _ask(job: Job[Answer], then: Callable[[Answer], Effects]) -> Effects:
    """Start a search behind the Thinking screen. `then` says what comes of its answer."""
    return [Push(partial(Thinking, then=then)), Search(job)]


def _open_answer(word: Word) -> Effects:
    return [Push(partial(SolverAnswer, word=word))]


def _show() -> Effects:
    """Open the screen that steps through the known win."""
    return [ToTable(), Push(ShowMe)]
