"""The classic rule and score, where they meet the player's record and the screens."""

import json
from contextlib import closing

import pytest

from spider_device.engine import Game
from spider_device.player.changes import GoTo, SetOption
from spider_device.player.dealing import Kind
from spider_device.player.options import Level
from spider_device.storage.reading import read_folder
from spider_device.storage.store import Store
from spider_device.ui.lessons.course import CLASSIC_DEAL
from spider_device.ui.views import Spot
from tests.rigs.helpers import Handheld, game, way_to_win, won_game


def choosing(handheld=None, **options):
    handheld = handheld or Handheld()
    handheld.app.carry_out([SetOption(*option) for option in options.items()])
    return handheld


def test_a_refused_deal_says_why_and_marks_the_gap_until_the_next_press():
    start = game("2H 3H", "", *["KH"] * 8, stock="AC " * 10).table.with_rules("classic")
    handheld = Handheld(game=Game(start, 4))
    state = handheld.keys("deal")
    assert (state["turn"], "empty column" in state["notice"], handheld.view.spoken_of) == (
        0,
        True,
        Spot(1),
    )
    handheld.keys("back")
    assert handheld.view.spoken_of is None
    assert handheld.keys("select select deal")["turn"] == 2


def test_the_option_is_for_the_next_game_and_each_game_keeps_its_own_rule(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        handheld.keys("deal")
        handheld.menu("options", "rules")
        assert "rules" not in handheld.keys("menu")
        assert "rules" not in handheld.menu("new", "restart", "yes")
        state = handheld.menu("new", "random", "aside")
        assert (state["rules"], state["proven"]) == ("classic", True)
        choosing(handheld, rules="house").keys("deal")
        handheld.menu("new", "random", "aside")
        handheld.app.save_now()
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        handheld.menu("aside")
        assert "classic rule" in handheld.view.note + handheld.view.rows[0].label
        assert handheld.keys("select")["rules"] == "classic"


def test_a_deal_that_is_proven_under_the_house_rule_is_not_dealt_as_proven_under_the_other(
    tmp_path,
):
    ready = {Kind(4): (2,), Kind(4, Level.HARD, "classic"): (3,)}
    with closing(Store(tmp_path)) as store:
        handheld = choosing(Handheld(store=store), rules="classic")
        handheld.give(deals=handheld.player.deals._replace(ready=ready))
        assert handheld.menu("new", "random")["number"] != 2
        handheld.app.save_now()
    with closing(Store(tmp_path)) as store:
        assert store.player.deals.ready == ready


def test_a_numbered_deal_and_a_days_have_the_chosen_rule_and_a_past_one_its_own():
    handheld = choosing(rules="classic")
    assert handheld.menu("new", "today")["rules"] == "classic"
    choosing(handheld, rules="house").keys("deal")
    assert "rules" not in handheld.menu("new", "random", "yes")
    handheld.menu("statistics", "recent")
    assert handheld.keys("select choose:again")["rules"] == "classic"


def test_the_score_is_saved_and_the_timeline_costs_what_undo_and_redo_would(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = choosing(Handheld(game=Game.numbered(1, 1), store=store), scoring="classic")
        handheld.play(*way_to_win(1, 1)[:5])
        assert handheld.keys("back back")["score"] == 493
        line = handheld.game.history.turns
        for turns, score in ((1, 491), (4, 488)):
            handheld.app.carry_out([GoTo(handheld.player.current, line, turns)])
            assert handheld.state["score"] == score
        handheld.app.save_now()
    with closing(Store(tmp_path)) as store:
        assert Handheld(store=store).state["score"] == 488


def test_a_win_sets_the_best_classic_score_whatever_is_shown():
    won = won_game(1)
    handheld = Handheld(game=Game(won.start, 1))
    handheld.play(*won.moves)
    assert handheld.player.tallies[1].best_classic_score == 1300 - (len(won.moves) - 5)


def test_the_lesson_on_dealing_teaches_the_chosen_rule():
    handheld = choosing(rules="classic")
    handheld.menu("learn", "lesson_deal")
    assert (handheld.keys("deal")["screen"], "Fill it" in handheld.view.caption) == ("lesson", True)
    handheld.keys("hint select deal")
    assert handheld.session.screen.step == CLASSIC_DEAL.steps[-1]


def test_the_game_that_replaces_a_lost_one_has_the_chosen_rule(tmp_path):
    with closing(Store(tmp_path)) as store:
        Handheld(store=store).menu("options", "rules")
    assert read_folder(tmp_path, without_game=True).player.current.game.rules == "classic"


def test_the_menu_names_the_house_rule_to_one_who_has_chosen_the_classic():
    handheld = Handheld()
    handheld.menu()
    assert "rule" not in handheld.view.note
    handheld.keys("choose:options choose:rules back")
    assert "house rule" in handheld.view.note


def test_each_scoring_system_has_its_own_note():
    handheld, notes = Handheld(), set()
    handheld.menu("options")
    for _ in range(3):
        handheld.keys("choose:scoring")
        notes.add(handheld.view.note)
    assert len(notes) == 3


@pytest.mark.parametrize(
    "keys",
    [
        "choose:new choose:random choose:yes",
        "choose:new choose:today",
        "choose:new choose:number select up select choose:yes",
    ],
)
def test_the_command_lines_rule_holds_for_every_deal_of_the_run_and_no_longer(keys, cli, tmp_path):
    def rule_after(keys, *more):
        out = cli("script", "--state-dir", tmp_path, "--keys", f"deal menu {keys}", *more)[1]
        assert json.loads(out)["turn"] == 0
        return json.loads(out).get("rules")

    assert rule_after(keys, "--rules", "classic") == "classic"
    assert rule_after("choose:new choose:random choose:yes") is None


def test_the_players_choice_of_rule_replaces_the_command_lines(cli):
    keys = "menu choose:more choose:options choose:rules menu menu choose:new choose:random"
    state = json.loads(cli("script", "--rules", "classic", "--keys", keys)[1])
    assert (state["screen"], state.get("rules")) == ("table", None)
