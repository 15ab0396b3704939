"""The trainer, and what it has made."""

import json
import random
from array import array
from collections import Counter
from itertools import islice

import numpy as np
import pytest

from spider_device.coach import chances, network
from spider_device.coach.core import sizes
from spider_device.coach.core.parts import COMPILED
from spider_device.coach.sight import look_at
from spider_device.engine import DEAL, Game, deal
from spider_device.engine.game import after_turn
from tests.rigs.helpers import wander
from tools.train import calibration, learner, match, quiz, selfplay, training, weights
from tools.train.batch import Batch
from tools.train.blind import BlindGame

slow = pytest.mark.skipif(not COMPILED, reason="self-play takes minutes as plain Python")


def batch_of(codes, lengths, suits):
    return Batch(np.array(codes, np.uint16), np.array(lengths, np.uint16), suits)


def stage(games, rate=0.002):
    return training.Stage(games, 20, 50, 0.2, 5, (rate, rate), (0.5, 0.5), (0.1, 0))


def untrained(suits):
    return learner.Learner(suits, np.random.default_rng(1)).network()


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_trainer_judges_as_the_game_does(suits):
    net = network.shipped(suits)
    layers = weights.Layers(
        (np.reshape(net.weights, (-1, sizes.ROW)) / learner.SCALES).astype(np.float32),
        (np.reshape(net.outputs, (sizes.PHASES, -1)) / sizes.OUTPUT_SCALE).astype(np.float32),
    )
    played = wander(suits, 1, 80)
    for table, move in zip(played.tables[::4], played.moves[::4], strict=False):
        sight = look_at(table) if move == DEAL else look_at(table).moved(move)
        game = BlindGame(sight, net.sums(), random.Random(1))
        codes = game.codes(game.columns)
        (ours,) = batch_of(codes, [len(codes)], suits).log_odds(layers)
        assert ours.clip(-12, 12) == pytest.approx(chances.rating(sight), abs=0.02)


def test_the_slopes_are_those_of_the_network():
    (game,) = selfplay.play_all(network.shipped(4), selfplay.Style(100), ["test"])
    batch, learnt = batch_of(game.codes, game.lengths, 4), weights.noise(np.random.default_rng(1))
    errors = np.linspace(-1, 2, len(game.lengths), dtype=np.float32)

    def total(numbers):
        return batch.log_odds(weights.layers(numbers)) @ errors

    total(learnt)
    slopes = weights.by_trait(batch.slopes(errors))
    # In parts, so that no kind of weight can hide behind the others.
    for part in np.array_split(np.arange(weights.COUNT), 12):
        step = np.zeros_like(learnt)
        step[part] = 1e-3 * np.sign(slopes[part])
        rise = (total(learnt + step) - total(learnt - step)) / 2
        assert rise == pytest.approx(slopes @ step, rel=0.03)


def test_a_position_learns_from_the_best_line_after_it_though_a_rival_was_played():
    # The first position leads to a best line, whose rival is played and loses.
    game = selfplay.Lesson(array("H"), array("H"), array("h", [1, 1, -1]), False, progress=0.5)
    teaching = learner.Teaching(rate=0, foresight=0.5, consolation=0.2)
    errors = learner.errors([game, game], np.array([0.5, 0.7, 0.4] * 2, np.float32), teaching)
    assert errors == pytest.approx([-0.2 + 0.5 * 0.3, 0, 0.3] * 2)


def test_a_game_that_stops_early_teaches_nothing_from_its_guessed_end():
    style = selfplay.Style(100, sure=0)
    games = selfplay.play_all(network.shipped(4), style, [str(seed) for seed in range(10)])
    ends = Counter((len(game.teachers) > 1, game.teachers[-1]) for game in games)
    assert set(ends) == {(False, 0), (True, -1)}


def test_a_blind_game_shows_each_unseen_card_once():
    sight = look_at(deal(4, 1))
    game = BlindGame(sight, network.sums(4), random.Random(1))
    rows = []
    while game.rows:
        game.go_to(game.columns, deals=True)
        rows += [pile.card for pile in game.columns]
    assert len(rows) == 50
    assert not Counter(rows) - Counter(*sight.numbers(sight.unseen))


@slow
def test_a_short_run_finds_the_odds_of_its_own_play(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 100)
    *_, (_, games, trained) = training.train(1, [stage(400, 0.004)], 1, tmp_path)

    def chance_at_the_start(net):
        game = BlindGame(look_at(deal(1, 1)), net.sums(), random.Random(1))
        return network.chance_of(game.lines(50)[0].worth / sizes.SCALE)

    won = np.mean([game.won for game in games])
    assert (
        abs(chance_at_the_start(trained) - won) < abs(chance_at_the_start(untrained(1)) - won) / 2
    )


@slow
@pytest.mark.parametrize(("suits", "budget"), [(1, 100), (2, 500), (4, 3000)])
def test_the_shipped_networks_beat_an_untrained_one(suits, budget):
    nets = (network.shipped(suits), untrained(suits))
    ours, its = (training.wins(net, budget, 100) for net in nets)
    assert ours >= its + 5


@slow
def test_a_run_that_is_cut_off_and_resumed_ends_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "ROUND", 5)

    def run(folder, *stages, seed=1):
        return training.train(2, [stage(15), *stages], seed, tmp_path / folder)

    whole = list(run("whole", stage(10)))
    assert list(islice(run("cut"), 2)) == whole[:2] != list(islice(run("other", seed=2), 2))
    with pytest.raises(SystemExit, match="another recipe"):
        next(run("cut", seed=2))
    # The recipe may grow.
    assert list(run("cut", stage(10))) == whole[2:]
    assert list(run("cut", stage(10))) == []


def test_luck_in_the_playouts_is_not_taken_for_a_loss():
    lucky = quiz.Question(Game.numbered(4, 1), [], [(0.5, 0.3), (0.3, 0.5)])
    clear = lucky._replace(shares=[(0.5, 0.6), (0.4, 0.3)])
    assert (lucky.loss(0), clear.loss(0), clear.loss(1)) == pytest.approx((-0.1, 0, 0.2))


@slow
def test_a_question_is_made_and_read_back(tmp_path):
    (tmp_path / "quiz").write_text(line := quiz.make(4, 2, (1, "test")))
    (question,) = quiz.read(tmp_path / "quiz")
    assert look_at(question.game.table).rows in (3, 4)
    assert len({after_turn(question.game.table, rival) for rival in question.rivals}) == 3
    assert (question.choice(), len(json.loads(line)["shares"])) == (0, 3)


def test_the_quiz_has_legal_rivals_in_every_phase():
    questions = quiz.read(quiz.FILE)
    for question in questions:
        assert len({after_turn(question.game.table, rival) for rival in question.rivals}) == 3
    assert len(list(quiz.report(questions))) == 5


def test_calibration_finds_the_true_odds():
    chance, true = (
        random.Random(1),
        network.Network(4, array("h"), array("h"), (0.7, -0.2, 0.1, 1.0)),
    )
    facts = [(chance.uniform(-5, 5), chance.randrange(6)) for _ in range(8000)]
    found = [calibration.Outcome(*each, chance.random() < true.chance(*each)) for each in facts]
    assert calibration.fit(found) == pytest.approx(true.calibration, abs=0.1)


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
