"""Games to review, and budgets that make it quick."""

from functools import cache

import pytest

from spider_device.bench import players
from spider_device.coach import chances, hints, verdicts
from spider_device.coach.review import whole_review
from spider_device.engine import Game


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET", dict.fromkeys((1, 2, 4), 4000))
    monkeypatch.setattr(chances, "BUDGET", 1000)
    verdicts.best_hint.cache_clear()
    yield
    verdicts.best_hint.cache_clear()


def played(suits, number, moves):
    game = Game.numbered(suits, number)
    for move in moves:
        game.play(move)
    return game


@cache
def casual(suits, number):
    return players.casual(Game.numbered(suits, number))


@cache
def advised(suits, number):
    return players.advised(Game.numbered(suits, number), 60)


@cache
def reviewed(game):
    return whole_review(game)
