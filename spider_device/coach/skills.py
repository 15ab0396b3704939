"""The player's skills as rates, and the one that stands out as a habit."""

import math
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """The kinds of mistake. Each but the last is a skill, and has a tip."""

    DEAL = "deal"
    SUIT = "suit"
    COLUMN = "column"
    CARD = "card"
    BURIED = "buried"
    ORDER = "order"
    OTHER = "other"


SKILLS: tuple[Kind, ...] = tuple(kind for kind in Kind if kind is not Kind.OTHER)


class Skill(NamedTuple):
    """How many decisions tested a skill, and in how many of them the player missed it."""

    tested: int = 0
    missed: int = 0


Skills = Mapping[Kind, Skill]
UNTESTED: Skills = dict.fromkeys(SKILLS, Skill())

# How often an ordinary player misses each skill, by suit count. It is fitted to modelled players.
_ORDINARY: Mapping[Kind, Mapping[int, float]] = {
    Kind.DEAL: {1: 0.11, 2: 0.1, 4: 0.1},
    Kind.SUIT: {1: 0, 2: 0.08, 4: 0.08},
    Kind.COLUMN: {1: 0.22, 2: 0.31, 4: 0.52},
    Kind.CARD: {1: 0.06, 2: 0.06, 4: 0.06},
    Kind.BURIED: {1: 0.14, 2: 0.17, 4: 0.22},
    Kind.ORDER: {1: 0.05, 2: 0.04, 4: 0.04},
}
# However good the player's other skills are, this share of the ordinary misses is no habit.
_LEAST_LEVEL = 0.7
# A weak spot has this many standard deviations more misses than expected.
_CLEARLY = 3.6


def total(games: Iterable[Skills]) -> Skills:
    """Add up the skills of several games."""
    every = list(games)
    return {
        kind: Skill(sum(e[kind].tested for e in every), sum(e[kind].missed for e in every))
        for kind in SKILLS
    }


def weak_spot(games: Iterable[tuple[int, Skills]]) -> Kind | None:
    """Return the skill in which the player is clearly worse than an ordinary one, if any.

    Each game comes with its suit count. A player who misses much of everything has no weak spot.
    """
    missed, ordinary = dict.fromkeys(SKILLS, 0), dict.fromkeys(SKILLS, 0.0)
    for suits, skills in games:
        for kind, skill in skills.items():
            missed[kind] += skill.missed
            ordinary[kind] += skill.tested * _ORDINARY[kind][suits]

    def excess(kind: Kind) -> float:
        """Return how far the misses exceed what the player's other skills lead one to expect."""
        others = [other for other in SKILLS if other is not kind]
        level = sum(missed[o] for o in others) / max(sum(ordinary[o] for o in others), 1)
        expected = ordinary[kind] * max(level, _LEAST_LEVEL)
        # The 1 keeps a miss or two in a rare skill from looking like a habit.
        return (missed[kind] - expected) / math.sqrt(expected + 1)

    worst = max(SKILLS, key=excess)
    return worst if excess(worst) > _CLEARLY else None
