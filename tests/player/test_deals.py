"""Which deal comes next: levels, the deal of the day, and what a win says."""

import random
from contextlib import closing
from datetime import date, timedelta

import pytest

from spider_device.coach.core.parts import COMPILED
from spider_device.coach.jobs import Budget, Prove
from spider_device.engine import DEAL, Game
from spider_device.player.days import Days
from spider_device.player.dealing import Deals, Kind, starters
from spider_device.player.options import Level
from spider_device.storage.store import Store
from spider_device.ui.events import Choose
from tests.rigs.helpers import Handheld, middle

LEVELS = list(Level)
GRADED = [Level.EASY, Level.NORMAL, Level.HARD]
TODAY = date(2027, 3, 2)


def on_a_day(board="gamepi20", store=None):
    handheld = Handheld(board, None if store and store.player else Game.numbered(1, 1), store)
    handheld.set_date(TODAY)
    return handheld


@pytest.mark.parametrize("winnable", [True, False])
def test_a_year_of_play_repeats_no_deal(winnable):
    deals, chance, numbers = Deals(5), random.Random(1), []
    for _ in range(1500):
        if chance.random() < 0.3:
            deals = deals.tried(Kind(1, chance.choice(LEVELS)), fits=chance.random() < 0.5)
        deal, deals = deals.draw(Kind(1, chance.choice(LEVELS)), winnable=winnable)
        numbers.append(deal.number)
    assert len(set(numbers)) == len(numbers)


def test_the_order_of_deals_goes_on_after_a_restart(tmp_path):
    numbers = []
    for _ in range(3):
        with closing(Store(tmp_path)) as store:
            handheld = on_a_day(store=store)
            numbers.append(starters(Kind(1)).index(handheld.menu("new", "random")["number"]))
    assert [(each - numbers[0]) % len(starters(Kind(1))) for each in numbers] == [0, 1, 2]


@pytest.mark.skipif(not COMPILED, reason="they are graded with the compiled budget")
@pytest.mark.parametrize("level", GRADED)
def test_a_starter_has_its_level_and_no_other(level):
    number, budget = starters(Kind(1, level))[0], Budget(60, lambda: False, print)
    fits = [each for each in GRADED if Prove(1, number, each).run(budget).result == "won"]
    assert fits == [level]


def test_a_stored_deal_keeps_its_level_though_the_hints_now_grade_it_otherwise():
    kind, number = Kind(1, Level.HARD), starters(Kind(1, Level.EASY))[0]
    deal = Deals(seed=1, ready={kind: (number,)}).draw(kind).deal
    assert (deal.number, deal.level) == (number, Level.HARD)


def test_a_level_is_kept_and_a_win_deals_the_same_kind_at_one_press(tmp_path):
    with closing(Store(tmp_path)) as store:
        first = on_a_day(store=store).menu("new", "level", "random")
        assert (first["number"] in starters(Kind(1, Level.EASY)), first["proven"]) == (True, True)
    with closing(Store(tmp_path)) as store:
        handheld = on_a_day(store=store)
        handheld.win()
        second = handheld.keys("select")
    assert second["screen"] == "table"
    assert second["number"] in set(starters(Kind(1, Level.EASY))) - {first["number"]}


def test_a_win_names_new_bests_and_the_streak_only_when_there_are_some():
    handheld = on_a_day()
    handheld.win()
    assert handheld.view.body.endswith("New bests: time, moves, score.")
    handheld.keys("select")
    handheld.mark(assisted=True)
    handheld.win()
    assert handheld.view.body.endswith("moves.\n2 wins in a row, your most yet.")


@pytest.mark.parametrize("board", ["gamepi20", "epaper-2.7"])
def test_the_deal_of_the_day_sets_the_game_aside_and_is_proven(board):
    handheld = on_a_day(board)
    handheld.move(DEAL)
    state, player = handheld.menu("new", "today"), handheld.session.player
    assert (state["number"], state["proven"], state["screen"]) == (20270302, True, "table")
    assert ([game.number for game in player.aside], player.tallies[1].played) == ([1], 0)
    handheld.move(DEAL)
    handheld.keys("hold:back")
    assert "2 Mar 2027" in handheld.view.note
    handheld.choose("new", "random", "aside")
    assert (len(handheld.player.aside), handheld.player.tallies[1].played) == (2, 0)
    assert handheld.menu("new", "today")["turn"] == 1


def test_an_earlier_day_is_played_from_the_calendar_and_counts_in_the_streak(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = on_a_day(store=store)
        handheld.menu("new", "today")
        handheld.win()
        handheld.choose("new", "calendar")
        assert "not come" in handheld.keys("right")["notice"]
        assert handheld.keys("left select")["number"] == 20270301
        handheld.win()
        assert handheld.view.body.endswith("2 days in a row.")
    with closing(Store(tmp_path)) as store:
        handheld = on_a_day(store=store)
        handheld.choose("new", "calendar")
        assert [day.won for day in handheld.view.days[:3]] == [True, True, False]
        handheld.keys("up")
        box = next(place.box for place in handheld.app.places() if place.target == Choose("5"))
        assert handheld.keys(f"tap:{middle(box)} " * 2)["number"] == 20270205


@pytest.mark.parametrize("seed", range(6))
def test_the_streak_is_that_of_a_plain_set_of_days(seed):
    chance, days, won, today = random.Random(seed), Days(), set(), TODAY
    for _ in range(900):
        today += timedelta(days=chance.choices([1, 2, 500], [1000, seed, seed // 3])[0])
        for day in (today, today - timedelta(days=chance.randrange(5))):
            days = days.with_wins(1, day)
            won.add(day)
    streak = next(n for n in range(9999) if today - timedelta(days=n) not in won)
    tomorrow = today + timedelta(days=1)
    assert (days.streak(today), days.streak(tomorrow)) == (streak, streak)
    assert (days.streak(today + timedelta(days=2)), days.won) == (0, sorted(won))
