"""The word for each decision of a game, and the accuracy and the skills that they add up to."""

import math
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from spider_device.coach.skills import SKILLS, Kind, Skill, Skills

# The least chance of winning that a mistake and a blunder cost. Less is often none when played out.
LEAST_COST, _BLUNDER_COST = 0.05, 0.15
# A slip is counted in log-odds, which it costs as much of in a lucky game as in a lost one. A
# smaller one is a matter of taste, and no single one counts for more than the greatest.
LEAST_SLIP, GREATEST_SLIP = 0.1, 1.5
# The accuracy falls by a factor of e for each such mean slip.
_SLIP_SCALE = 0.3
# Fewer decisions give no accuracy.
LEAST_DECISIONS = 5


class Grade(StrEnum):
    """The verdict on one turn. All but the last are for a decision."""

    BEST = "best"
    GOOD = "good"
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    # It decides nothing: it is forced, hinted, taken back, or a later step of a plan.
    IDLE = "idle"


class Decision(NamedTuple):
    """What one of the player's own choices lost, and what it tested."""

    # It is the coach's own move.
    is_best: bool
    tested: Collection[Kind]
    # The one skill that it is blamed on, if any.
    missed: Kind | None = None
    # What it lost in log-odds: 0, or at least `LEAST_SLIP`.
    slip: float = 0
    # What it lost in chance of winning: 0, or at least `LEAST_COST`.
    cost: float = 0

    @property
    def grade(self) -> Grade:
        if self.cost:
            return Grade.BLUNDER if self.cost >= _BLUNDER_COST else Grade.MISTAKE
        if self.slip:
            return Grade.SLIP
        return Grade.BEST if self.is_best else Grade.GOOD


def accuracy(decisions: Sequence[Decision]) -> int | None:
    """Return the accuracy, from 0 to 100, or None if there are too few decisions."""
    if len(decisions) < LEAST_DECISIONS:
        return None
    mean = sum(decision.slip for decision in decisions) / len(decisions)
    return round(100 * math.exp(-mean / _SLIP_SCALE))


def skills(decisions: Sequence[Decision]) -> Skills:
    return {
        kind: Skill(
            tested=sum(kind in decision.tested for decision in decisions),
            missed=sum(kind is decision.missed for decision in decisions),
        )
        for kind in SKILLS
    }
