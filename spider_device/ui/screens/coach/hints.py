"""Hints at the table."""

from collections.abc import Callable
from itertools import accumulate
from typing import TYPE_CHECKING, cast

from spider_device.coach.replies import Answered, BrokeOff
from spider_device.engine import DEAL, Table
from spider_device.engine.game import after_turn
from spider_device.player.changes import Advised
from spider_device.ui.events import Effects, Event, Search, StopSearch, Waited, insist, say
from spider_device.ui.session import Session
from spider_device.ui.views import Footer

if TYPE_CHECKING:
    from spider_device.coach.jobs import Advice
    from spider_device.coach.plans import Hint

# A plan of so many moves or more is offered for watching. A shorter one is plain to see.
_WORTH_WATCHING = 3


class Hints:
    """The table's part that asks for hints, and shows them by lifting the cards."""

    def __init__(self, session: Session, ways_out: Callable[[str], Effects]) -> None:
        """Take what opens the ways out of a dead end. It is given the key of what to say."""
        self._session, self._ways_out = session, ways_out
        # The latest table whose moves a hint has proved to lead nowhere.
        self.dead_end: Table | None = None
        # The hint that is shown, then the next best.
        self.shown: list[Hint] = []
        self._searching = False
        # `shown` has a search's hints, and not just the next move of a plan.
        self._has_all_hints = False

    @property
    def is_open(self) -> bool:
        """Whether a hint is shown, or is being looked for."""
        return bool(self.shown) or self._searching

    @property
    def up_watches(self) -> bool:
        """Whether a press of up opens the plan of the hint that is shown."""
        session = self._session
        is_worth_watching = bool(self.shown) and len(self.shown[0].plan) >= _WORTH_WATCHING
        return is_worth_watching and session.pad.has_arrows

    def in_footer(self, footer: Footer) -> Footer:
        """Return the footer with the words of the hint shown, unless it has a notice already."""
        if footer.notice or not self.shown:
            return footer
        # Not at the top, since the first frame has no use for it.
        from spider_device.ui.screens.coach.wording import hint_words, move_name, terse_hint

        session, text, table = self._session, self._session.text, self._session.game.table
        words = hint_words(text, table, self.shown[0])
        terse = terse_hint(text, table, self.shown[0])
        if self.shown[0] == self._solvers_hint():
            words = terse = text("point.solver", move=move_name(text, table, self.shown[0].move))
        if session.player.current.would_lose_its_bests(1):
            # The lifted cards show the move, so the warning is what a small panel keeps.
            terse = text("hint.costs_the_bests")
            return footer._replace(notice=f"{words}. {terse}", terse=terse)
        offer = session.key("up", "watch") if self.up_watches else None
        return footer._replace(notice=words, terse=terse, offer=offer)

    def ask(self) -> Effects:
        """Search for a hint, or show the plan's next move, or straight after a hint, the next."""
        # Not at the top, since the first frame has no use for the searches.
        from spider_device.coach.jobs import Advise
        from spider_device.coach.sight import look_at

        table = self._session.game.table
        if self._has_all_hints and self.shown:
            return self._next()
        if not self.shown and (hint := self._solvers_hint()):
            self.shown = [hint]
            return self._show()
        if not self.shown and self._session.findings.is_along_plan(table):
            return self.show_plan()
        notice = insist("hint.thinking") if self._searching else []
        self._searching = True
        left = self._tables_to_the_end()[-1]
        may_be_dead = left is not table and not left.stock
        return [*notice, Search(Advise(look_at(table), look_at(left) if may_be_dead else None))]

    def show_plan(self) -> Effects:
        """Show the next move of the plan that is being followed."""
        self.shown = [self._session.findings.plan[self._session.game.table]]
        return self._show()

    def drop(self) -> Effects:
        """End the hint and its search, since the player has done something else."""
        self.shown, self._searching, self._has_all_hints = [], False, False
        return [StopSearch()]

    def handle(self, event: Event) -> Effects:
        """Act on news of the search for a hint."""
        match event:
            case Waited():
                return insist("hint.thinking")
            case BrokeOff():
                return self.drop() + insist("hint.failed")
            case Answered(advice):
                return self._answered(cast("Advice", advice))
        return []

    def _answered(self, advice: "Advice") -> Effects:
        """Show what the search has found: a hint, that there is none, or a dead end."""
        game, findings = self._session.game, self._session.findings
        self._searching, self._has_all_hints = False, True
        if advice.dead_end:
            self.shown, self.dead_end = [], game.table
            findings.dead_ends.note(game.tables)
            return say("") + self._ways_out("nowhere")
        if advice.left_a_dead_end:
            findings.dead_ends.note(self._tables_to_the_end())
        hints = findings.dead_ends.ways_round(game.table, advice.hints)
        if advice.hints and not (hints or self.shown):
            return say("") + self._ways_out("ahead")
        if self.shown:
            # A plan's move was shown, and the player has asked for another.
            self.shown += [hint for hint in hints if hint.move != self.shown[0].move]
            return self._next()
        self.shown = hints
        return self._show() if hints else insist("hint.none")

    def _tables_to_the_end(self) -> list[Table]:
        """Return the game's tables, with those of its undone turns."""
        game = self._session.game
        turns, played = game.history
        return [*game.tables[:-1], *accumulate(turns[played:], after_turn, initial=game.table)]

    def _solvers_hint(self) -> "Hint | None":
        """Return the solver's next move, if the player has had its help out of a dead end.

        The face-up cards have led there once, and might well do so again.
        """
        session, game = self._session, self._session.game
        move = session.findings.line.get(game.table)
        is_rescued = session.findings.dead_ends.were_met_from(game.start)
        if not (move and is_rescued and session.player.current.assisted):
            return None
        # Not at the top, since the first frame has no use for it.
        from spider_device.coach.plans import Hint, Reason

        return Hint((move,), Reason.DEAL if move == DEAL else Reason.PREPARES)

    def _next(self) -> Effects:
        """Show the next best hint, and after the last one, the first again."""
        if len(self.shown) == 1:
            return insist("hint.only", n=len(self.shown[0].plan))
        self.shown.append(self.shown.pop(0))
        return self._show()

    def _show(self) -> Effects:
        """Lift the cards of the first hint in `shown`, and have its move noted as hinted."""
        session, best = self._session, self.shown[0]
        session.findings.remember_plan(session.game.table, best)
        session.controls.point_at(best.move)
        return [*say(""), Advised(session.game.table, best.move)]
