"""The review: what it finds, its screens, and its command."""

import json
import random
from contextlib import closing
from functools import cache
from itertools import pairwise

import pytest
from PIL import Image

from spider_device.bench.review import plant_a_blunder
from spider_device.buttons import Press
from spider_device.coach import hints
from spider_device.coach.plans import Hint, Reason
from spider_device.coach.replies import Reported
from spider_device.coach.review import Review, review
from spider_device.coach.sight import look_at
from spider_device.engine import DEAL, Game, Move, write_record
from spider_device.storage.store import Store
from spider_device.ui.events import Choose
from tests.rigs.helpers import Handheld, case, table, won_game


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET", dict.fromkeys((1, 2, 4), 4000))
    monkeypatch.setattr(hints, "CHANCE_BUDGET", 1500)


@cache
def advised(suits, number):
    game = Game.numbered(suits, number)
    for _ in hints.follow(game):
        if len(game.moves) >= 50:
            break
    return game.moves


def played(suits, number, moves):
    game = Game.numbered(suits, number)
    for move in moves:
        game.play(move)
    return game


def reviewed(game):
    *_, whole = review(game.start, game.history.turns)
    return whole


def blundered(board="gamepi20", store=None):
    """Played at the table, and ending in a deal that is made too soon."""
    game = played(4, 1, advised(4, 1))
    plant_a_blunder(game, random.Random(1))
    handheld = Handheld(board, Game.numbered(4, 1), store)
    for move in game.moves:
        handheld.app.carry_out(handheld.session.controls.play(move))
    return handheld


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_game_by_the_hints_has_no_mistake(suits):
    found = reviewed(played(suits, 3, advised(suits, 3)))
    assert (len(found.chances), found.mistakes) == (len(advised(suits, 3)) + 1, ())


@pytest.mark.parametrize("suits", [1, 4])
def test_planted_blunders_are_named_with_a_legal_plan(suits):
    named = 0
    for number in range(1, 11):
        game = played(suits, number, advised(suits, number))
        planted = plant_a_blunder(game, random.Random(number))
        for mistake in reviewed(game).mistakes:
            named += mistake.turn == planted
            played(suits, number, [*game.moves[: mistake.turn - 1], *mistake.better.plan])
    assert named >= 9


def test_a_review_can_be_stopped_after_any_hint_or_two(monkeypatch):
    """A longer silence would look like a hung worker, on a slow Pi."""
    # Five plans of one move each are followed. Then comes a deal, though a card could be turned.
    game = Game(table("2C | 9S", "5S", *[""] * 7, "KH", stock="AC " * 10), 4)
    advice = {}
    for move in [*(Move(column, column + 1, 1) for column in range(1, 6)), Move(0, 1, 1)]:
        advice[look_at(game.table)] = [Hint((move,), Reason.PREPARES)]
        game.play(move)
    game.undo()
    game.play(DEAL)
    asked = []
    monkeypatch.setattr(hints, "hints", lambda sight, most: asked.append(sight) or advice[sight])
    monkeypatch.setattr("spider_device.coach.review._LEAST_DROP", 99)
    counts = [len(asked) for _ in review(game.start, game.history.turns)]
    assert counts[-1] == 6
    assert max(after - before for before, after in pairwise(counts)) <= 2


def test_bad_luck_comes_only_with_a_new_card():
    games = [played(4, number, advised(4, number)) for number in (1, 2, 3)]
    unlucky = [(game, drop) for game in games for drop in reviewed(game).bad_luck]
    assert unlucky
    for game, drop in unlucky:
        before, after = game.tables[drop.turn - 1 : drop.turn + 1]
        assert (before.stock, before.face_down) != (after.stock, after.face_down)


def test_shuffling_the_unseen_cards_changes_no_chance():
    game = played(4, 2, advised(4, 2)[:25])
    start, left = game.start, len(game.table.stock)
    pairs = list(zip(start.columns, game.table.face_down, strict=True))
    unseen = [card for cards, down in pairs for card in cards[:down]] + list(game.table.stock)
    random.Random(1).shuffle(unseen)
    columns = tuple((*(unseen.pop() for _ in range(down)), *cards[down:]) for cards, down in pairs)
    other = Game(start._replace(columns=columns, stock=start.stock[: 50 - left] + tuple(unseen)), 4)
    for move in game.moves:
        other.play(move)
    assert other.start != start
    assert reviewed(other) == reviewed(game)


def test_an_unfinished_game_warns_before_the_solver_looks():
    handheld = blundered()
    state = handheld.menu("review")
    assert (state["screen"], state["rows"][0], state["assisted"]) == ("review", "mistake_1", False)
    assert handheld.choose("winnable")["screen"] == "confirm"
    assert not handheld.choose("no")["assisted"]
    assert handheld.choose("winnable", "yes")["assisted"]
    assert handheld.view.graph.winnable is not None


@pytest.mark.parametrize("board", ["gamepi20", "epaper-2.7"])
def test_the_better_plan_is_watched_and_the_move_tried_again(board):
    handheld = blundered(board)
    before = handheld.state
    handheld.menu("review", "mistake_1", "plan")
    assert (handheld.state["screen"], handheld.view.table) == ("plan", handheld.game.tables[-2])
    assert handheld.keys("back")["columns"] == before["columns"]
    state = handheld.choose("again")
    assert (state["screen"], state["turn"]) == ("table", before["turn"] - 1)
    assert handheld.menu("review")["rows"][0] == "mistake_1"


def test_it_fills_in_and_any_button_leaves_it():
    for button in ("left", "select", "deal"):
        handheld = blundered()
        handheld.keys("menu")
        handheld.app.handle(Choose("review"))
        handheld.app.handle(Reported(Review((0.4, 0.5))))
        assert handheld.view.graph.chances == (0.4, 0.5)
        handheld.app.handle(Press(button))
        assert handheld.keys("")["screen"] == "menu"


def test_a_game_given_up_is_reviewed_at_once_and_after_a_restart(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = blundered(store=store)
        moves = handheld.game.moves
        assert handheld.menu("new", "random", "review")["rows"][0] == "mistake_1"
        assert handheld.view.graph.winnable is not None
        assert not handheld.state["assisted"]
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        handheld.keys("deal")
        handheld.menu("statistics", "recent", "game_1", "review", "mistake_1", "again")
        player = handheld.session.player
        assert (handheld.game.moves, [game.moves for game in player.aside]) == (moves[:-1], [1])
        handheld.menu("new", "random", "yes")
        assert player.tallies[4].played == 1


def test_it_is_offered_after_a_win_and_at_a_dead_end():
    handheld = Handheld(game=case("one-move-left"))
    handheld.move(
        next(m for m in handheld.game.table.legal_moves() if handheld.game.table.play(m).won)
    )
    assert handheld.choose("review")["screen"] == "review"
    assert handheld.view.graph.chances[-1] == 1
    lost = played(4, 1, [DEAL] * 5)
    for _ in hints.follow(lost):
        pass
    handheld = Handheld(game=lost)
    assert handheld.keys("hint")["screen"] == "stuck"
    assert handheld.choose("review")["screen"] == "review"
    assert handheld.view.graph.chances[-1] < 0.05


def test_the_command_prints_and_draws(cli, tmp_path):
    game = blundered().game
    (record := tmp_path / "game.json").write_text(json.dumps(write_record(game)))
    status, out, _ = cli("review", record, "--png", tmp_path / "graph.png")
    found, count = json.loads(out), len(game.moves)
    assert (status, len(found["chances"])) == (0, count + 1)
    assert [(each["move"], each["cost"] > 0) for each in found["mistakes"]] == [(count, True)]
    assert 0 <= found["last_winnable"] <= count
    assert Image.open(tmp_path / "graph.png").size == (480, 320)


@pytest.mark.parametrize(("moves", "last"), [(0, 0), (None, len(won_game(1).moves))])
def test_the_command_takes_a_game_with_no_move_and_a_won_one(cli, tmp_path, moves, last):
    game = played(1, won_game(1).number, won_game(1).moves[:moves])
    (record := tmp_path / "game.json").write_text(json.dumps(write_record(game)))
    found = json.loads(cli("review", record, "--png", tmp_path / "graph.png")[1])
    assert (len(found["chances"]), found["last_winnable"]) == (last + 1, last)
