"""The chance of winning, from the face-up cards. Hints and the review both take it from here."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from spider_device.coach import hints, network
from spider_device.coach.core import sizes
from spider_device.coach.plans import Step
from spider_device.coach.sight import Sight
from spider_device.engine import DEAL, Move
from spider_device.engine.game import Turn
from spider_device.engine.table import HOUSE

# The networks are calibrated to a search of this many moves, so it is the same in both forms.
BUDGET = 6000
# No position is rated as surer than this, either way.
_MOST_LOG_ODDS = 12


class Prospect(NamedTuple):
    """A position's chance of winning, and the best line that was found from it."""

    # They tell positions apart even where the chance is all but 0 or 1. A proof has infinite ones.
    log_odds: float
    line: tuple[Move, ...] = ()

    @property
    def is_proved(self) -> bool:
        return math.isinf(self.log_odds)

    @property
    def chance(self) -> float:
        chance = round(network.chance_of(self.log_odds), 4)
        # Only what is proved gets 0 or 1.
        return chance if self.is_proved else min(max(chance, 0.0001), 0.9999)


def chance(sight: Sight) -> float:
    """Return the chance of winning from here by following the hints."""
    return prospect(sight).chance


def prospect(sight: Sight, budget: int | None = None) -> Prospect:
    """Search a position, and return its chance of winning and its best line.

    A proven win has the chance 1, and a proven dead end 0.
    """
    found = _search(sight, budget)
    line = _moves(found.best.end.moves())
    end = sight.moved(*line)
    if not (end.rows or any(end.face_up) or any(end.face_down)):
        return Prospect(math.inf, line)
    if not found.gains and hints.leads_nowhere(sight, hints.DEAD_END_BUDGET):
        return Prospect(-math.inf)
    return Prospect(_rated(end), line)


def after_choosing(sight: Sight, turn: Turn, budget: int | None = None) -> Prospect:
    """Return what a turn is worth to the player who chooses it, before any new card is seen."""
    after = sight.moved(*(move for move in turn if move != DEAL))
    if DEAL in turn:
        # Nothing can follow a deal without seeing its cards.
        return Prospect(_rated(after))
    if not after.turning():
        return prospect(after, budget)
    # With one card won already, a line need not turn another to be the best.
    found = _search(after, budget)
    lines = [_moves(line.end.moves()) for line in (found.standing, *found.lines)]
    return max(Prospect(_rated(after.moved(*line)), line) for line in lines)


def outlook(sight: Sight) -> float:
    """Return the network's own log-odds at the end of the best line, before calibration."""
    return rating(sight.moved(*_moves(_search(sight).best.end.moves())))


def _search(sight: Sight, budget: int | None = None) -> hints.Found:
    return hints.search(sight, budget or BUDGET)


def _rated(sight: Sight) -> float:
    """Return the calibrated log-odds of a win, with no further move made."""
    return network.shipped(sight.suits).log_odds(rating(sight), sight.rows)


def rating(sight: Sight) -> float:
    """Return the network's log-odds of a win for a position, with no search."""
    # Under the house rule the search fills no gap, so the position is rated as it lies.
    found = hints.search(sight._replace(rules=HOUSE), budget=0)
    return min(max(found.standing.worth / sizes.SCALE, -_MOST_LOG_ODDS), _MOST_LOG_ODDS)


def _moves(steps: Sequence[Step]) -> tuple[Move, ...]:
    return tuple(Move(*step) for step in steps)
