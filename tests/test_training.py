"""The trainer, and what it has made."""

import random
from array import array

import numpy as np
import pytest

from spider_device.coach import network
from spider_device.coach.core import sizes
from spider_device.coach.core.judge import Judge, features, rows_feature
from spider_device.coach.core.parts import COMPILED
from spider_device.coach.core.piles import Costs, Piles
from spider_device.coach.sight import look_at
from tools.train import calibration, learner, selfplay, training

slow = pytest.mark.skipif(not COMPILED, reason="self-play takes minutes as plain Python")


def test_the_trainer_judges_as_the_game_does():
    net, sums = network.shipped(4)
    table = selfplay.shuffled(4, "test")
    for _ in range(25):
        sight = look_at(table)
        columns = sight.columns(Piles(Costs()))
        found = array("H", sum(map(features, columns), [rows_feature(sight.rows)]))
        ours = learner.Batch([found], learner.as_floats(net.weights)).log_odds[0]
        assert 1024 * ours == pytest.approx(Judge(sums, sight.rows).worth(columns), abs=0.1)
        table = table.play(table.legal_moves()[0])


@slow
def test_a_short_run_improves_a_weak_network():
    blank = array("h", [0]) * (sizes.FEATURES * sizes.ROW)
    *_, (_, trained) = training.train(1, 150, 600, 0.01, seed=1, start=blank)
    assert training.wins(1, 150, 100, trained) > training.wins(1, 150, 100, blank) + 10


@slow
def test_a_run_depends_on_its_seed_alone():
    first, again, other = (next(training.train(2, 20, 100, 0.01, seed)) for seed in (1, 1, 2))
    assert first == again != other


@slow
@pytest.mark.parametrize(("suits", "budget"), [(2, 1000), (4, 3000)])
def test_the_shipped_networks_beat_an_untrained_one(suits, budget):
    untrained = learner.Learner(None, training.first_guess(np.random.default_rng(1))).weights()
    ours, its = (
        training.wins(suits, budget, 60, each)
        for each in (network.shipped(suits)[0].weights, untrained)
    )
    assert ours >= its + 4


@slow
def test_the_one_suit_network_wins_nearly_every_game():
    assert training.wins(1, 3000, 60, network.shipped(1)[0].weights) >= 55


def test_calibration_finds_the_true_odds():
    chance, true = random.Random(1), network.Network(4, array("h"), (0.7, -0.2, 0.1, 1.0))
    facts = [(chance.uniform(-5, 5), chance.randrange(6)) for _ in range(8000)]
    found = [calibration.Outcome(*each, chance.random() < true.chance(*each)) for each in facts]
    assert calibration.fit(found) == pytest.approx(true.calibration, abs=0.1)
