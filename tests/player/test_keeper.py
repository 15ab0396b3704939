"""The keeper by itself: what each change does to the record."""

from datetime import date

import pytest

from spider_device.engine import DEAL, Game, Move
from spider_device.player.changes import Fate, Undo
from spider_device.player.days import Days, number_of
from spider_device.player.dealing import Deal, Deals, Kind
from spider_device.player.history import Outcome, PastGame
from spider_device.player.keeper import Keeper
from spider_device.player.options import Level, Options
from spider_device.player.packing import unpack
from spider_device.player.player import Player
from spider_device.player.statistics import Tally
from spider_device.player.stored import Mark
from tests.rigs.helpers import table, wander, won_game

WON = won_game(1)
TODAY = date(2027, 1, 2)
ROW = (DEAL,)
# Each turns up a card in deal 1 of four suits.
FIRST, SECOND, THIRD = (Move(1, 2, 1),), (Move(3, 6, 1),), (Move(7, 0, 1),)


def keeper_of(game=None, today=TODAY):
    return Keeper(Player.new(game or Game.numbered(4, 1)), lambda: today)


def play(keeper, *turns):
    for turn in turns:
        keeper.make_turn(turn)


def win(keeper, seconds=0, **marks):
    keeper.begin(Deal(1, WON.number), Fate.GIVE_UP)
    keeper.player = keeper.player._replace(current=keeper.player.current._replace(**marks))
    keeper.add_time(seconds)
    keeper.make_turn(tuple(WON.moves))


def lose(keeper, deal):
    keeper.begin(deal, Fate.GIVE_UP)
    keeper.make_turn(ROW)
    keeper.begin(Deal(4, 1), Fate.GIVE_UP)


def aside(keeper):
    return [game.number for game in keeper.player.aside]


# Playing


def test_undo_and_redo_give_the_moves_in_the_order_of_play():
    keeper = keeper_of()
    play(keeper, FIRST, SECOND + THIRD, ROW)
    assert (keeper.player.current.touched, keeper.player.current.undone) == (True, False)
    assert keeper.undo() == ROW
    assert keeper.undo(2) == FIRST + SECOND + THIRD
    assert (keeper.redo(), keeper.player.current.undone) == (FIRST, True)
    assert keeper.undo(*Undo()) == FIRST


def test_ten_tenths_are_a_second():
    keeper = keeper_of()
    for _ in range(10):
        keeper.add_time(0.1)
    assert keeper.player.current.game.seconds == 1


def test_a_restart_is_an_undo_and_leaves_the_game_in_progress():
    keeper = keeper_of()
    assert not keeper.player.current.in_progress
    play(keeper, ROW)
    keeper.restart()
    current = keeper.player.current
    assert (current.undone, current.in_progress, current.game.started) == (True, True, False)


@pytest.mark.parametrize(
    ("line", "turns", "is_undo"),
    [
        ((FIRST, SECOND, THIRD), 2, False),
        ((FIRST, SECOND, THIRD), 3, False),
        ((FIRST, SECOND, THIRD), 1, True),
        ((FIRST, THIRD, ROW), 2, True),
        ((SECOND, FIRST, ROW), 3, True),
    ],
)
def test_going_along_a_line_is_an_undo_only_if_it_takes_a_move_back(line, turns, is_undo):
    game = Game.numbered(4, 1)
    for turn in (FIRST, SECOND, THIRD):
        game.play(*turn)
    game.undo()
    keeper = keeper_of(game)
    assert keeper.player.current.in_progress
    keeper.go_to(line, turns)
    assert (game.history, keeper.player.current.undone) == ((line, turns), is_undo)
    whole = keeper.player.current.to_its_end()
    assert (whole.history, whole.suits, whole.number) == ((line, 3), 4, 1)


@pytest.mark.parametrize(
    ("position", "is_help"),
    [(table("2S | AS"), True), (table("AS", stock="AS " * 10), True), (table("2S AS"), False)],
)
def test_the_solver_helps_only_if_a_card_is_out_of_sight(position, is_help):
    keeper = keeper_of()
    keeper.helped(keeper.player.current.game, position)
    assert keeper.player.current.assisted == is_help


# Lines


def with_a_line_left():
    """The furthest line is taken up again, and a shorter one is left for it."""
    keeper = keeper_of()
    play(keeper, FIRST, SECOND)
    keeper.undo(2)
    play(keeper, THIRD)
    assert keeper.player.current.other_line == (FIRST, SECOND)
    keeper.go_to((FIRST, SECOND), 2)
    return keeper


def test_the_line_that_was_left_is_kept_while_the_furthest_goes_on():
    keeper = with_a_line_left()
    play(keeper, ROW)
    assert keeper.player.current.other_line == (THIRD,)


def test_a_new_line_that_goes_as_far_takes_the_place_of_both():
    keeper = with_a_line_left()
    keeper.undo()
    play(keeper, ROW)
    assert keeper.player.current.other_line == ()


def test_a_restart_keeps_the_furthest_line_alone():
    keeper = with_a_line_left()
    keeper.restart()
    keeper.go_to(keeper.player.current.other_line, 2)
    current = keeper.player.current
    assert (current.game.history.turns, current.other_line) == ((FIRST, SECOND), ())


def test_swapping_lines_costs_no_time_and_no_best_time():
    keeper = with_a_line_left()
    keeper.add_time(7)
    keeper.go_to((THIRD,), 1)
    keeper.go_to((FIRST, SECOND), 2)
    assert (keeper.player.current.game.seconds, keeper.player.current.untimed) == (7, False)


def test_the_time_from_before_a_restart_comes_back_once_even_to_the_middle_of_the_line():
    keeper = keeper_of()
    play(keeper, FIRST, SECOND)
    keeper.add_time(100)
    keeper.restart()
    play(keeper, THIRD)
    for _ in range(3):
        keeper.go_to(keeper.player.current.other_line, 1)
        assert keeper.player.current.game.seconds == 100


def test_of_lines_that_have_come_equally_far_the_one_with_more_moves_is_kept():
    keeper, longer = keeper_of(Game(table("KH"), 4)), ((Move(0, 1, 1),), (Move(1, 2, 1),))
    play(keeper, *longer)
    keeper.undo(2)
    play(keeper, (Move(0, 3, 1),))
    assert keeper.player.current.other_line == longer


@pytest.mark.parametrize("mark", [(Move(0, 1, 1),), (Move(3, 2, 1),), ROW])
def test_a_turned_card_a_finished_run_or_a_deal_goes_further_than_many_moves(mark):
    almost = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    keeper = keeper_of(Game(table("9C | 5S", "6D", almost, "AS", "KH", stock="9D " * 10), 4))
    play(keeper, mark)
    keeper.undo()
    play(keeper, *[(Move(4, 5, 1),), (Move(5, 4, 1),)] * 2)
    assert keeper.player.current.other_line == (mark,)


# From one game to another


@pytest.mark.parametrize(
    ("fate", "moved", "kept", "lost"),
    [
        (Fate.GIVE_UP, True, [], 1),
        (Fate.GIVE_UP, False, [], 0),
        (Fate.SET_ASIDE, True, [1], 0),
        (Fate.SET_ASIDE, False, [1], 0),
        (Fate.MAKE_WAY, True, [1], 0),
        (Fate.MAKE_WAY, False, [], 0),
    ],
)
def test_what_becomes_of_the_game_on_the_table(fate, moved, kept, lost):
    keeper = keeper_of()
    if moved:
        play(keeper, ROW)
    keeper.begin(Deal(2, 9), fate)
    assert (aside(keeper), keeper.player.tallies[4].played) == (kept, lost)


def test_a_won_game_is_not_set_aside():
    keeper = keeper_of()
    win(keeper)
    assert not keeper.player.current.in_progress
    keeper.begin(Deal(2, 9), Fate.SET_ASIDE)
    assert aside(keeper) == []


def test_of_the_games_with_no_move_the_last_five_are_kept():
    keeper = keeper_of(wander(4, 1, 2))
    keeper.begin(Deal(1, 2), Fate.SET_ASIDE)
    play(keeper, ROW)
    keeper.restart()
    keeper.begin(Deal(1, 3), Fate.SET_ASIDE)
    keeper.add_time(1)
    for number in range(4, 12):
        keeper.begin(Deal(1, number), Fate.SET_ASIDE)
    assert aside(keeper) == [10, 9, 8, 7, 6, 3, 2, 1]
    assert [game.serial for game in keeper.player.aside] == aside(keeper)


@pytest.mark.parametrize(("played_here", "kept"), [(False, []), (True, [1])])
def test_a_copy_of_the_new_game_is_kept_only_if_the_player_has_moved_in_it(played_here, kept):
    keeper, same = keeper_of(), Game.numbered(4, 1)
    same.play(DEAL)
    if played_here:
        play(keeper, ROW)
    else:
        keeper.player.current.game.play(DEAL)
    keeper.begin(same, Fate.SET_ASIDE)
    assert aside(keeper) == kept


def test_a_game_that_is_taken_up_changes_places_with_the_one_on_the_table():
    keeper = keeper_of()
    for number in (2, 3):
        play(keeper, ROW)
        keeper.begin(Deal(4, number), Fate.SET_ASIDE)
    stored = keeper.player.aside[1]
    keeper.take_up(stored, unpack(stored.packed))
    assert (keeper.player.current.game.number, aside(keeper)) == (1, [3, 2])


def test_the_menu_knows_a_stored_game_without_opening_it():
    keeper, number = keeper_of(), number_of(TODAY)
    keeper.begin(Deal(2, number, proven=True), Fate.SET_ASIDE)
    play(keeper, ROW + ROW, ROW)
    keeper.undo()
    keeper.helped(keeper.player.current.game, keeper.player.current.game.table)
    keeper.begin(Game(WON.start, 1), Fate.SET_ASIDE)
    keeper.begin(Deal(4, 2), Fate.SET_ASIDE)
    assert [game[1:5] for game in keeper.player.aside] == [
        (1, None, 0, Mark(0)),
        (2, number, 2, ~(Mark.ENDED | Mark.CLASSIC)),
        (4, 1, 0, Mark(0)),
    ]


@pytest.mark.parametrize("helped", [True, False])
def test_an_ended_game_is_played_on_uncounted_and_with_any_help_from_its_review(helped):
    keeper = keeper_of()
    lose(keeper, Deal(2, 9))
    ended = unpack(keeper.player.ended[0].packed)._replace(counted=False)
    keeper.helped(ended.game if helped else Game.numbered(2, 9), ended.game.table)
    keeper.reopen(ended)
    assert (keeper.player.current.assisted, aside(keeper)) == (helped, [])
    keeper.begin(Deal(4, 2), Fate.GIVE_UP)
    assert keeper.player.tallies[2].played == 1


def test_a_recent_game_whose_moves_are_forgotten_stays_in_the_history():
    keeper = keeper_of()
    for number in (7, 8):
        lose(keeper, Deal(1, number))
    keeper.forget(keeper.player.ended[0])
    lose(keeper, Deal(1, 9))
    kept = [keeper.player.moves_of(past) for past in keeper.player.recent]
    assert [game and game.number for game in kept] == [9, None, 7]


# Deals


def test_a_new_player_gets_a_proven_deal_of_the_kind_and_then_another():
    keeper = Keeper(Player.new(Kind(2, Level.HARD)), lambda: None)
    first = keeper.player.current
    assert (first.game.suits, first.level, first.proven) == (2, Level.HARD, True)
    keeper.begin(Kind(2, Level.HARD), Fate.GIVE_UP)
    assert keeper.player.current.game.number != first.game.number


def test_deals_that_the_coach_has_proven_come_first_and_in_order():
    keeper, kind, fresh = keeper_of(), Kind(2, Level.EASY), []
    for fits in (True, False, True):
        fresh.append(keeper.player.deals.fresh)
        keeper.tried_fresh_deal(kind, fits=fits)
    for number in fresh[0], fresh[2]:
        assert keeper.player.draw(kind).deal == Deal(2, number, True, Level.EASY)
        keeper.begin(kind, Fate.GIVE_UP)
    assert keeper.player.draw(kind).deal.number not in fresh


def test_with_winnable_deals_off_any_number_comes_until_it_is_proven():
    keeper = keeper_of()
    keeper.set_option("winnable", False)
    number = keeper.player.deals.fresh
    keeper.begin(Kind(2), Fate.GIVE_UP)
    keeper.proved(4, number, "house")
    keeper.proved(2, number, "classic")
    keeper.proved(2, number + 1, "house")
    assert (keeper.player.current.game.number, keeper.player.current.proven) == (number, False)
    keeper.proved(2, number, "house")
    assert keeper.player.current.proven


# Counting


def test_the_history_has_each_result_and_whether_the_deal_is_winnable():
    keeper = keeper_of()
    lose(keeper, Deal(1, 7))
    lose(keeper, Deal(2, 8, proven=True))
    win(keeper, assisted=True)
    win(keeper, seconds=70.5)
    score = WON.points - 14 + 10_000
    figures = 70, len(WON.moves), score, "timed"
    latest = PastGame(1, WON.number, Outcome.WON, True, 4, TODAY, *figures, hinted=0)
    assert keeper.player.history[0] == latest
    assert [game[2:4] for game in keeper.player.history[1:]] == [
        ("assisted", True),
        ("lost", True),
        ("lost", False),
    ]


def test_a_game_with_no_number_is_counted_but_is_not_among_the_recent():
    keeper = keeper_of()
    lose(keeper, Deal(1, 7))
    lose(keeper, Game(WON.start, 1))
    player = keeper.player
    assert (len(player.history), len(player.recent), len(player.ended)) == (2, 1, 2)
    assert player.moves_of(player.history[0]) is player.last_ended


def test_games_with_no_number_take_no_recent_games_review_away():
    keeper = keeper_of()
    lose(keeper, Deal(1, 7))
    for _ in range(12):
        lose(keeper, Game(WON.start, 1))
    for game in keeper.player.ended:
        keeper.reviewed(game, None, {}, "")
    assert [game.number for game in keeper.player.ended] == [None] * 10 + [7]


def test_an_earlier_game_is_not_offered_as_the_last_where_a_save_lacks_that():
    keeper = keeper_of()
    lose(keeper, Deal(1, 7))
    history = (PastGame(1, None, Outcome.LOST, False), *keeper.player.history)
    assert keeper.player.last_ended.number == 7
    assert keeper.player._replace(history=history).last_ended is None


def test_a_win_names_the_bests_that_it_set_until_the_next_move():
    keeper = keeper_of()
    win(keeper, seconds=100)
    firsts = (
        "best_time",
        "fewest_moves",
        *(f"best_{name}_score" for name in ("timed", "standard", "classic")),
    )
    assert keeper.player.current.bests == firsts
    win(keeper, seconds=200)
    assert keeper.player.current.bests == ("best_streak",)
    lose(keeper, Deal(1, 7))
    win(keeper, seconds=50, undone=True)
    assert keeper.player.current.bests == ("best_time", "best_timed_score")
    timed = WON.points - 10 + 14_000
    assert keeper.player.tallies[1] == Tally(4, 3, 0, 3, 2, 1, 2, 50, 96, timed, WON.points, 1209)
    keeper.undo()
    assert keeper.player.current.bests == ()


def test_only_a_win_of_the_deal_on_the_table_has_just_been_won():
    keeper = keeper_of()
    assert not keeper.player.has_just_won
    win(keeper)
    assert keeper.player.has_just_won
    keeper.begin(Deal(2, WON.number), Fate.GIVE_UP)
    assert not keeper.player.has_just_won
    lose(keeper, Deal(4, 1))
    assert not keeper.player.has_just_won


def test_resetting_the_statistics_clears_the_results_and_nothing_else():
    keeper = keeper_of(wander(4, 1, 2))
    keeper.set_option("motion", False)
    keeper.correct_clock(-60)
    keeper.begin(Deal(1, 2), Fate.SET_ASIDE)
    before = keeper.player
    win(keeper)
    keeper.player = keeper.player._replace(days=Days().with_wins(1, TODAY))
    keeper.reset_statistics()
    assert keeper.player == before._replace(current=keeper.player.current)
    assert (before.options.motion, before.clock_correction) == (False, -60)


@pytest.mark.parametrize(("day", "has_come"), [(2, True), (3, False)])
def test_with_no_clock_a_day_has_come_if_a_game_has_ended_on_it(day, has_come):
    keeper = keeper_of()
    lose(keeper, Deal(1, 7))
    keeper = Keeper(keeper.player, lambda: None)
    keeper.begin(Deal(1, 20270100 + day), Fate.GIVE_UP)
    assert keeper.player.current.daily == has_come


@pytest.mark.parametrize(
    "change",
    [
        lambda start: start._replace(stock=start.stock[10:]),
        lambda start: start._replace(face_down=(4,) * 10),
        lambda start: start._replace(columns=(*start.columns[:9], (*start.columns[9], "AS"))),
    ],
    ids=["a row dealt", "cards turned", "a card moved"],
)
def test_a_table_that_is_no_full_deal_is_never_counted(change):
    keeper = keeper_of()
    lose(keeper, Game(change(WON.start), 1))
    assert keeper.player.history == ()


# A record that could be read only later


def test_an_earlier_record_is_added_whole():
    earlier, later = keeper_of(), keeper_of()
    win(earlier, seconds=50, assisted=True)
    win(earlier, seconds=100)
    win(later, seconds=60, assisted=True)
    win(later, seconds=200)
    for keeper, number in ((earlier, 10), (later, 20)):
        for each in (number, number + 1):
            keeper.begin(Deal(2, each), Fate.SET_ASIDE)
    options = Options(scoring="standard", brightness=40)
    days = Days().with_wins(1, date(2027, 1, 1))
    old = earlier.player._replace(options=options, days=days, clock_correction=5, deals=Deals(3))
    later.set_option("brightness", 60)
    later.player = later.player._replace(days=Days().with_wins(2, TODAY))

    later.take_in(old)
    player = later.player
    assert (player.current.game.number, aside(later)) == (21, [11, 20, 10])
    assert (player.options, player.deals) == (options._replace(brightness=60), Deals(3))
    assert player.days == days.with_wins(2, TODAY)
    assert player.tallies[1][:8] == (4, 4, 2, 2, 2, 4, 4, 100)
    assert [game.seconds for game in player.history] == [200, 60, 100, 50]
    assert [player.moves_of(game) for game in player.history] == [None, None, *old.ended]
    assert player.clock_correction == 5
    assert player._replace(clock_correction=9).following(old).clock_correction == 9
    lose(later, Deal(1, 7))
    assert later.player.moves_of(later.player.history[0]).number == 7


def test_a_loss_among_the_later_games_breaks_the_earlier_streak():
    earlier = Tally(5, 5, 0, 1, 0, 5, 5, 90, 120, 700, 400)
    later = Tally(8, 7, 0, 2, 0, 1, 6, 80, 130, 600, 410)
    assert earlier.followed_by(later) == Tally(13, 12, 0, 3, 0, 1, 6, 80, 120, 700, 410)


def test_a_jump_along_the_line_costs_the_classic_score_what_undoing_and_moving_would():
    keeper = keeper_of()
    play(keeper, FIRST, SECOND, THIRD)
    game = keeper.player.current.game
    line = game.history[0]
    keeper.go_to(line, 1)
    assert game.steps == 5
    keeper.go_to(line, 3)
    assert game.steps == 7
