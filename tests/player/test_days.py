"""Which days are won, and what they do to the statistics."""

from datetime import date

import pytest

from spider_device.engine import DEAL, Game
from spider_device.player.days import Days, day_of, number_of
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


def test_a_retry_from_the_review_wins_no_day_and_a_real_win_then_does():
    handheld, moves = on(FIRST), way_to_win(1, number_of(FIRST))
    handheld.menu("new", "today")
    handheld.play(*moves[:2])
    handheld.menu("new", "random", "review", "winnable", "again")
    handheld.play(*moves[2:])
    assert (handheld.player.days.won, counted(handheld)) == ([], (1, 0))
    handheld.menu("new", "today")
    handheld.win()
    assert (handheld.player.days.won, counted(handheld)) == ([FIRST], (2, 1))


@pytest.mark.parametrize("set_aside", [False, True])
def test_the_calendar_passes_over_a_retry(set_aside):
    handheld = on(FIRST)
    handheld.menu("new", "today")
    handheld.play(*way_to_win(1, number_of(FIRST))[:2])
    handheld.menu("new", "random", "review", "winnable", "again")
    if set_aside:
        handheld.menu("new", "random", "aside")
    state = handheld.menu("new", "today")
    assert (state["number"], state["turn"], len(handheld.player.aside)) == (number_of(FIRST), 0, 1)


def test_a_game_that_is_won_before_its_day_never_wins_it():
    handheld = on(FIRST, Game.numbered(1, number_of(SECOND)))
    handheld.win()
    handheld.set_date(SECOND)
    assert handheld.keys("back hold:menu")["won"]
    assert (handheld.player.days.won, counted(handheld)) == ([], (1, 1))
    assert handheld.menu("new", "today")["turn"] == 0
    handheld.win()
    assert (handheld.player.days.won, counted(handheld)) == ([SECOND], (2, 2))


@pytest.mark.parametrize("set_aside", [False, True])
def test_a_game_that_is_begun_before_its_day_goes_on_from_the_calendar(set_aside):
    handheld, moves = on(FIRST, Game.numbered(1, number_of(SECOND))), way_to_win(1, 20270102)
    handheld.play(*moves[:3])
    if set_aside:
        handheld.menu("new", "random", "aside")
    handheld.set_date(SECOND)
    assert handheld.menu("new", "today")["turn"] == 3
    handheld.play(*moves[3:])
    assert handheld.player.days.won == [SECOND]


@pytest.mark.parametrize(
    ("won_before", "number", "is_a_day"),
    [
        ((), 11111111, False),
        ((), 20251231, False),
        ((), 20260101, True),
        ((date(2025, 6, 1),), 20250602, True),
        ((date(2025, 6, 1),), 20250531, False),
        ((date(1999, 12, 31),), 20250602, False),
    ],
)
def test_days_begin_in_2026_or_with_the_earliest_won_since_2000(won_before, number, is_a_day):
    handheld = on(FIRST, Game.numbered(1, number))
    handheld.give(days=Days().with_wins(1, *won_before))
    before = handheld.player.days
    handheld.win()
    assert (handheld.player.days != before, counted(handheld)) == (is_a_day, (1, 1))


def test_the_calendar_offers_no_date_before_the_first_day():
    handheld = on(date(2026, 1, 2))
    handheld.menu("new", "calendar")
    assert handheld.keys("up select")["number"] == 20260101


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
