"""A line of the player's own, from any position of a reviewed game, set against the coach's."""

from functools import partial
from itertools import chain

from spider_device.buttons import Press
from spider_device.coach.grading import Grade
from spider_device.coach.jobs import JudgeTurn
from spider_device.coach.replies import Answered, BrokeOff
from spider_device.coach.sight import look_at
from spider_device.coach.verdicts import Verdict
from spider_device.engine import DEAL, Game, Table
from spider_device.engine.game import Turn, after_turn
from spider_device.player.changes import Advised, MakeTurn
from spider_device.ui.controls import Controls
from spider_device.ui.events import Drag, Effects, Event, Search, Shown, StopSearch, Tap, say
from spider_device.ui.screens.coach.plan import FindPlan, blind_tables, slide
from spider_device.ui.screens.coach.reviewed import ReviewedGame
from spider_device.ui.screens.coach.summary import change_if_any
from spider_device.ui.screens.coach.wording import fault_words, gain_words
from spider_device.ui.session import Push, Screen, Session
from spider_device.ui.table_view import still_table, table_view
from spider_device.ui.views import STOCK, Footer, Key, RetryHeading, TableView


class OwnLine(Screen):
    """The player makes moves on a copy of the table, and the coach weighs the line so far.

    The line ends where a card would turn up or a row be dealt, so no hidden card is given away.
    """

    name = "own_line"

    def __init__(self, session: Session, game: ReviewedGame, turn: int) -> None:
        """Begin at the table before this turn."""
        super().__init__(session)
        self._game, self._start = game, game.before(turn)
        self._turns: list[Turn] = []
        self._verdicts: dict[Turn, Verdict] = {}
        # The game's own move keeps the verdict that the review has given it.
        if mistake := game.mistakes.get(turn):
            self._verdicts[game.line[turn - 1]] = Verdict(mistake.size, mistake.why)
        elif game.grade(turn) in (Grade.BEST, Grade.GOOD):
            self._verdicts[game.line[turn - 1]] = Verdict(0)
        self._slip = game.line[turn - 1] if turn in game.slips else None
        self._controls = Controls(session, Game(self._start, game.suits))

    @property
    def suits_shown(self) -> int:
        return self._game.suits

    @property
    def hand(self) -> Controls | None:
        return None if self._has_ended else self._controls

    def handle(self, event: Event) -> Effects:
        match event:
            case Answered(Verdict() as verdict):
                self._verdicts.setdefault(self._line, verdict)
                return self._follow_up()
            case BrokeOff():
                return self._take_back() + say("hint.failed")
            case Shown():
                return self._follow_up()
            case Tap() | Drag() if self._has_ended:
                return say("explore.ended_short")
            case Tap():
                return self._take(self._controls.tap(*event))
            case Drag():
                return self._take(self._controls.drag(*event))
        return super().handle(event)

    def press(self, press: Press) -> Effects:
        controls, button = self._controls, press.button
        is_held = button == "select" and press.long and "select" in self.session.pad.long
        if press.opens_menu:
            return super().press(press)
        if is_held and controls.chooses_count:
            return controls.press(Press("count"))
        if is_held or button == "hint":
            controls.put_back()
            return [Push(partial(FindPlan, table=self._start, suits=self._game.suits))]
        if button == "undo" or (button == "back" and not controls.lifted):
            return self._take_back() if self._turns else self.back()
        if self._has_ended:
            return self.back() if button == "select" else say("explore.ended_short")
        if button in ("redo", "up") and not controls.lifted:
            return say("notice.not_here")
        return self._take(controls.press(press))

    def view(self) -> TableView:
        session, text, verdict = self.session, self.session.text, self._verdicts.get(self._line)
        view = still_table(session, self._blind_table, self._words(verdict))
        if self.hand:
            live = table_view(session, self._controls, view.footer)
            view = view._replace(cursor=live.cursor, lifted=live.lifted, targets=live.targets)
        cost = change_if_any(verdict.loss, 0, text) if verdict and verdict.why else ""
        heading = RetryHeading(text("explore.your_line"), cost)
        return view._replace(heading=heading, footer=Footer(self._keys()))

    @property
    def _line(self) -> Turn:
        """All the moves so far, in order."""
        return tuple(chain.from_iterable(self._turns))

    @property
    def _blind_table(self) -> Table:
        """The table after the line, with every hidden card kept hidden."""
        return blind_tables(self._start, self._line)[-1]

    @property
    def _has_ended(self) -> bool:
        table = self._blind_table
        return DEAL in self._line or table.won or bool(look_at(table).turning())

    def _words(self, verdict: Verdict | None) -> str:
        """Say how the line compares with the coach's."""
        text, table = self.session.text, self._start
        if not self._turns:
            return text("explore.ask")
        if verdict is None:
            return text("hint.thinking")
        if not verdict.why and self._line == self._slip:
            return text("explore.same_slip")
        if not verdict.why:
            return text("explore.as_good" if self._has_ended else "explore.as_good_so_far")
        # The fault is that of the first move, which may not be where a longer line went wrong.
        is_one_move = len(self._turns) == 1
        fault = fault_words(text, table, verdict.why) if is_one_move else text("explore.worse")
        return f"{fault} {text('explore.better')} {gain_words(text, table, verdict.why)}"

    def _take(self, effects: Effects) -> Effects:
        """Add the turn in the controls' effects to the line. With none, pass the effects on."""
        self._controls.stop_viewing()
        turn = next((effect.turn for effect in effects if isinstance(effect, MakeTurn)), None)
        if turn is None:
            return effects
        before = self._blind_table
        self._turns.append(turn)
        self._rest_after(turn)
        sliding = slide(before, self._blind_table, self._game.suits, turn)
        return [StopSearch(), *sliding, *self._follow_up()]

    def _take_back(self) -> Effects:
        if not self._turns:
            return []
        after, turn = self._blind_table, self._turns.pop()
        self._rest_after(turn)
        sliding = slide(self._blind_table, after, self._game.suits, turn, back=True)
        return [StopSearch(), *sliding, *self._follow_up()]

    def _rest_after(self, turn: Turn) -> None:
        """Take new controls for the table as it now is, with the cursor where the turn began."""
        table = self._start if self._has_ended else after_turn(self._start, self._line)
        self._controls = Controls(self.session, Game(table, self._game.suits))
        self._controls.after(turn)

    def _follow_up(self) -> Effects:
        """Ask for the verdict on the line, or note what it shows of the coach's mind.

        In a game that goes on, the better move is as good as a hint, and so is an approved line.
        """
        line, verdict = self._line, self._verdicts.get(self._line)
        if line and verdict is None:
            return [Search(JudgeTurn(look_at(self._start), line))]
        if verdict is None or self._game.played.game is not self.session.game:
            return []
        shown = verdict.why.better[:1] if verdict.why else line
        return [Advised(after_turn(self._start, shown[:at]), move) for at, move in enumerate(shown)]

    def _keys(self) -> tuple[Key, ...]:
        key, controls, has_hint = self.session.key, self._controls, "hint" in self.session.pad
        if controls.lifted:
            return key("select", "put"), key("back", "put_back")
        lift = "deal" if controls.column == STOCK else "lift"
        return (
            key("select", "close" if self._has_ended else lift),
            key("back", "undo" if self._turns else "back"),
            key("hint" if has_hint else "select", "coach_line", hold=not has_hint, spare=1),
        )
