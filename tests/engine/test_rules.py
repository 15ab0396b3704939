import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_device.engine import DEAL, Game, IllegalMove, Move, deal
from spider_device.engine.table import hides_cards
from tests.rigs.helpers import card_count, game, run, table, wander, won_game

games = st.builds(wander, st.sampled_from([1, 2, 4]), st.integers(1, 10**6), st.integers(0, 120))
ROW = "2H 3H 4H 5H 6H 7H 8H 9H TH JH"


def test_opening_table():
    opening = deal(4, 1)
    assert [len(cards) for cards in opening.columns] == [6] * 4 + [5] * 6
    assert opening.face_down == (5,) * 4 + (4,) * 6
    assert len(opening.stock) == 50


@pytest.mark.parametrize(
    ("number", "free"),
    [
        (1, "8H JC QS 3S TH AH 4H 7H QC 7C"),
        (32000, "3S AC 3H 3D 5S 2C 5C 5S QS 9S"),
        (10**20 - 1, "TS QD QH 5D 2D TH TH 8H KD QS"),
    ],
)
def test_deals_are_pinned(number, free):
    assert " ".join(cards[-1] for cards in deal(4, number).columns) == free


def test_every_suit_and_pair_occurs():
    def picks(suits):
        return {"".join(sorted({card[1] for card in deal(suits, n).stock})) for n in range(1, 9)}

    assert picks(1) == {"S", "H", "D", "C"}
    assert picks(2) == {"HS", "DS", "CH", "CD"}


@pytest.mark.parametrize(("suits", "number"), [(3, 1), (1, 0), (1, 10**20)])
def test_no_such_deal(suits, number):
    with pytest.raises(ValueError, match=r"suits|numbers"):
        deal(suits, number)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Move(0, 1, 1), "rank"),
        (Move(0, 1, 2), "not_a_run"),
        (Move(0, 9, 3), "face_down"),
        (Move(2, 1, 1), "king"),
        (Move(1, 3, 1), "ace"),
        (Move(0, 0, 1), "same_column"),
        (Move(0, -1, 1), "no_column"),
        (Move(0, 9, 0), "count"),
        (Move(9, 0, 1), "count"),
        (DEAL, "empty_stock"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(move, rule):
    played = game("8S | 7S 6H", "8D", "KS", "AS")
    with pytest.raises(IllegalMove) as error:
        played.play(move)
    assert error.value.rule == rule
    assert (played.table, played.can_undo) == (played.start, False)


def test_a_deal_covers_empty_columns_too():
    assert table("KS", stock=ROW).play(DEAL) == table("KS 2H", *ROW.split()[1:])


def test_a_deal_finishes_several_runs_and_turns_up_the_cards_beneath():
    before = table(f"5D 9C | {run('S', low='2')}", run("H", low="2"), stock="AS AH " + "4C " * 8)
    after = before.play(DEAL)
    assert after.finished == ("S", "H")
    assert (after.columns[:2], after.face_down[0]) == ((("5D", "9C"), ()), 1)


def test_face_down_cards_are_no_part_of_a_run():
    after = table(f"KS | {run('S', 'Q', '2')}", "AS").play(Move(1, 0, 1))
    assert (after.finished, after.movable(0)) == ((), 12)


def test_a_deal_can_win():
    start = table(*[run("S", low="2")] * 8, "", "", stock="AS " * 8 + "AS AS")
    assert start.play(DEAL).won
    assert not start.won


@pytest.mark.parametrize(
    ("column", "points"), [("9C | 5S", 5), ("6S | 5S", 5), ("9C 5S", 5), ("6H 5S", 0), ("5S", 0)]
)
def test_points(column, points):
    played = game(column, "6D")
    played.play(Move(0, 1, 1))
    assert played.points == points


def test_a_card_shuttled_about_earns_nothing():
    played = game("6H 5S", "6D")
    for source, target in [(0, 1), (1, 2), (2, 3), (3, 0)] * 3:
        played.play(Move(source, target, 1))
    assert played.points == 0


@pytest.mark.parametrize(("seconds", "score"), [(9.9, 5), (10, 3), (29, 1), (30, 0), (500, 0)])
def test_timed_score(seconds, score):
    played = game("9C | 5S", "6D")
    played.play(Move(0, 1, 1))
    played.seconds = seconds
    assert (played.score("timed"), played.score("standard")) == (score, 5)


@pytest.mark.parametrize(("seconds", "bonus"), [(0, 23333), (100, 7000 - 20), (700, 1000 - 140)])
def test_a_timed_win_earns_a_bonus(seconds, bonus):
    won = won_game(4)
    won.seconds = seconds
    assert won.score("timed") == won.points + bonus


def test_undo_and_redo_are_exact_across_deals_and_finished_runs():
    moves, played, seen = won_game(2).moves, Game.numbered(2, 6), []
    for move in moves:
        seen.append((played.table, played.points))
        played.play(move)
    played.seconds = 77
    for position in reversed(seen):
        played.undo()
        assert (played.table, played.points, played.seconds) == (*position, 77)
    while played.can_redo:
        played.redo()
    assert played.won


def test_a_new_move_ends_redo_and_restart_clears_all():
    played = wander(4, 3, 10)
    played.undo()
    played.play(played.table.legal_moves()[0])
    assert not played.can_redo
    played.restart()
    assert (played.table, played.points, played.started) == (deal(4, 3), 0, False)


@given(games)
def test_104_cards_always_and_undo_is_exact(played):
    before = (played.table, played.points)
    for move in played.table.legal_moves():
        played.play(move)
        assert card_count(played.table) == 104
        played.undo()
        assert (played.table, played.points) == before


@given(games)
def test_legal_moves_are_exactly_those_that_play(played):
    def plays(move):
        try:
            return bool(played.table.play(move))
        except IllegalMove:
            return False

    every = [Move(a, b, n) for a in range(10) for b in range(10) for n in range(1, 14)]
    assert set(played.table.legal_moves()) == set(filter(plays, [*every, DEAL]))


def test_cards_are_hidden_while_any_is_face_down_or_in_the_stock():
    in_sight = table("2H", "3H")
    assert not hides_cards(in_sight)
    assert hides_cards(table("2H", "3H", stock="AC " * 10))
    assert hides_cards(Game.numbered(1, 1).table._replace(stock=()))
