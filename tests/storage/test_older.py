"""Saves of the released formats. tests/saves has the samples."""

import shutil
from contextlib import closing
from datetime import date, timedelta

import pytest

from spider_device.storage import disk
from spider_device.storage.damage import Damage
from spider_device.storage.reading import read_folder
from spider_device.storage.store import Store
from tests.rigs.helpers import TESTS, Handheld, won_game
from tests.rigs.saves import wrap_as

FUTURE = date(2031, 6, 5)


@pytest.fixture
def harmed(tmp_path):
    """Format 4, after wins on 1 and 2 January 2027 and in 2031, and a restart near a win."""
    return shutil.copytree(TESTS / "saves/version-4-wrong-clock", tmp_path / "data")


def with_days(tmp_path, **days):
    data = disk.read(TESTS / "saves/version-4/save.json")
    (tmp_path / "save.json").write_bytes(wrap_as(4, data | {"days": days}))
    return read_folder(tmp_path)


def test_a_save_that_a_wrong_clock_wiped_gets_its_recent_days_back_and_wins_more(harmed):
    with closing(Store(harmed)) as store:
        handheld = Handheld(store=store)
        handheld.set_date(date(2027, 1, 3))
        handheld.menu("new", "today")
        handheld.win()
    days = read_folder(harmed).player.days
    assert days.won == [date(2027, 1, 1), date(2027, 1, 2), date(2027, 1, 3), FUTURE]
    assert (days.streak(date(2027, 1, 3)), days.is_won_with(FUTURE, 1)) == (3, True)


def test_a_line_whose_time_was_not_kept_wins_but_sets_no_best_time(harmed):
    with closing(Store(harmed)) as store:
        handheld = Handheld(store=store)
        handheld.menu("statistics", "reset", "yes")
        handheld.keys("menu")
        handheld.menu("other_line")
        handheld.menu("restart", "yes")
    with closing(Store(harmed)) as store:
        handheld = Handheld(store=store)
        handheld.menu("other_line")
        handheld.play(won_game(1).moves[-1])
    tally = handheld.player.tallies[1]
    assert (tally.won, tally.best_time, tally.best_timed_score) == (1, None, None)
    assert tally.fewest_moves == len(won_game(1).moves)


def test_the_recent_games_keep_their_order_and_their_moves(harmed):
    with closing(Store(harmed)) as store:
        store.save(store.player)
    with closing(Store(harmed)) as store:
        player = store.player
        games = [store.open_game(player.moves_of(past)).game for past in player.recent]
    assert [(game.number, game.won) for game in games] == [
        (20310605, True),
        (20270102, True),
        (20270101, True),
    ]


def test_a_streak_that_is_longer_than_the_bits_is_kept_whole(tmp_path):
    found = with_days(tmp_path, latest=FUTURE.toordinal(), won="f" * 100, before=123)
    assert found.player.days.won == [FUTURE - timedelta(days=age) for age in range(523)][::-1]


@pytest.mark.parametrize(
    "days",
    [
        {"latest": 740012, "won": "1" + "0" * 100, "before": 0},
        {"latest": 740012, "won": "1", "before": -1},
        {"latest": 740012, "won": "1", "before": 10**15},
        {"latest": 10**30, "won": "1", "before": 0},
        {"latest": 740012},
    ],
)
def test_impossible_days_cost_nothing_else(tmp_path, days):
    found = with_days(tmp_path, **days)
    assert (found.damage, found.player.days.won, len(found.player.history)) == (
        Damage(("days",)),
        [],
        1,
    )


def test_recent_games_tell_a_days_suits_unless_they_were_lost_or_lie_after_the_last_day(tmp_path):
    days = [date(2027, 1, day) for day in (1, 2, 3, 4, 5)]
    results = {1: "assisted", 2: "lost", 4: "won", 5: "won"}
    data = disk.read(TESTS / "saves/version-4/save.json")
    data["days"] = {"latest": days[3].toordinal(), "won": "3", "before": 0}
    data["recent"] = [
        {"suits": 2, "number": 20270100 + day, "result": result, "winnable": True}
        for day, result in results.items()
    ]
    (tmp_path / "save.json").write_bytes(wrap_as(4, data))
    assert read_folder(tmp_path).player.days.by_suits == {2: {days[0], days[3]}, 0: {days[2]}}


@pytest.mark.parametrize(
    ("wrong", "kept"),
    [
        (lambda games: 5, []),
        (lambda games: [games[0], {}, games[0] | {"played": 0}], [(3, 1), (1, 0)]),
    ],
)
def test_nonsense_among_the_games_set_aside_is_told_and_costs_no_other(tmp_path, wrong, kept):
    data = disk.read(TESTS / "saves/version-3/save.json")
    (tmp_path / "save.json").write_bytes(wrap_as(3, data | {"aside": wrong(data["aside"])}))
    found = read_folder(tmp_path)
    assert [(game.serial, game.moves) for game in found.player.aside] == kept
    assert (found.damage, len(found.player.history)) == (Damage(), 1)


def test_wrong_recent_games_cost_no_day(tmp_path):
    data = disk.read(TESTS / "saves/version-4/save.json")
    (tmp_path / "save.json").write_bytes(wrap_as(4, data | {"recent": [{}]}))
    found = read_folder(tmp_path)
    assert (found.damage, found.player.history, len(found.player.days.won)) == (
        Damage(("history",)),
        (),
        2,
    )
