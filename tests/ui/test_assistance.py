"""Help counts from the moment that it is shown."""

import pytest

from spider_device.coach.jobs import Winnable
from spider_device.coach.replies import Reported
from spider_device.coach.solver import Solution
from spider_device.engine import DEAL, Game
from spider_device.ui.events import Send
from tests.rigs.helpers import Handheld, won_game

WON = won_game(2)


def searching(board, moves, *keys):
    """A search is under way, and answers nothing by itself."""
    handheld = Handheld(board, Game.numbered(2, WON.number))
    handheld.play(*moves)
    handheld.app.searches.searcher.start = lambda task: None
    assert handheld.menu("solver", "rewind")["screen"] == "thinking"
    return handheld


def report(handheld, turns):
    handheld.app.carry_out([Send(Reported(Winnable(turns, Solution("won"))))])


@pytest.mark.parametrize("board", ["gamepi20", "epaper-2.7"])
@pytest.mark.parametrize("shown", [True, False])
def test_a_cancelled_search_is_help_if_it_has_shown_how_far_it_came(board, shown):
    handheld = searching(board, WON.moves[:30])
    if shown:
        report(handheld, 12)
    assert ("move 12" in handheld.view.note) == shown
    assert handheld.app.searches.deadline() is not None
    assert handheld.keys("back")["assisted"] == shown


def test_with_all_cards_in_sight_nothing_is_shown_of_the_hidden_ones():
    handheld = searching("gamepi20", WON.moves[:-1])
    report(handheld, 12)
    assert handheld.view.note == ""
    report(handheld, len(WON.moves) - 2)
    assert f"move {len(WON.moves) - 2}" in handheld.view.note
    assert not handheld.keys("back")["assisted"]


def test_stepping_back_to_hidden_cards_in_a_line_from_an_earlier_game_is_help():
    handheld = Handheld(game=Game.numbered(2, WON.number))
    handheld.play(*WON.moves[:-1])
    handheld.session.findings.remember_win(WON.start, WON.moves)
    assert not handheld.menu("solver", "show")["assisted"]
    while not any(handheld.game.table.face_down) and not handheld.game.table.stock:
        handheld.keys("left")
    assert handheld.state["assisted"]


def test_the_review_of_an_ended_game_helps_that_game_and_not_the_one_on_the_table():
    handheld = Handheld(game=Game.numbered(1, 1))
    handheld.play(DEAL)
    assert not handheld.menu("new", "random", "review", "winnable")["assisted"]
    state = handheld.choose("again")
    assert (state["number"], state["assisted"]) == (1, True)
