"""The trainer, and what it has made."""

import random
from array import array

import numpy as np
import pytest

from spider_device.coach import network
from spider_device.coach.core import sizes
from spider_device.coach.core.judge import Judge
from spider_device.coach.core.parts import COMPILED
from spider_device.coach.core.piles import Costs, Piles
from spider_device.coach.sight import look_at
from tools.train import calibration, learner, selfplay, training, weights

slow = pytest.mark.skipif(not COMPILED, reason="self-play takes minutes as plain Python")


def test_the_trainer_judges_as_the_game_does():
    net, sums = network.shipped(4), network.for_odds(4)
    table = selfplay.shuffled(4, "test")
    for _ in range(25):
        sight = look_at(table)
        columns = sight.columns(Piles(Costs()))
        found = selfplay.feature_codes(columns, sight.rows)
        ours = learner.Batch([found], learner.as_floats(net.weights)).log_odds[0]
        assert sizes.SCALE * ours == pytest.approx(Judge(sums, sight.rows).worth(columns), abs=0.1)
        table = table.play(table.legal_moves()[0])


def test_the_slopes_are_those_of_the_network():
    chance = np.random.default_rng(1)
    ends = selfplay.play(4, 100, network.shipped(4).weights, "test").ends
    learnt = weights.first_guess(chance)

    def total(numbers):
        return learner.Batch(ends, weights.by_feature(numbers)).log_odds.sum()

    batch = learner.Batch(ends, weights.by_feature(learnt))
    slopes = weights.by_trait(batch.slopes(np.ones(len(ends), np.float32)))
    # In thirds, so that the sums by rank can't hide behind the others.
    for part in np.array_split(np.arange(weights.COUNT), 3):
        step = np.zeros_like(learnt)
        step[part] = 1e-4 * np.sign(slopes[part])
        rise = (total(learnt + step) - total(learnt - step)) / 2
        assert rise == pytest.approx(slopes @ step, rel=0.02)


def untrained(suits):
    guess = learner.Learner(None, weights.first_guess(np.random.default_rng(1)))
    return network.Network(suits, guess.weights(), training.NO_TILT)


@slow
def test_a_short_run_improves_a_weak_network():
    blank = untrained(1)._replace(weights=array("h", [0]) * (sizes.FEATURES * sizes.ROW))
    *_, (_, trained) = training.train(1, [100], 300, 0.01, seed=1, start=blank)
    assert training.wins(trained, 100, 50) > training.wins(blank, 100, 50) + 5


@slow
def test_a_short_tilt_improves_a_weak_network():
    blank = untrained(1)._replace(weights=array("h", [0]) * (sizes.FEATURES * sizes.ROW))
    *_, (_, tilted) = training.train(1, [100], 250, 0, seed=1, tilt_rate=0.1, start=blank)
    assert tilted.weights == blank.weights
    assert training.wins(tilted, 100, 50) > training.wins(blank, 100, 50) + 5


@slow
def test_a_run_depends_on_its_seed_alone():
    runs = (training.train(2, [20], 40, 0.01, seed, tilt_rate=0.1) for seed in (1, 1, 2))
    first, again, other = map(next, runs)
    assert first == again != other


@slow
@pytest.mark.parametrize(("suits", "budget"), [(1, 300), (2, 1000), (4, 3000)])
def test_the_shipped_networks_beat_an_untrained_one(suits, budget):
    nets = (network.shipped(suits), untrained(suits))
    ours, its = (training.wins(net, budget, 60) for net in nets)
    assert ours >= its + 4


def test_calibration_finds_the_true_odds():
    chance, true = (
        random.Random(1),
        network.Network(4, array("h"), array("h"), (0.7, -0.2, 0.1, 1.0)),
    )
    facts = [(chance.uniform(-5, 5), chance.randrange(6)) for _ in range(8000)]
    found = [calibration.Outcome(*each, chance.random() < true.chance(*each)) for each in facts]
    assert calibration.fit(found) == pytest.approx(true.calibration, abs=0.1)
