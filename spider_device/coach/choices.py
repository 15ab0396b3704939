"""One turn, as the short search sees it: whether it decides anything, and what it loses."""

from typing import NamedTuple

from spider_device.coach.chances import Prospect
from spider_device.coach.detours import Kept
from spider_device.coach.grading import GREATEST_SLIP, LEAST_COST, LEAST_SLIP, Decision
from spider_device.coach.obvious import tempting_moves
from spider_device.coach.sight import Sight, look_at
from spider_device.coach.situations import examine
from spider_device.coach.verdicts import as_one
from spider_device.engine import DEAL
from spider_device.engine.table import Play


class Choice(NamedTuple):
    """A turn, with the prospects of the best line from its position, and of the turn itself."""

    kept: Kept
    sight: Sight
    best: Prospect
    # Before any card that the turn shows is seen.
    chosen: Prospect

    @property
    def chance_left(self) -> float:
        """The chance of winning that the choice leaves. No choice adds to it."""
        return min(self.chosen.chance, self.best.chance)

    @property
    def cost(self) -> float:
        return self.best.chance - self.chance_left

    @property
    def decides_nothing(self) -> bool:
        """Whether it is forced, only changes the columns' order, or comes when all is settled."""
        if self.best.is_proved and self.cost < LEAST_COST:
            return True
        is_forced = len(self.kept.before.legal_moves()) == 1
        return is_forced or self.sight.layout() == look_at(self.kept.after).layout()

    @property
    def looks_useful(self) -> bool:
        """Whether it shows a card, or is a move that plainly gets somewhere."""
        turn = self.kept.turn
        return self.kept.shows_a_card or len(turn) > 1 or turn[0] in tempting_moves(self.sight)

    def follows_from(self, earlier: "Choice") -> bool:
        """Return whether it is the next step of a plan: the turn before it made it possible."""
        move = self.kept.turn[0]
        if move == DEAL or earlier.kept.shows_a_card:
            return False
        then, now = earlier.sight.face_up, self.sight.face_up
        return any(then[column] != now[column] for column in move[:2])

    def at_first_sight(self) -> Decision:
        """Return the verdict of the short search alone, which has no mistakes but only slips."""
        turn = self.kept.turn
        played: Play = DEAL if DEAL in turn else as_one(self.sight, turn)
        is_best = (self.best.line or (DEAL,))[: len(turn)] == turn
        lost = 0 if is_best else self._log_odds_lost()
        tested, missed = examine(self.sight, played, self.best.line, lost)
        if is_best or not (missed or lost >= LEAST_SLIP):
            return Decision(is_best, tested)
        return Decision(is_best, tested, missed, slip=min(max(lost, LEAST_SLIP), GREATEST_SLIP))

    def _log_odds_lost(self) -> float:
        if not self.chosen.chance:
            # A dead end costs what there was left to lose.
            return min(self.best.chance / LEAST_COST, 1) * GREATEST_SLIP
        return self.best.log_odds - self.chosen.log_odds
