"""What a caller of `spider_device.engine` can rely on, beyond the rules of play."""

import re

import pytest

from spider_device import engine
from spider_device.engine import DEAL, Game, IllegalMove, Move, deal
from spider_device.engine.game import after_turn
from tests.rigs.helpers import game, run, table, won_game


def refusal(action, *args):
    with pytest.raises(IllegalMove) as error:
        action(*args)
    return error.value.rule, str(error.value)


def test_a_star_import_gives_the_released_names():
    released = "DEAL Game IllegalMove Move RecordError Table deal read_record write_record"
    assert sorted(engine.__all__) == released.split()
    assert all(hasattr(engine, name) for name in engine.__all__)


@pytest.mark.parametrize(
    ("move", "rule", "said"),
    [
        ((0, 1, 1), "rank", "6H can't go on 8D"),
        ((0, 1, 2), "not_a_run", "one by one in a single suit"),
        ((0, 9, 3), "face_down", "face-down cards"),
        ((2, 1, 1), "king", "only to an empty column"),
        ((1, 3, 1), "ace", "on an ace"),
        ((0, 0, 1), "same_column", "another column"),
        ((10, 0, 1), "no_column", "numbered 0 to 9"),
        ((0, 10, 1), "no_column", "numbered 0 to 9"),
        ((-1, 0, 1), "no_column", "numbered 0 to 9"),
        ((0, 9, 4), "count", "column 0 can give 1 to 3 cards"),
        ((9, 0, 1), "count", "column 9 is empty"),
        (DEAL, "empty_stock", "stock is empty"),
    ],
)
def test_an_illegal_move_says_why(move, rule, said):
    broken, message = refusal(game("8S | 7S 6H", "8D", "KS", "AS").play, move)
    assert broken == rule
    assert said in message


def test_there_is_no_undo_before_the_start_no_redo_after_the_end_and_no_move_after_a_win():
    new, won = Game.numbered(1, 1), won_game(1)
    assert refusal(new.undo) == ("no_undo", "there is no move to undo")
    assert refusal(won.redo) == ("no_redo", "there is no move to redo")
    assert refusal(won.play, DEAL) == ("game_over", "the game is already won")


def test_several_moves_are_one_turn_which_is_made_whole_or_not_at_all():
    played, turn = game("9C | 5S", "2C | 6D", "7D"), (Move(1, 2, 1), Move(0, 2, 1))
    refusal(played.play, *turn, DEAL)
    assert (played.table, played.started) == (played.start, False)
    played.play(*turn)
    assert (played.moves, played.points, played.history.played) == (list(turn), 10, 1)
    assert after_turn(played.start, turn) == played.table
    assert (played.undo(), played.table) == (turn, played.start)
    assert (played.redo(), played.points) == (turn, 10)


def test_the_moves_and_tables_end_at_the_present_and_the_history_goes_on():
    played, move = Game.numbered(4, 1), Move(1, 2, 1)
    for each in (DEAL, DEAL):
        played.play(each)
    assert (played.undo(), played.undo(), played.started) == ((DEAL,), (DEAL,), True)
    for each in (list(move), DEAL, DEAL):
        played.play(each)
    played.undo()
    assert played.history == (((move,), (DEAL,), (DEAL,)), 2)
    assert played.tables == [played.start, played.start.play(move), played.table]
    assert (played.undo(), played.undo(), played.redo()) == ((DEAL,), (move,), (move,))
    assert played.moves[0].target == 2


def test_time_alone_starts_a_game_and_a_restart_clears_it():
    played = Game.numbered(2, 3)
    played.seconds += 0.5
    assert (played.suits, played.number, played.started) == (2, 3, True)
    played.restart()
    assert (played.seconds, played.started) == (0, False)


def test_the_score_is_timed_unless_another_known_system_is_named():
    played = game("9C | 5S", "6D")
    played.play(Move(0, 1, 1))
    played.seconds = 10
    assert played.score() == 3
    with pytest.raises(ValueError, match="'timed', 'standard' or 'classic'"):
        played.score("vegas")


def test_an_empty_column_is_offered_the_run_and_then_each_lower_part():
    position = table("9H 5S 4S 3S", "", "5D", *["KC"] * 7)
    from_first = [move for move in position.legal_moves() if move.source == 0]
    assert from_first == [(0, 1, 3), (0, 1, 2), (0, 1, 1), (0, 2, 2)]
    assert (position.moves_from(1), position.movable(1)) == ([], 0)


def test_a_run_that_leaves_uncovers_another_which_leaves_too():
    position = table(f"4D | {run('H')} {run('S', low='2')}", "AS", finished="C")
    assert position.play(Move(1, 0, 1)) == table("4D", finished="CSH")


def test_a_move_of_several_cards_scores_by_the_card_that_they_leave():
    columns = ("9C 4D | 6H 5S 4S", "2C 3C 9D 5S 4S", "6S | 5S 4S")
    points = [table(column, "6D").points_for(Move(0, 1, 2)) for column in columns]
    assert (points, table().points_for(DEAL)) == ([0, 5, 5], 0)


@pytest.mark.parametrize(
    ("suits", "number", "said"),
    [(3, 1, "1, 2 or 4 suits"), (1, 0, "from 1 to 10^20 - 1")],
)
def test_a_deal_that_there_is_not_says_which_there_are(suits, number, said):
    with pytest.raises(ValueError, match=re.escape(said)):
        deal(suits, number)


@pytest.mark.parametrize(
    ("number", "one", "black", "red"),
    [(1, "S", "S", "H"), (2, "H", "C", "D"), (3, "C", "S", "D"), (4, "D", "C", "H")],
)
def test_the_number_picks_the_suits_and_the_shuffle_is_the_same_for_all(number, one, black, red):
    four = deal(4, number + 4).stock
    renamed = {"C": black, "S": black, "H": red, "D": red}
    assert deal(1, number + 4).stock == tuple(rank + one for rank, _ in four)
    assert deal(2, number + 4).stock == tuple(rank + renamed[suit] for rank, suit in four)
