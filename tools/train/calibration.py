"""Fits the chance of winning to what following hints really wins, and checks it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spider_device.coach import hints, network
from spider_device.coach.sight import look_at
from spider_device.engine import Game

from .selfplay import shuffled

# Neighbouring positions say much the same.
_EVERY = 5


class Outcome(NamedTuple):
    outlook: float
    rows: int
    won: bool


def outcomes(suits: int, seed: str) -> list[Outcome]:
    """Of one game with the shipped networks, as a player would follow them."""
    game = Game(shuffled(suits, seed), suits)
    for _ in hints.follow(game):
        pass
    sights = (look_at(table) for table in game.tables[::_EVERY] if not table.won)
    return [
        Outcome(hints.outlook(sight), sight.rows, game.won)
        for sight in sights
        if sight.suits == suits and not hints.leads_nowhere(sight, hints.CHANCE_DEAD_END_BUDGET)
    ]


def fit(found: Sequence[Outcome]) -> tuple[float, ...]:
    """Logistic regression, by Newton's method."""
    facts = np.array([network.terms(each.outlook, each.rows) for each in found])
    won, weights = np.array([each.won for each in found]), np.zeros(facts.shape[1])
    for _ in range(25):
        chances = 0.5 + 0.5 * np.tanh(facts @ weights / 2)
        curvature = facts.T * chances * (1 - chances) @ facts + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, facts.T @ (chances - won) + weights)
    return tuple(weights.round(3).tolist())


def tenths(found: Sequence[Outcome], net: network.Network) -> list[str]:
    """For each tenth of the scale: its positions, their mean chance, and the share won."""
    groups: dict[int, list[tuple[float, bool]]] = {}
    for outlook, rows, won in found:
        chance = net.chance(outlook, rows)
        groups.setdefault(min(math.floor(10 * chance), 9), []).append((chance, won))
    return [
        "{}0%: {} positions, said {:.0%}, won {:.0%}".format(at, len(group), *np.mean(group, 0))
        for at, group in sorted(groups.items())
    ]
