"""The last 200 games, and what `stats --json` says of them."""

import json
import time
from contextlib import closing
from datetime import date

from spider_device.engine import DEAL, Game
from spider_device.player.changes import Fate
from spider_device.player.dealing import Deal
from spider_device.player.keeper import Keeper
from spider_device.player.player import Player
from spider_device.storage.store import Store
from tests.rigs.helpers import Handheld, way_to_win


def test_stats_give_the_days_and_each_games_figures(cli, tmp_path, monkeypatch):
    moves = way_to_win(1, 20270101)
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(game=Game(Game.numbered(2, 5).start, 2), store=store)
        handheld.set_date(None)
        handheld.keys("deal wait:7")
        handheld.deal_number(20270101)
        handheld.set_date(date(2027, 1, 2))
        handheld.menu("options", "scoring")
        handheld.keys("menu")
        handheld.play(*moves[:-1])
        handheld.keys("wait:61")
        handheld.play(moves[-1])
    monkeypatch.setattr(time, "time", lambda: time.mktime((2027, 1, 2, 12, 0, 0, 0, 0, -1)))
    stats = json.loads(cli("stats", "--json", "--state-dir", tmp_path)[1])
    won = {"suits": 1, "number": 20270101, "result": "won"}
    figures = {"seconds": 61, "moves": len(moves), "score": handheld.game.points}
    lost = {"suits": 2, "number": None, "result": "lost", "seconds": 7, "moves": 1, "score": 0}
    assert [(each.pop("rules"), each.pop("hinted")) for each in stats["history"]] == [
        ("house", 0)
    ] * 2
    assert stats["history"] == [
        {"date": "2027-01-02", **won, **figures, "scoring": "standard", "accuracy": None},
        {"date": None, **lost, "scoring": "timed", "accuracy": None},
    ]
    assert stats["recent"] == [{**won, "winnable": True}]
    assert stats["days"] == {"won": ["2027-01-01"], "streak": 1}


def test_a_new_player_has_no_days_and_no_history(cli, tmp_path):
    stats = json.loads(cli("stats", "--json", "--state-dir", tmp_path)[1])
    assert (stats["days"], stats["history"]) == ({"won": [], "streak": 0}, [])


def test_the_last_200_games_are_kept_and_the_last_ten_with_their_moves():
    keeper = Keeper(Player.new(Game.numbered(1, 1)), today=lambda: None)
    for number in range(2, 207):
        keeper.make_turn((DEAL,))
        keeper.begin(Deal(1, number), Fate.GIVE_UP)
    assert len(keeper.player.ended) == 200
    for game in keeper.player.ended:
        keeper.reviewed(game, None, {}, "")
    player = keeper.player
    assert [game.number for game in player.history] == list(range(205, 5, -1))
    assert [player.moves_of(game).number for game in player.recent] == list(range(205, 195, -1))
    assert (len(player.ended), player.tallies[1].played) == (10, 205)
