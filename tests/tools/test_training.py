"""The trainer, and what it has made."""

import random
from array import array
from itertools import islice

import numpy as np
import pytest

from spider_device.coach import network
from spider_device.coach.core import sizes
from spider_device.coach.core.judge import Judge
from spider_device.coach.core.parts import COMPILED
from spider_device.coach.core.piles import Costs, Piles
from spider_device.coach.sight import look_at
from tools.train import calibration, learner, match, selfplay, training, weights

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
def test_a_run_depends_on_its_seed_alone(monkeypatch):
    monkeypatch.setattr(training, "ROUND", 16)
    runs = (training.train(2, [20], 16, 0.01, seed, tilt_rate=0.1) for seed in (1, 1, 2))
    first, again, other = map(next, runs)
    assert first == again != other


@slow
@pytest.mark.parametrize(("suits", "budget"), [(1, 300), (2, 1000), (4, 3000)])
def test_the_shipped_networks_beat_an_untrained_one(suits, budget):
    nets = (network.shipped(suits), untrained(suits))
    ours, its = (training.wins(net, budget, 30) for net in nets)
    assert ours >= its + 3


def test_calibration_finds_the_true_odds():
    chance, true = (
        random.Random(1),
        network.Network(4, array("h"), array("h"), (0.7, -0.2, 0.1, 1.0)),
    )
    facts = [(chance.uniform(-5, 5), chance.randrange(6)) for _ in range(8000)]
    found = [calibration.Outcome(*each, chance.random() < true.chance(*each)) for each in facts]
    assert calibration.fit(found) == pytest.approx(true.calibration, abs=0.1)


@slow
def test_a_run_that_is_cut_off_and_resumed_ends_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 8)
    monkeypatch.setattr(training, "CHECKPOINT_EVERY", 16)
    kept = tmp_path / "2-suit.checkpoint"

    def run(seed=1, **more):
        return training.train(2, [20, 40], 32, 0.01, seed, tilt_rate=0.1, **more)

    whole = list(run())
    assert list(islice(run(checkpoint=kept), 3)) == whole[:3]
    with pytest.raises(SystemExit, match="another recipe"):
        next(run(seed=2, checkpoint=kept))
    assert (list(run(checkpoint=kept)), kept.exists()) == (whole[2:], False)


def test_a_side_of_a_match_goes_on_after_half_a_line(tmp_path):
    whole, cut, seeds = tmp_path / "whole", tmp_path / "cut", ["a", "b", "c"]
    assert list(match.play_into(whole, 1, 20, seeds)) == [3]
    cut.write_bytes(whole.read_bytes()[:-50])
    list(match.play_into(cut, 1, 20, seeds))
    assert cut.read_bytes() == whole.read_bytes()
    games = match.read_games(whole)
    assert match.score(games, games[:2]) == (2, sum(game.won for game in games[:2]), 0, 0)
    with pytest.raises(ValueError, match="same shuffles"):
        match.score(games, games[1:])


def test_a_match_is_decided_by_the_games_that_differ():
    close, clear = match.Score(1000, 700, 60, 50), match.Score(1000, 700, 12, 2)
    assert str(close) == "won 760 against 750 of 1000: +1.0 ± 1.0 points, which is undecided"
    assert str(clear) == "won 712 against 702 of 1000: +1.0 ± 0.4 points, which is decided"
