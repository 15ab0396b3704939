"""A lesson: the real table and its real controls, on a game of its own."""

from spider_device.buttons import Press
from spider_device.engine import DEAL, Game
from spider_device.player.player import Player, SavedGame
from spider_device.ui import advice
from spider_device.ui.lessons import LESSONS, Step
from spider_device.ui.session import Screen, Session
from spider_device.ui.table_view import table_view
from spider_device.ui.views import STOCK, View


def button_names(session: Session) -> dict[str, str]:
    """In brackets, since a label such as 3 would read as a card."""
    return {button: f"[{label}]" for button, label in session.pad.labels.items()}


class LessonScreen(Screen):
    name = "lesson"

    def __init__(self, session: Session, number: int) -> None:
        super().__init__(session)
        self.number, self.lesson, self.done = number, LESSONS[number], 0
        options = session.player.options._replace(skipping=False, stacks=False)
        self.practice = Session(
            Player(SavedGame(Game(self.lesson.table, 2)), options),
            session.device,
            session.text.language,
        )
        self.practice.open(type(session.screens[0])(self.practice))

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.done]

    def press(self, press: Press) -> None:
        session, practice, step, button = self.session, self.practice, self.step, press.button
        if button == "menu" or (button == "back" and (press.long or not practice.hand.lifted)):
            session.close()
        elif step == Step(step.text) and button == "select":
            self._go_on()
        elif step == Step(step.text):
            session.say("lesson.go_on_short", **button_names(session))
        elif step.move and (button == "hint" or press.long):
            advice.point_at(practice, step.move)
        elif button in ("left", "right") or step.visit is None:
            self._practise(Press(button, repeat=press.repeat), step)
        else:
            session.say("lesson.not_yet_short")

    def _practise(self, press: Press, step: Step) -> None:
        session, practice, game = self.session, self.practice, self.practice.game
        before = game.table
        practice.press(press)
        practice.to_table()
        practice.question, session.notice = None, practice.notice
        if game.table is not before and game.moves[-1] != step.move:
            game.undo()
            session.say("lesson.other_move_short")
        elif game.table is not before:
            session.last_turn, session.notice = practice.last_turn, ""
            self._go_on()
        elif practice.hand.cursor == step.visit or (
            press.button == "select" and practice.hand.column == step.try_lifting
        ):
            practice.hand.lifted = None
            self._go_on()

    def _go_on(self) -> None:
        session = self.session
        if self.done + 1 < len(self.lesson.steps):
            self.done += 1
            return
        session.close()
        session.screen.selected = self.number + 1
        if self.number + 1 < len(LESSONS):
            session.open(LessonScreen(session, self.number + 1))

    def view(self) -> View:
        session, step, hand = self.session, self.step, self.practice.hand
        text, reading = session.text, step == Step(step.text)
        key = "deal_at_stock" if step.move == DEAL and "deal" not in session.pad else step.text
        select = (
            "next"
            if reading
            else "put"
            if hand.lifted
            else "deal"
            if hand.column == STOCK
            else "lift"
        )
        footer = session.footer(
            session.key("select", select),
            session.key("back", "put_back" if hand.lifted else "leave"),
            arrows="" if reading else "←→",
        )
        view = table_view(self.practice, footer)._replace(
            score=text("lesson.count", n=self.number + 1, of=len(LESSONS)),
            time="",
            caption=text(f"lesson.{key}", **button_names(session)),
            status=session.status,
        )
        return view._replace(targets=()) if reading else view
