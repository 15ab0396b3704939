"""Fits the chance of winning to what following hints really wins, and checks it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spider_device.coach import chances, hints, network
from spider_device.coach.sight import look_at
from spider_device.engine import Game

from .batch import as_chances

# Neighbouring positions say much the same.
_EVERY = 5
_NEWTON_STEPS = 25


class Outcome(NamedTuple):
    """What the network made of a position, and how its game ended."""

    outlook: float
    rows: int
    won: bool


def outcomes(game: Game) -> list[Outcome]:
    """Return a sample of the positions of a game that was played by the hints.

    Those whose chance doesn't come from its suit count's network are left out.
    """
    sights = (look_at(table) for table in game.tables[::_EVERY] if not table.won)
    return [
        Outcome(chances.outlook(sight), sight.rows, game.won)
        for sight in sights
        if sight.suits == game.suits and not hints.leads_nowhere(sight, hints.DEAD_END_BUDGET)
    ]


def fit(found: Sequence[Outcome]) -> tuple[float, ...]:
    """Return the calibration that fits best: logistic regression, by Newton's method.

    The factors are drawn slightly towards 0, which keeps them finite if every game is won.
    """
    terms = np.array([network.terms(outcome.outlook, outcome.rows) for outcome in found])
    won = np.array([outcome.won for outcome in found])
    factors = np.zeros(terms.shape[1])
    for _ in range(_NEWTON_STEPS):
        said = as_chances(terms @ factors)
        slope = terms.T @ (said - won) + factors
        curvature = (terms.T * said * (1 - said)) @ terms + np.eye(len(factors))
        factors -= np.linalg.solve(curvature, slope)
    return tuple(factors.round(3).tolist())


def tenths(found: Sequence[Outcome], net: network.Network) -> list[str]:
    """Return a line for each tenth of the scale: its positions, mean chance and share won."""
    groups: dict[int, list[tuple[float, bool]]] = {}
    for outlook, rows, won in found:
        chance = net.chance(outlook, rows)
        tenth = min(math.floor(10 * chance), 9)
        groups.setdefault(tenth, []).append((chance, won))
    lines = []
    for tenth, group in sorted(groups.items()):
        said, share_won = np.mean(group, axis=0)
        lines.append(f"{tenth}0%: {len(group)} positions, said {said:.0%}, won {share_won:.0%}")
    return lines
