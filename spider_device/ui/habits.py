"""The player's skills and weak spot, from what the history holds of the latest games."""

from collections.abc import Sequence
from typing import NamedTuple

from spider_device.coach.skills import SKILLS, Kind, Skill, Skills, total, weak_spot
from spider_device.player.history import PastGame

# The skills are those of so many games.
LATEST_GAMES = 20


class Habits(NamedTuple):
    """What the reviews of the latest games add up to."""

    # How many of those games have been reviewed.
    games: int
    skills: Skills
    weak_spot: Kind | None

    @classmethod
    def of(cls, history: Sequence[PastGame]) -> "Habits":
        games: list[tuple[int, Skills]] = [
            (game.suits, {kind: Skill(*game.skills.get(kind, ())) for kind in SKILLS})
            for game in history[:LATEST_GAMES]
            if game.skills
        ]
        return cls(len(games), total(skills for _, skills in games), weak_spot(games))
