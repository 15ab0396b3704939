"""The review on the device: its list, its moments, learning from it, and what it leaves behind."""

from contextlib import closing
from itertools import count, pairwise

import pytest

from spider_device.app.searches import Searches
from spider_device.buttons import Press
from spider_device.coach import hints, jobs, verdicts
from spider_device.coach.idea import has_the_idea
from spider_device.coach.replies import Reported
from spider_device.coach.review import Moment, Review
from spider_device.coach.sight import UNSEEN, look_at
from spider_device.coach.solver import solve
from spider_device.engine import DEAL, Game
from spider_device.render.graph import spread
from spider_device.storage.store import Store
from spider_device.ui.desktop import desktop_view
from spider_device.ui.events import Choose
from spider_device.ui.screens.coach import review as review_screen
from spider_device.ui.screens.coach.summary import Listed
from spider_device.ui.views import Arrow, Footer, MenuView, Sign
from tests.rigs.helpers import PADS, Handheld, as_stored, case
from tests.rigs.reviews import casual, played, reviewed, small_budgets  # noqa: F401

SMALLEST = ["waveshare-1.44", "epaper-2.13"]


def but_for_advice(player):
    played = player.current
    played = played._replace(hinted=played.hinted._replace(shown=frozenset()))
    return as_stored(player._replace(current=played))


@pytest.fixture(autouse=True)
def quick_searches(monkeypatch):
    """The same few games are reviewed again and again."""
    games = {}

    def run(job, _budget):
        if job not in games:
            games[job] = real(job, _budget)
        return games[job]

    real = jobs.ReviewGame.run
    monkeypatch.setattr(jobs.ReviewGame, "run", run)
    monkeypatch.setattr(jobs, "solve", solve_by_count)
    # The share is no limit, and leaves the count to end each search.
    monkeypatch.setattr(review_screen, "SOLVER_SHARE", 1000)


def solve_by_count(table, _seconds, stop):
    """It gives up after so much work, and so has the same answers on a busy machine."""
    looks = count()
    return solve(table, 600, stop=lambda: next(looks) > 600)


def blundered(board="gamepi20", store=None, number=1, **more):
    """A casual game, played at the table."""
    handheld = Handheld(board, Game.numbered(2, number), store, **more)
    handheld.play(*casual(2, number).moves[:30])
    return handheld


def mistakes_of(handheld):
    """In the order of play. The review must be in front."""
    return sorted(handheld.session.screen.found.mistakes)


def test_every_marker_on_the_graph_has_a_row():
    handheld = Handheld(game=case("review-graph-rises"))
    handheld.menu("review")
    view = handheld.view
    rows = [(row.sign, int(row.label.split()[-1])) for row in view.rows if row.sign]
    assert rows == [marker[:2] for marker in view.graph.markers]
    assert {"mistake", "bad_luck", "good_luck"} <= {sign for sign, _ in rows}


@pytest.mark.parametrize("wanted", [[5, 5, 5], [0, 1, 98, 99, 100], [10, 50, 90]])
def test_markers_never_overlap(wanted):
    places = spread(wanted, 8, 3, 97)
    assert all(right - left >= 8 for left, right in pairwise([-5, *places, 105]))
    assert places == wanted or wanted != [10, 50, 90]


@pytest.mark.parametrize("language", ["en", "nb"])
@pytest.mark.parametrize("board", SMALLEST)
def test_a_mistake_opens_on_the_table_and_left_and_right_go_to_the_others(board, language):
    handheld = blundered(board, language=language)
    handheld.menu("review")
    mistakes = mistakes_of(handheld)
    at = mistakes.index(handheld.session.screen.found.mistakes[0])
    handheld.choose("mistake_1")
    assert len(mistakes) > 1
    for step in (1, 1, 1, -1):
        turn, _, _, why, _ = mistakes[at % len(mistakes)]
        assert handheld.view.table == handheld.game.tables[turn - 1]
        assert handheld.view.arrows == (Arrow(why.played, False), Arrow(why.better[0], True))
        assert handheld.app.renderer.clipped == []
        handheld.keys("right" if step > 0 else "left")
        at += step


@pytest.mark.parametrize("board", ["gamepi20", "epaper-2.7"])
@pytest.mark.parametrize("way", ["select choose:{}", "choose:{}"], ids=["menu", "released path"])
def test_the_better_plan_is_watched_and_the_move_tried_again(board, way):
    handheld = blundered(board)
    before = handheld.menu("review")
    mistake = handheld.session.screen.found.mistakes[0]
    assert handheld.keys("choose:mistake_1 " + way.format("plan"))["screen"] == "plan"
    assert look_at(handheld.view.table)[:2] == look_at(handheld.game.tables[mistake.turn - 1])[:2]
    assert handheld.keys("back")["columns"] == before["columns"]
    state = handheld.keys("choose:again")
    assert (state["screen"], state["turn"]) == ("table", mistake.turn - 1)
    assert "mistake_1" in handheld.menu("review")["rows"]


def test_no_watched_plan_shows_a_hidden_card():
    handheld = blundered()
    handheld.menu("review")
    turned = 0
    for number, mistake in enumerate(handheld.session.screen.found.mistakes, 1):
        handheld.keys(f"choose:mistake_{number} choose:plan" + " right" * len(mistake.why.better))
        shown, start = handheld.view.table, handheld.game.tables[mistake.turn - 1]
        assert shown.face_down == start.face_down
        turned += [cards[-1:] for cards in shown.columns].count((UNSEEN,))
        assert handheld.keys("select back")["screen"] == "review"
    assert turned


@pytest.mark.parametrize("board", PADS)
def test_learning_from_the_mistakes_changes_nothing(board):
    handheld = blundered(board)
    handheld.menu("review")
    mistakes, record = mistakes_of(handheld), but_for_advice(handheld.player)
    handheld.choose("learn")
    screen, ask = (
        handheld.session.screen,
        "hint" if "hint" in handheld.session.pad else "hold:select",
    )

    def attempt(move):
        screen.controls.point_at(move)
        handheld.keys("select")
        return handheld.view.remark

    for number, (turn, _, _, why, _) in enumerate(mistakes):
        assert handheld.view.table == handheld.game.tables[turn - 1]
        assert "Find a better move" in handheld.view.remark
        assert "Yes" not in attempt(why.played)
        assert handheld.view.arrows == (Arrow(why.played, False),)
        if number:
            assert "Yes" in attempt(why.better[0])
        else:
            handheld.keys(ask)
        assert handheld.view.arrows[-1] == Arrow(why.better[0], True)
        assert handheld.view.table == handheld.game.tables[turn - 1]
        state = handheld.keys("right")
    assert state["notice"] == f"You found {len(mistakes) - 1} of {len(mistakes)}"
    assert (state["screen"], but_for_advice(handheld.player)) == ("review", record)
    assert handheld.player.current.hinted.shown, "an answer is as good as a hint"


def test_a_move_that_has_the_idea_is_accepted_by_mouse_too():
    handheld, outcomes = blundered(), set()
    handheld.menu("review")
    first = mistakes_of(handheld)[0]
    table, why = handheld.game.tables[first.turn - 1], first.why
    for move in table.legal_moves():
        handheld.choose("learn")
        if move == DEAL:
            handheld.keys("tap:8,8")
        else:
            card = handheld.places[move.source, len(table.columns[move.source]) - move.count]
            handheld.keys(f"drag:{card},{32 * move.target + 16},150")
        is_good = verdicts.judge(look_at(table), (move,)).loss < 0.03
        is_good = move == why.better[0] or (is_good and has_the_idea(look_at(table), why, move))
        assert handheld.view.arrows == (Arrow(move, is_good),)
        outcomes.add(is_good)
        handheld.keys("back")
    assert outcomes == {True, False}


def test_a_move_that_is_being_judged_can_be_left(monkeypatch):
    handheld = blundered()
    handheld.menu("review")
    first = mistakes_of(handheld)[0]
    known = (DEAL, first.why.played, first.why.better[0])
    move = next(m for m in handheld.game.tables[first.turn - 1].legal_moves() if m not in known)
    handheld.choose("learn")
    monkeypatch.setattr(Searches, "next_event", lambda *_: None)
    handheld.session.screen.controls.point_at(move)
    handheld.keys("select")
    assert (handheld.view.remark, bool(handheld.app.searches.deadline())) == ("Thinking…", True)
    handheld.keys("right")
    assert ("Find a" in handheld.view.remark, handheld.app.searches.deadline()) == (True, None)


def test_an_unfinished_game_warns_before_the_solver_looks():
    handheld = blundered()
    state = handheld.menu("review")
    assert (state["screen"], state["selected"], state["assisted"]) == ("review", "learn", False)
    assert handheld.choose("winnable")["screen"] == "confirm"
    assert not handheld.choose("no")["assisted"]
    assert handheld.choose("winnable", "yes")["assisted"]
    assert handheld.view.graph.winnable is not None


def test_it_fills_in_and_any_button_leaves_it():
    for button in ("left", "select", "deal"):
        handheld = blundered()
        handheld.keys("menu")
        handheld.app.handle(Choose("review"))
        handheld.app.handle(Reported(Review((0.4, 0.5))))
        assert handheld.view.graph.chances == (0.4, 0.5)
        handheld.app.handle(Press(button))
        assert handheld.keys("")["screen"] == "menu"


def test_a_game_given_up_is_reviewed_at_once_and_after_a_restart(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = blundered(store=store)
        moves = handheld.game.moves
        assert "mistake_1" in handheld.menu("new", "random", "review")["rows"]
        moves = moves[: handheld.session.screen.found.mistakes[0].turn]
        assert handheld.view.graph.winnable is not None
        assert not handheld.state["assisted"]
    with closing(Store(tmp_path)) as store:
        handheld = Handheld(store=store)
        handheld.keys("deal")
        handheld.menu("statistics", "recent", "game_1", "review", "mistake_1")
        handheld.keys("choose:again")
        player = handheld.session.player
        assert (handheld.game.moves, [game.moves for game in player.aside]) == (moves[:-1], [1])
        handheld.menu("new", "random", "yes")
        assert player.tallies[2].played == 1


def test_it_is_offered_after_a_win_and_at_a_dead_end():
    handheld = Handheld(game=case("one-move-left"))
    handheld.move(
        next(m for m in handheld.game.table.legal_moves() if handheld.game.table.play(m).won)
    )
    assert handheld.choose("review")["screen"] == "review"
    assert handheld.view.graph.chances[-1] == 1
    lost = played(4, 1, [DEAL] * 5)
    for _ in hints.follow(lost):
        pass
    handheld = Handheld(game=lost)
    assert handheld.keys("hint")["screen"] == "stuck"
    assert handheld.choose("review")["screen"] == "review"
    assert handheld.view.graph.chances[-1] < 0.05


@pytest.mark.parametrize("language", ["en", "nb"])
@pytest.mark.parametrize("sign", Sign)
def test_the_longest_row_fits_the_narrowest_panel(language, sign):
    handheld = Handheld(SMALLEST[0], language=language)
    row = Listed("key", sign, Moment(188, 0.88, 0)).row(handheld.session.text)
    handheld.app.renderer.draw(MenuView("", Footer(), (row,) * 20))
    assert handheld.app.renderer.clipped == []


def test_a_game_that_is_given_up_while_winnable_is_said_to_be_so_on_its_own_table():
    handheld = Handheld("desktop", Game.numbered(1, 1))
    handheld.keys("deal")
    given_up = handheld.game.table
    handheld.menu("new", "random", "review", "winnable")
    shown = desktop_view(handheld.session)
    assert (shown.side.title, shown.table.table) == ("Still winnable", given_up)
    assert "none after" not in shown.side.body


@pytest.mark.parametrize("board", ["gamepi20", "desktop"])
def test_the_better_move_of_a_game_that_goes_on_is_hinted_once_it_is_shown(board):
    handheld = blundered(board)
    handheld.keys("menu choose:review")
    mistake = handheld.session.screen.found.mistakes[0]
    handheld.keys("choose:mistake_1 choose:again")
    handheld.play(mistake.why.better[0])
    assert handheld.state["hinted"] == 1
