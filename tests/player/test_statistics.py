import json
from contextlib import closing

import pytest

from spider_device.engine import DEAL, Game, read_record
from spider_device.player.changes import Begin, Fate
from spider_device.player.statistics import Tally
from spider_device.storage.store import Store
from tests.rigs.helpers import TESTS, Handheld, case, spawn, won_game


def one_move_left(store=None):
    """A handheld on which a game has been played that far, and the last move."""
    won = won_game(2)
    handheld = Handheld(game=Game(won.start, 2, won.number), store=store)
    for move in won.moves[:-1]:
        handheld.game.play(move)
    return handheld, won.moves[-1]


def tally(handheld, suits=2):
    return handheld.session.player.tallies[suits]


def give_up(handheld):
    handheld.menu("new", "random")
    if handheld.state["screen"] == "confirm":
        handheld.choose("yes")


def test_a_win_counts_once_whatever_is_undone_restarted_or_resumed(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld, last = one_move_left(store)
        game = handheld.game
        game.seconds = 100
        handheld.move(last)
        scores = game.score(), game.points, game.score("classic")
        counted = Tally(1, 1, 0, 1, 1, 1, 1, 100, len(game.moves), *scores)
        assert tally(handheld) == counted
        handheld.keys("back")
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        handheld.move(last)
        handheld.menu("restart")
        for move in won_game(2).moves:
            handheld.move(move)
        handheld.keys("back")
        give_up(handheld)
        assert list(handheld.session.player.tallies.values()) == [Tally(), counted, Tally()]


def test_an_abandoned_game_is_a_loss_and_an_untouched_one_is_nothing():
    handheld, last = one_move_left()
    handheld.move(last)
    give_up(handheld)
    handheld.keys("right select back")
    give_up(handheld)
    assert tally(handheld)[:2] == (1, 1)
    handheld.move(DEAL)
    handheld.menu("restart", "yes")
    give_up(handheld)
    assert tally(handheld)[:7] == (2, 1, 0, 1, 1, 0, 1)


def test_assisted_wins_and_wins_with_undo_are_told_apart():
    handheld, last = one_move_left()
    handheld.keys("back hold:menu")
    handheld.move(last)
    assert tally(handheld)[:5] == (1, 1, 0, 1, 0)
    handheld = Handheld(game=Game.numbered(2, 1))
    handheld.menu("solver", "show")
    while handheld.state["screen"] == "show":
        handheld.keys("select")
    assert tally(handheld) == Tally(played=1, won=1, assisted=1, streak=1, best_streak=1)


def test_finishing_with_every_card_in_sight_is_no_assistance_and_its_moves_count():
    handheld, _ = one_move_left()
    assert not handheld.menu("solver", "ask", "continue")["assisted"]
    assert not handheld.menu("finish")["assisted"]
    assert (tally(handheld).assisted, tally(handheld).fewest_moves) == (0, len(handheld.game.moves))


@pytest.mark.parametrize("game", [case("one-move-left"), case("nearly-finished"), won_game(2)])
def test_a_game_that_was_not_played_here_from_its_first_move_counts_for_nothing(game):
    if game.won:
        game.undo()
    handheld = Handheld(game=game)
    state = handheld.menu("finish")
    assert (state["won"], state["assisted"], handheld.session.player.history) == (True, False, ())
    assert set(handheld.session.player.tallies.values()) == {Tally()}


def test_neither_a_won_record_nor_a_game_set_aside_is_counted(cli, tmp_path):
    script = ("script", "--state-dir", tmp_path)
    cli(*script, "--number", 1, "--keys", "deal")
    cli(*script, "--game", TESTS / "games" / "1-suit.json", "--keys", "back hold:menu")
    stats = json.loads(cli("stats", "--json", "--state-dir", tmp_path)[1])
    assert [each["played"] for each in stats["suits"].values()] == [0, 0, 0]


def test_a_recent_game_is_dealt_again_and_resetting_asks_first():
    handheld = Handheld(game=Game.numbered(2, 77))
    handheld.move(DEAL)
    give_up(handheld)
    handheld.menu("statistics", "recent")
    assert handheld.choose("game_1", "again")["number"] == 77
    handheld.menu("statistics", "reset")
    handheld.keys("select")
    assert tally(handheld).played == 1
    handheld.choose("reset", "yes")
    assert (tally(handheld), handheld.session.player.history) == (Tally(), ())


def test_stats_and_export_read_the_installed_data_while_it_is_played(cli, tmp_path, monkeypatch):
    data = tmp_path / "installed"
    monkeypatch.setattr("spider_device.cli.reading.DATA", str(data))
    with closing(Store(data)) as store:
        handheld, last = one_move_left(store)
        handheld.move(last)
    game = handheld.game
    with spawn("script", "--state-dir", data, "--keys", "-") as process:
        print("back", file=process.stdin, flush=True)
        process.stdout.readline(), process.stdout.readline()
        before = {path: path.stat().st_mtime_ns for path in [data, *data.iterdir()]}
        assert read_record(cli("export")[1]).moves == game.moves[:-1]
        assert cli("stats")[1].splitlines()[2].split() == ["Won", "0", "1", "(100%)", "0"]
        assert {path: path.stat().st_mtime_ns for path in [data, *data.iterdir()]} == before
        process.communicate()


def test_export_with_no_game_says_so(refused, tmp_path):
    assert "no saved game" in refused("export", "--state-dir", tmp_path)


def test_the_bests_can_be_cleared_alone():
    handheld, last = one_move_left()
    handheld.move(last)
    before = handheld.player
    handheld.menu("statistics", "clear_bests", "no")
    assert handheld.player.tallies == before.tallies
    assert "clear_bests" not in handheld.choose("clear_bests", "yes")["rows"]
    assert tally(handheld) == Tally(
        1, 1, 0, without_hints=1, without_undo=1, streak=1, best_streak=1
    )
    assert (handheld.player.history, handheld.player.ended) == (before.history, before.ended)


@pytest.mark.parametrize("last", [Game(Game.numbered(2, 5).start, 2), case("mixed-run")])
def test_the_review_of_the_last_game_opens_it_though_it_has_no_number(last, tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(game=Game.numbered(1, 7), store=store)
        handheld.keys("deal")
        handheld.app.carry_out([Begin(last, Fate.GIVE_UP)])
        handheld.play(last.table.legal_moves()[0])
        give_up(handheld)
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        handheld.menu("review")
        assert handheld.session.screen.beside_the_table()[0].table == last.table


def test_a_deal_that_is_not_proven_is_not_called_unwinnable(cli, tmp_path):
    keys = "deal menu choose:new choose:random choose:yes"
    cli("script", "--number", 7, "--state-dir", tmp_path, "--keys", keys)
    stats = json.loads(cli("stats", "--json", "--state-dir", tmp_path)[1])
    assert stats["recent"] == [{"suits": 1, "number": 7, "result": "lost", "winnable": None}]
