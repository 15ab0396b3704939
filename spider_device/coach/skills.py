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


SKILLS = tuple(kind for kind in Kind if kind is not Kind.OTHER)


class Skill(NamedTuple):
    """How many decisions tested a skill, and in how many of them the player missed it."""

    tested: int = 0
    missed: int = 0


Skills = Mapping[Kind, Skill]
UNTESTED: Skills = dict.fromkeys(SKILLS, Skill())


def total(games: Iterable[Skills]) -> Skills:
    """Add up the skills of several games."""
    every = list(games)
    return {
        kind: Skill(sum(e[kind].tested for e in every), sum(e[kind].missed for e in every))
        for kind in SKILLS
    }


def weak_spot(games: Iterable[tuple[int, Skills]]) -> Kind | None:
    """Return the skill that is missed clearly more often than the others, or None if none is.

    Each game comes with its suit count.
    """
    skills = total(skills for _, skills in games)
    tested, missed = (sum(figures) for figures in zip(*skills.values(), strict=True))

    def excess(kind: Kind) -> float:
        expected = skills[kind].tested * missed / max(tested, 1)
        return (skills[kind].missed - expected) / math.sqrt(expected + 1)

    worst = max(SKILLS, key=excess)
    return worst if excess(worst) > 3 else None
