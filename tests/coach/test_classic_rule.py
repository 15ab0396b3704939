"""The searches under the classic rule."""

import pytest

from spider_device.coach import chances, hints
from spider_device.coach.jobs import Budget, Prove
from spider_device.coach.review import review
from spider_device.coach.sight import look_at
from spider_device.coach.solver import solve
from spider_device.engine import DEAL, Game, Move
from spider_device.engine.game import after_turn
from spider_device.engine.notation import run, table
from tests.rigs.helpers import endgame, reachable


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_solver_wins_by_the_rule(suits):
    start = Game.numbered(suits, 3, "classic").table
    assert after_turn(start, solve(start, 60).moves).won


def test_the_solver_agrees_with_the_engine_about_small_games():
    settled = 0
    for seed in range(0, 90, 3):
        start = endgame(seed).with_rules("classic")
        if (every := reachable(start, 1500)) is not None:
            assert solve(start, 60).result == ("won" if any(t.won for t in every) else "lost")
            settled += 1
    assert settled


def test_a_hint_fills_the_gap_with_what_does_least_harm_and_then_deals():
    columns = [run("S", "9", "5"), "", "KH 2C", *["KD"] * 7]
    game = Game(table(*columns, stock="AC " * 10).with_rules("classic"), 4)
    advice = hints.hints(sight := look_at(game.table))
    fillings = [Move(2, 1, 1), *(Move(0, 1, count) for count in range(1, 5))]
    least_harm = max(fillings, key=lambda move: chances.rating(sight.moved(move)))
    assert (advice[0].plan, advice[0].reason) == ((least_harm,), "fills")
    assert DEAL not in [hint.move for hint in advice]
    game.play(advice[0].move)
    assert hints.hints(look_at(game.table))[0].move == DEAL


@pytest.mark.parametrize(("suits", "number"), [(1, 1), (1, 2), (2, 3), (2, 4)])
def test_asking_again_after_every_move_never_goes_round_in_circles(suits, number):
    game, seen = Game.numbered(suits, number, "classic"), set()
    while game.table.stock:
        assert game.table not in seen
        seen.add(game.table)
        game.play(hints.hints(look_at(game.table), 1500, most=1)[0].move)


def test_filling_a_gap_as_the_hints_do_is_no_mistake():
    games = (Game.numbered(1, number, "classic") for number in range(1, 20))
    followed = ((game, hint) for game in games for hint in hints.follow(game, 3000))
    game, filling = next((game, hint) for game, hint in followed if hint.reason == "fills")
    before = game.tables[-1 - len(filling.plan)]
    *_, found = review(before, [(move,) for move in (*filling.plan, DEAL)])
    assert (found.mistakes, found.chances[0]) == ((), chances.chance(look_at(before)))


def test_a_deal_is_proven_under_the_rule_that_it_is_for():
    proof = Prove(1, 1, rules="classic").run(Budget(60, lambda: False, print))
    assert after_turn(Game.numbered(1, 1, "classic").table, proof.moves).won
