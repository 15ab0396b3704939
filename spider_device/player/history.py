"""The latest games that the statistics have counted."""

from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from spider_device.engine.table import HOUSE

GAMES_KEPT = 200
# So many can be reviewed and dealt again.
RECENT_GAMES = 10
# For each kind of skill, how many decisions tested it, and how many of those missed it.
SkillCounts = Mapping[str, tuple[int, int]]


class Outcome(StrEnum):
    WON = "won"
    ASSISTED = "assisted"
    LOST = "lost"


class PastGame(NamedTuple):
    """A game in the history. Saves up to format 4 have only the fields before `day`."""

    suits: int
    number: int | None
    result: Outcome
    # The deal is proven winnable. False only says that there is no proof.
    winnable: bool
    # The serial of the stored game that has its moves, or 0 if they were not kept.
    serial: int = 0
    # When it ended, if the device knew the date.
    day: date | None = None
    seconds: int | None = None
    moves: int | None = None
    score: int | None = None
    # The scoring system that was in force.
    scoring: str | None = None
    # From 0 to 100, once it has been reviewed, unless it had too few decisions.
    accuracy: int | None = None
    rules: str = HOUSE
    # How many of its moves were. Saves up to format 5 don't say.
    hinted: int | None = None
    # None until it has been reviewed. Empty if its review could not be made.
    skills: SkillCounts | None = None
