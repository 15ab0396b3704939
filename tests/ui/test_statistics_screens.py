"""The words and figures of the statistics, the recent games and the history."""

from datetime import date

import pytest

from spider_device.coach.skills import SKILLS
from spider_device.engine import DEAL, Game, deal
from spider_device.player.history import Outcome, PastGame
from spider_device.player.statistics import Tally
from spider_device.ui.events import Choose, Hover
from spider_device.ui.screens.history import HistoryMenu, PastGameMenu
from spider_device.ui.screens.statistics import StatisticsMenu
from tests.ui.reader import Reader

pytestmark = pytest.mark.usefixtures("asked")
SOLO = PastGame(2, 7, Outcome.WON, True, 0, date(2027, 3, 2), 462, 132, accuracy=83, hinted=0)
HINTED = SOLO._replace(suits=4, number=8, hinted=3, accuracy=None)
OLD = PastGame(1, None, Outcome.LOST, False)
HELPED = SOLO._replace(result=Outcome.ASSISTED, accuracy=0)


def with_results(screen):
    reader = Reader()
    tally = Tally(played=300, won=200, best_time=462, fewest_moves=132)
    reader.give(history=(SOLO, HINTED, OLD, HELPED), tallies={**reader.player.tallies, 2: tally})
    return reader.open(screen)


def with_a_habit(kind):
    return SOLO._replace(skills=dict.fromkeys(SKILLS, (20, 1)) | {kind: (20, 19)})


def test_a_new_player_has_only_the_tallies_and_the_reset():
    reader = Reader().open(StatisticsMenu)
    assert list(reader.rows) == ["suits_1", "suits_2", "suits_4", "reset"]
    assert reader.tell(Choose("suits_1")).rows["won"] == "Won: 0"


def test_a_tally_has_the_share_won_and_a_dash_for_what_is_not_set():
    reader = with_results(StatisticsMenu)
    assert reader.rows["suits_2"] == "2 suits: 200 of 300 won"
    rows = reader.tell(Choose("suits_2")).rows
    assert [rows[key] for key in ("played", "won", "best_time", "best_timed_score")] == [
        "Played: 300",
        "Won: 200 (67%)",
        "Best time: 7:42",
        "Best timed score: -",
    ]


@pytest.mark.parametrize(("row", "played"), [("clear_bests", 300), ("reset", 0)])
def test_clearing_comes_back_to_the_first_row(row, played):
    reader = with_results(StatisticsMenu).tell(Choose(row), Choose("yes"))
    tally = reader.player.tallies[2]
    assert (reader.selected, tally.played, tally.best_time) == ("suits_1", played, None)
    assert "clear_bests" not in reader.rows


@pytest.mark.parametrize(
    ("kind", "label", "tip"),
    [
        ("deal", "early deals", "before you deal"),
        ("suit", "mixed suits", "in one suit"),
        ("column", "empty columns", "an empty column"),
        ("card", "hidden cards", "most hidden"),
        ("buried", "buried cards", "what you cover"),
        ("order", "move order", "order of your moves"),
    ],
)
def test_each_weak_spot_opens_its_own_tip(kind, label, tip):
    reader = Reader()
    reader.give(history=(with_a_habit(kind),) * 8)
    reader.open(StatisticsMenu).tell(Hover("habit"))
    assert reader.rows["habit"] == f"Weak spot: {label}"
    assert reader.view.note == "From your last 8 games. Choose it for a tip"
    assert tip in reader.after("select").view.body.partition("\n")[0]


def test_the_recent_games_are_those_with_a_number():
    reader = with_results(StatisticsMenu).tell(Choose("recent"))
    assert (reader.name, reader.view.title, reader.view.note) == (
        "recent",
        "Recent games",
        "Deal 7",
    )
    assert reader.rows == {
        "game_1": "2 suits: won",
        "game_2": "4 suits: won",
        "game_3": "2 suits: won assisted",
    }
    assert reader.tell(Choose("game_2")).view.note == "Deal 8"


def test_the_history_says_how_each_game_ended_and_marks_it_on_the_chart():
    reader = with_results(HistoryMenu)
    assert (reader.name, reader.view.title) == ("history", "History")
    assert list(reader.rows.values()) == [
        "Show: All games",
        "2 Mar 2027: solo 7:42",
        "2 Mar 2027: won 7:42",
        "No date: lost",
        "2 Mar 2027: helped 7:42",
    ]
    graph = reader.view.graph
    assert (graph.turns, graph.dots) == (3, ((0, 0), (3, 0.83)))
    assert (graph.chances, graph.legend) == ((1, 0.5, 2 / 3, 0.75), "Line: wins. Dots: accuracy")
    assert (graph.deals, graph.markers, graph.winnable) == ((), (), None)
    views = [reader.view, *(reader.after("down").view for _ in range(3))]
    assert [(view.graph.cursor, view.note) for view in views] == [
        (None, "The last 4 games"),
        (3, "2 suits, 132 moves, no hints, accuracy 83%"),
        (2, "4 suits, 132 moves, 3 hinted"),
        (1, "One suit"),
    ]
    assert reader.after("select").name == "history", "nothing can be done with that one"


def test_the_history_goes_round_the_suit_counts():
    reader = with_results(HistoryMenu)
    seen = [reader.after(key).rows for key in ("right", "right", "left", "left", "left")]
    assert [(rows["suits"][6:], len(rows) - 1) for rows in seen] == [
        ("One suit", 1),
        ("2 suits", 2),
        ("One suit", 1),
        ("All games", 4),
        ("4 suits", 1),
    ]


@pytest.mark.parametrize("winnable", [True, False])
def test_a_past_game_is_dealt_again_as_proven_only_if_it_was(winnable):
    reader = Reader().open(PastGameMenu, game=SOLO._replace(winnable=winnable))
    assert (reader.name, reader.view.title, list(reader.rows)) == (
        "recent",
        "A past game",
        ["again"],
    )
    assert reader.view.body == "2 Mar 2027: solo 7:42\n2 suits, 132 moves, no hints, accuracy 83%"
    state = reader.keys("select")
    assert (state["suits"], state["number"], state["proven"]) == (2, 7, winnable)


def test_a_past_game_with_no_number_can_only_be_reviewed():
    reader = Reader(game=Game(deal(4, 1), 4))
    reader.mark(counted=False, from_start=True)
    reader.play(DEAL)
    reader.deal_number(1)
    reader.open(HistoryMenu).tell(Choose("game_1"))
    assert (reader.rows, reader.view.note) == ({"review": "Review this game"}, "")
    assert reader.after("select").view.graph.turns == 1
