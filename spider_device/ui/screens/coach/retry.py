"""Learn from your mistakes: the player is put at each, and looks for a better move."""

from collections.abc import Sequence
from functools import partial

from spider_device.buttons import Press
from spider_device.coach.idea import has_the_idea
from spider_device.coach.jobs import JudgeTurn
from spider_device.coach.replies import Answered, BrokeOff
from spider_device.coach.review import Moment
from spider_device.coach.sight import look_at
from spider_device.coach.verdicts import Verdict, as_one
from spider_device.coach.why import Fault, Gain, Why
from spider_device.engine import DEAL, Game
from spider_device.engine.game import Turn
from spider_device.engine.table import Play
from spider_device.player.changes import Advised, MakeTurn
from spider_device.ui.controls import Controls
from spider_device.ui.events import Drag, Effects, Event, Pop, Search, Send, StopSearch, Tap, say
from spider_device.ui.screens.coach.plan import WatchPlan
from spider_device.ui.screens.coach.wording import fault_words, gain_words, key_words, move_name
from spider_device.ui.session import Push, Screen, Session
from spider_device.ui.table_view import still_table, table_view
from spider_device.ui.views import (
    DASHED_ARROW,
    SOLID_ARROW,
    STOCK,
    Arrow,
    Footer,
    Key,
    RetryHeading,
    View,
)


class FindBetter(Screen):
    """Asks for a better move at each mistake in turn, and then plays the better plan out.

    A move that is tried is only drawn, and never made, so no hidden card is given away.
    """

    name = "find_better"

    def __init__(self, session: Session, game: Game, mistakes: Sequence[Moment]) -> None:
        super().__init__(session)
        self._game, self._mistakes = game, sorted(mistakes, key=lambda mistake: mistake.turn)
        self._found = 0
        self._begin(0)

    @property
    def suits_shown(self) -> int:
        return self._game.suits

    @property
    def phase(self) -> bool:
        return self._is_settled

    @property
    def hand(self) -> Controls | None:
        return None if self._is_settled else self.controls

    def handle(self, event: Event) -> Effects:
        match event:
            case Answered(Verdict(_, why)) if self._tried:
                self._judged(self._tried, why)
            case BrokeOff():
                self._ask()
                return say("hint.failed")
            case Tap() | Drag() if self._is_settled:
                return self._go_on()
            case Tap():
                return self._take(self.controls.tap(*event))
            case Drag():
                return self._take(self.controls.drag(*event))
        return super().handle(event)

    def back(self) -> Effects:
        """Leave, and say how many were found of the mistakes that were settled."""
        settled = self._at + self._is_settled
        return [Pop(), *(say("retry.done_short", n=self._found, of=settled) if settled else [])]

    def press(self, press: Press) -> Effects:
        controls, button = self.controls, press.button
        if press.opens_menu or (button == "back" and not controls.lifted):
            return super().press(press)
        if self._is_settled:
            if button == "select":
                return self._go_on()
            return self._next() if button == "right" else say("notice.not_here")
        is_held = button == "select" and press.long and "select" in self.session.pad.long
        if is_held and controls.chooses_count:
            return controls.press(Press("count"))
        if is_held or button == "hint":
            self._show_answer()
            return [StopSearch(), Advised(controls.table, self._why.better[0])]
        if button in ("undo", "redo", "up") and not controls.lifted:
            return say("notice.not_here")
        return self._take(controls.press(press))

    def view(self) -> View:
        session = self.session
        view = still_table(session, self.controls.table, self._remark, self._arrows)
        if not self._is_settled:
            live = table_view(session, self.controls, view.footer)
            view = view._replace(cursor=live.cursor, lifted=live.lifted, targets=live.targets)
        heading = RetryHeading(
            move=session.text("review.move", n=self._mistakes[self._at].turn),
            which=f"{self._at + 1}/{len(self._mistakes)}",
        )
        return view._replace(heading=heading, footer=Footer(self._keys()))

    @property
    def _why(self) -> Why:
        """What was wrong with the move of the mistake in front, and the better plan."""
        why = self._mistakes[self._at].why
        assert why
        return why

    def _begin(self, at: int) -> None:
        """Put the table as it was before the mistake of this index."""
        self._at = at
        table = self._game.tables[self._mistakes[at].turn - 1]
        self.controls = Controls(self.session, Game(table, self._game.suits))
        # A better move has been found or shown.
        self._is_settled = False
        # The better plan is yet to be played out. A deal can't be, since its cards are hidden.
        self._is_unwatched = self._why.better != (DEAL,)
        self._ask()

    def _ask(self) -> None:
        """Show the move that was played, and ask for a better one."""
        text, played = self.session.text, self._why.played
        # The move that is being judged.
        self._tried: Play | None = None
        move = move_name(text, self.controls.table, played)
        self._remark = DASHED_ARROW + text("retry.ask", move=move)
        self._arrows: tuple[Arrow, ...] = (Arrow(played, is_good=False),)

    def _take(self, effects: Effects) -> Effects:
        """Have the turn in the controls' effects judged, in place of made. Pass on any others."""
        self.controls.stop_viewing()
        turn = next((effect.turn for effect in effects if isinstance(effect, MakeTurn)), None)
        if turn:
            return self._try(turn)
        if self._tried:
            self._ask()
        return [StopSearch(), *effects]

    def _try(self, turn: Turn) -> Effects:
        """Start the search that judges a turn, unless the review has judged it already."""
        sight = look_at(self.controls.table)
        self.controls.after(turn)
        self._tried = as_one(sight, turn)
        why = self._why
        # A deal would put the better plan out of reach, however little the search makes of that.
        too_early = _for_any_move(why)._replace(played=DEAL, fault=Fault.DEALT)
        known: dict[Play, Why | None] = {DEAL: too_early, why.played: why, why.better[0]: None}
        if self._tried in known:
            # It comes as a search's answer does, so that a double press doesn't pass it unread.
            return [StopSearch(), Send(Answered(Verdict(0, known[self._tried])))]
        self._remark, self._arrows = self.session.text("hint.thinking"), ()
        return [Search(JudgeTurn(sight, turn))]

    def _judged(self, tried: Play, why: Why | None) -> None:
        """Show the verdict on a move. `why` says why it is worse than the coach's, if it is."""
        text, table = self.session.text, self.controls.table
        is_right = not why and has_the_idea(look_at(table), self._why, tried)
        self._tried, self._arrows = None, (Arrow(tried, is_good=is_right),)
        if why:
            self._remark = f"{DASHED_ARROW}{fault_words(text, table, why)} {self._nudge(why)}"
            return
        if not is_right:
            words = text("retry.puts_off", move=move_name(text, table, tried))
            self._remark = f"{DASHED_ARROW}{words} {self._nudge(_for_any_move(self._why))}"
            return
        self._is_settled = True
        self._found += 1
        if tried == self._why.better[0]:
            words = f"{text('retry.right')} {gain_words(text, table, self._why)}"
        else:
            words = text("retry.as_good", move=move_name(text, table, tried))
        self._remark = SOLID_ARROW + words

    def _nudge(self, why: Why) -> str:
        """Say what there is to find, but not by which move."""
        text = self.session.text
        if why.gain is Gain.UNKNOWN:
            return text("retry.again")
        return gain_words(text, self.controls.table, why, named=False)

    def _show_answer(self) -> None:
        text, table, why = self.session.text, self.controls.table, self._why
        self._is_settled, self._tried = True, None
        self.controls.put_back()
        self._arrows = (Arrow(why.played, is_good=False), Arrow(why.better[0], is_good=True))
        fault, gain = fault_words(text, table, why), gain_words(text, table, why)
        self._remark = f"{DASHED_ARROW}{fault} {SOLID_ARROW}{gain}"

    def _go_on(self) -> Effects:
        """Play the better plan out, and once that is done, go to the next mistake."""
        if not self._is_unwatched:
            return self._next()
        self._is_unwatched = False
        table, why = self.controls.table, self._why
        point = "" if why.gain is Gain.UNKNOWN else key_words(self.session.text, table, why)
        watch = partial(WatchPlan, table=table, suits=self._game.suits, plan=why.better)
        return [Push(partial(watch, then=[Pop()], point=point))]

    def _next(self) -> Effects:
        """Go to the next mistake, or after the last one, leave and say how many were found."""
        if self._at + 1 == len(self._mistakes):
            return [Pop(), *say("retry.done_short", n=self._found, of=len(self._mistakes))]
        self._begin(self._at + 1)
        return []

    def _keys(self) -> tuple[Key, ...]:
        key, controls = self.session.key, self.controls
        if self._is_settled and self._is_unwatched:
            return key("select", "watch"), key("back", "leave"), key("right", "next", spare=1)
        if self._is_settled:
            return key("select", "next"), key("back", "leave")
        if controls.lifted:
            return key("select", "put"), key("back", "put_back")
        has_hint = "hint" in self.session.pad
        return (
            key("select", "deal" if controls.column == STOCK else "lift"),
            key("hint" if has_hint else "select", "answer", hold=not has_hint),
            key("back", "leave", spare=1),
        )


def _for_any_move(why: Why) -> Why:
    """Return a reason without what it says of the plan only in contrast to the move played."""
    return why._replace(theirs=0, gain=why.gain if why.ours else Gain.UNKNOWN)
