"""A lesson: the real table and its real controls, on a game of its own."""

from collections.abc import Callable

from spider_device.buttons import Press
from spider_device.engine import DEAL
from spider_device.player.changes import MakeTurn
from spider_device.ui.controls import Controls
from spider_device.ui.events import Drag, Effects, Event, Pop, Tap, refuse, say
from spider_device.ui.lessons.course import LESSONS, Step, lesson_for
from spider_device.ui.practice import Practice
from spider_device.ui.session import Screen, Session
from spider_device.ui.table_view import table_view
from spider_device.ui.views import STOCK, Progress, Spot, View


class LessonScreen(Screen):
    """One lesson, a step at a time. It allows only the move that the step asks for."""

    name = "lesson"

    def __init__(self, session: Session, number: int, then: Callable[[], Effects]) -> None:
        """Begin lesson `number`, from 0. `then` says what follows its last step."""
        super().__init__(session)
        self.number, self._then = number, then
        self.lesson = lesson_for(number, session.rules)
        # How many of the steps are done.
        self.done = 0
        self._practice = Practice(session, self.lesson.table, suits=2, plain=True)
        self.controls = self._practice.controls

    @property
    def hand(self) -> Controls:
        return self.controls

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.done]

    def handle(self, event: Event) -> Effects:
        return (
            self._click_or_drag(event) if isinstance(event, Tap | Drag) else super().handle(event)
        )

    def _click_or_drag(self, event: Tap | Drag) -> Effects:
        controls, step = self.controls, self.step
        spot = event.card if isinstance(event, Drag) else event.spot
        if step.is_reading:
            return self._go_on()
        if step.visit is not None:
            controls.rest_at(spot.column if spot else controls.column)
            return self._judge([], tried_lifting=False)
        effects = controls.drag(*event) if isinstance(event, Drag) else controls.tap(*event)
        tried_lifting = spot is not None and spot.column == step.try_lifting
        return self._judge(effects, tried_lifting)

    def press(self, press: Press) -> Effects:
        controls, step, button = self.controls, self.step, press.button
        if press.opens_menu or (button == "back" and not controls.lifted):
            return [Pop()]
        if button in ("undo", "redo"):
            return say("notice.not_here")
        if step.is_reading:
            names = self._button_names()
            return self._go_on() if button == "select" else say("lesson.go_on_short", **names)
        # On a pad with no hint button, a long press asks for one.
        if step.move and (button == "hint" or press.long):
            controls.point_at(step.move)
            return []
        only_cursor_may_move = step.visit is not None
        if button == "hint" or (only_cursor_may_move and button not in ("left", "right")):
            return say("lesson.not_yet_short")
        tried_lifting = button == "select" and controls.column == step.try_lifting
        return self._judge(controls.press(press._replace(long=False)), tried_lifting)

    def view(self) -> View:
        session, step, controls, text = self.session, self.step, self.controls, self.session.text
        footer = session.footer(
            session.key("select", self._what_select_does()),
            session.key("back", "put_back" if controls.lifted else "leave"),
            arrows="" if step.is_reading else "←→",
        )
        progress = Progress(text("lesson.count", n=self.number + 1, of=len(LESSONS)))
        view = table_view(session, controls, footer, progress)._replace(
            caption=text(f"lesson.{self._caption_key()}", **self._button_names()),
            spoken_of=self._spoken_of(),
        )
        return view._replace(targets=()) if step.is_reading else view

    def _spoken_of(self) -> Spot | None:
        """Return what the step's words speak of, so that it can be marked on the table."""
        move = self.step.move
        if move is None:
            return self.step.about
        if move == DEAL:
            return Spot(STOCK)
        return Spot(move.source, len(self.controls.table.columns[move.source]) - move.count)

    def _caption_key(self) -> str:
        """Return the key of the step's words, or of those for this board's way of doing it."""
        session, step = self.session, self.step
        if session.by_finger:
            has_its_own = step.text in ("columns", "card", "card_done", "deal")
            return f"{step.text}_by_finger" if has_its_own else step.text
        if step.move == DEAL and "deal" not in session.pad:
            return "deal_at_stock"
        if step.text == "turned" and session.pad.has_arrows and session.player.options.quick:
            return "turned_quick"
        if step.text in ("columns", "card", "deal", "finish") and session.device.is_desktop:
            return f"{step.text}_by_mouse"
        return step.text

    def _what_select_does(self) -> str:
        if self.step.is_reading:
            return "next"
        if self.controls.lifted:
            return "put"
        return "deal" if self.controls.column == STOCK else "lift"

    def _judge(self, effects: Effects, tried_lifting: bool) -> Effects:
        """Go on if the controls' effects reach the step's goal, and refuse any other move."""
        controls, step = self.controls, self.step
        asked = next((effect for effect in effects if isinstance(effect, MakeTurn)), None)
        controls.stop_viewing()
        if asked and asked.turn != (step.move,):
            controls.after(asked.turn)
            return refuse("lesson.other_move_short")
        if asked:
            return self._practice.take([asked]) + self._go_on()
        if controls.cursor == step.visit or tried_lifting:
            controls.put_back()
            return effects + self._go_on()
        return effects

    def _go_on(self) -> Effects:
        """Go to the next step, or after the last one, leave the lesson."""
        if self.done + 1 == len(self.lesson.steps):
            return [Pop(), *self._then()]
        self.done += 1
        return []

    def _button_names(self) -> dict[str, str]:
        """Return each button's label, in brackets, since one such as 3 would read as a card."""
        return {button: f"[{label}]" for button, label in self.session.pad.labels.items()}
