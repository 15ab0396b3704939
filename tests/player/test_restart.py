"""A restart clears the clock and the score, and moves from before it bring their cost back."""

from contextlib import closing

import pytest

from spider_device.engine import DEAL, Game
from spider_device.player.packing import pack, unpack
from spider_device.storage.store import Store
from spider_device.ui.events import NewTable, Seek
from tests.rigs.helpers import Handheld, won_game

WON = won_game(1)


def restarted(store=None):
    """One move from a win after 100 seconds, and then restarted."""
    handheld = Handheld(game=Game.numbered(1, WON.number), store=store)
    handheld.play(*WON.moves[:-1])
    handheld.keys("wait:100")
    assert handheld.menu("restart", "yes")["seconds"] == 0
    return handheld


def by_the_menu(handheld):
    handheld.menu("other_line")


def by_the_timeline(handheld):
    handheld.menu("timeline")
    handheld.app.handle(Seek(10_000))
    handheld.keys("select")


def by_redo_from_early_in_the_line(handheld):
    handheld.menu("timeline")
    handheld.keys("right select")
    while handheld.game.can_redo:
        handheld.app.carry_out(handheld.session.controls.redo())


@pytest.mark.parametrize("take_up", [by_the_menu, by_the_timeline, by_redo_from_early_in_the_line])
def test_a_line_from_before_a_restart_brings_its_time_back(take_up):
    handheld = restarted()
    handheld.keys("deal wait:20")
    take_up(handheld)
    handheld.play(WON.moves[-1])
    tally = handheld.player.tallies[1]
    assert (tally.best_time, tally.best_timed_score) == (120, WON.points - 24 + 700_000 // 120)


def test_the_time_comes_back_once_however_often_the_lines_are_swapped():
    handheld = restarted()
    handheld.keys("deal")
    assert [handheld.menu("other_line")["seconds"] for _ in range(3)] == [100, 100, 100]


def test_it_is_the_time_of_the_attempt_that_the_line_is_from():
    handheld = restarted()
    handheld.keys("deal wait:30")
    handheld.menu("restart", "yes")
    assert handheld.menu("other_line")["seconds"] == 100
    handheld.keys("wait:5")
    handheld.menu("restart", "yes")
    assert handheld.menu("other_line")["seconds"] == 105


def test_a_new_attempt_that_is_played_by_hand_owes_nothing():
    handheld = restarted()
    handheld.play(*WON.moves[:-1])
    handheld.keys("wait:40")
    handheld.play(WON.moves[-1])
    assert handheld.player.tallies[1].best_time == 40


def test_the_time_is_still_owed_after_setting_aside_and_switching_off(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = restarted(store)
        handheld.play(WON.moves[0], DEAL)
        handheld.menu("new", "random", "aside")
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        handheld.menu("aside")
        handheld.keys("select")
        handheld.menu("restart", "yes")
        assert handheld.menu("other_line")["seconds"] == 100


def classic_best_after(keys, take_up=None, store=None):
    """Presses these keys one move short of a win, and wins: at once, or after a restart."""
    handheld = Handheld(game=Game.numbered(1, WON.number), store=store)
    handheld.play(*WON.moves[:-1])
    handheld.keys(keys)
    if take_up:
        handheld.menu("restart", "yes")
        assert handheld.game.score("classic") == 500
        if store:
            store.close()
            store = Store(store.path)
            handheld = Handheld(store=store)
        take_up(handheld)
    while handheld.game.can_redo:
        handheld.keys("hold:menu")
    handheld.play(WON.moves[-1])
    if store:
        store.close()
    return handheld.player.tallies[1].best_classic_score


@pytest.mark.parametrize("keys", ["", "back hold:menu " * 100, "back " * 7])
@pytest.mark.parametrize("take_up", [by_the_menu, by_the_timeline])
def test_a_line_from_before_a_restart_costs_just_what_it_did(keys, take_up, tmp_path):
    due = classic_best_after(keys)
    assert due == WON.score("classic") - (200 if "menu" in keys else 2 * keys.count("back"))
    assert classic_best_after(keys, take_up, Store(tmp_path)) == due


def test_to_take_up_the_start_of_such_a_line_costs_the_way_back_too():
    moves, turns = WON.steps - 1, len(WON.moves) - 1
    best = classic_best_after("", by_redo_from_early_in_the_line)
    assert best == WON.score("classic") - (turns - 1) - (moves - 1)


def test_a_line_whose_steps_an_older_save_lacks_sets_no_best_classic_score():
    handheld = restarted()
    packed = pack(handheld.player.current)
    del packed["other_line"]["steps"]
    handheld.app.keeper.take_up(None, unpack(packed))
    handheld.app.carry_out([NewTable()])
    by_the_menu(handheld)
    handheld.play(WON.moves[-1])
    tally = handheld.player.tallies[1]
    assert (tally.best_time, tally.best_classic_score) == (100, None)
