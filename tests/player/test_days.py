"""Which days are won, and what they do to the statistics."""

from datetime import date

import pytest

from spider_device.engine import DEAL, Game
from spider_device.player.days import day_of, number_of
from tests.rigs.helpers import Handheld, way_to_win

FIRST, SECOND, THIRD = (date(2027, 1, day) for day in (1, 2, 3))


def on(day, game=None):
    handheld = Handheld(game=game or Game.numbered(1, 1))
    handheld.set_date(day)
    return handheld


def win_today(handheld, day):
    handheld.set_date(day)
    handheld.deal_number(1)
    handheld.menu("new", "today")
    handheld.win()


def counted(handheld, suits=1):
    tally = handheld.player.tallies[suits]
    return tally.played, tally.won


@pytest.mark.parametrize("number", [None, 7, 2027011, 20270229, 20271301, 20270100, 202701011])
def test_only_the_eight_digits_of_a_date_are_a_day(number):
    assert (day_of(number), day_of(20280229)) == (None, date(2028, 2, 29))


def test_a_win_under_a_wrong_clock_harms_no_other_day():
    handheld, future = on(FIRST), date(2031, 6, 5)
    for day in (FIRST, SECOND, future, THIRD):
        win_today(handheld, day)
    assert handheld.player.days.won == [FIRST, SECOND, THIRD, future]
    assert handheld.view.body.endswith("3 days in a row.")
    assert handheld.player.days.streak(FIRST) == 1


def test_a_lost_day_is_won_when_it_is_dealt_again_from_recent():
    handheld = on(FIRST)
    handheld.menu("new", "today")
    handheld.play(DEAL)
    handheld.menu("new", "random", "yes")
    handheld.menu("statistics", "recent", "game_1", "again")
    handheld.win()
    assert (handheld.player.days.won, counted(handheld)) == ([FIRST], (2, 1))


def test_a_lost_day_that_is_played_on_from_its_review_wins_the_day_and_is_not_counted_again():
    handheld, moves = on(FIRST), way_to_win(1, number_of(FIRST))
    handheld.menu("new", "today")
    handheld.play(*moves[:2])
    handheld.menu("new", "random", "review", "winnable", "again")
    handheld.play(*moves[2:])
    assert (handheld.player.days.won, counted(handheld)) == ([FIRST], (1, 0))


def test_a_won_day_counts_no_more_with_those_suits_and_still_does_with_others():
    handheld = on(FIRST)
    win_today(handheld, FIRST)
    before = handheld.player.tallies, handheld.player.history
    win_today(handheld, FIRST)
    handheld.deal_number(number_of(FIRST))
    handheld.play(DEAL)
    handheld.deal_number(number_of(FIRST), suits=2)
    assert (handheld.player.tallies, handheld.player.history) == before
    handheld.play(DEAL)
    handheld.deal_number(1)
    assert counted(handheld, suits=2) == (1, 0)


@pytest.mark.parametrize(("today", "won"), [(FIRST, []), (SECOND, [SECOND]), (THIRD, [SECOND])])
def test_a_deal_opened_by_its_number_wins_its_day_on_that_day_or_later(today, won):
    handheld = on(FIRST)
    handheld.deal_number(number_of(SECOND))
    handheld.set_date(today)
    handheld.win()
    assert (handheld.player.days.won, counted(handheld)) == (won, (1, 1))
    assert handheld.player.current.daily == bool(won)


def test_a_record_with_moves_in_it_wins_no_day():
    game, moves = Game.numbered(1, number_of(FIRST)), way_to_win(1, number_of(FIRST))
    game.play(moves[0])
    handheld = on(SECOND, game)
    handheld.play(*moves[1:])
    assert (handheld.game.won, handheld.player.days.won) == (True, [])


def test_with_the_clock_gone_a_day_is_won_if_it_is_known_to_have_come():
    handheld = on(SECOND)
    handheld.menu("new", "today")
    handheld.set_date(None)
    handheld.win()
    for day in (FIRST, THIRD):
        handheld.deal_number(number_of(day))
        handheld.win()
    assert handheld.player.days.won == [FIRST, SECOND]
