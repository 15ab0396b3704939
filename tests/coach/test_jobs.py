"""How the jobs and the grades spend their budgets, with the searches under them staged."""

from types import SimpleNamespace

import pytest

from spider_device.coach import grades, hints, jobs
from spider_device.coach.jobs import Budget, Prove, ReviewGame, Rewind, Solve, Winnable
from spider_device.coach.solver import Solution
from spider_device.engine import deal

WON, UNKNOWN = Solution("won"), Solution("unknown")


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0)
    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def never():
    return False


@pytest.mark.parametrize(("suits", "quickest"), [(1, 60), (2, 170), (4, 700)])
@pytest.mark.parametrize(
    ("wins_at_try", "only_easy", "level", "tries"),
    [
        (1, False, "easy", 1),
        (2, False, "normal", 2),
        (3, False, "normal", 3),
        (4, False, "hard", 3),
        (1, True, "easy", 1),
        (2, True, "hard", 1),
    ],
)
def test_a_level_is_the_first_budget_that_wins(
    monkeypatch, suits, quickest, wins_at_try, only_easy, level, tries
):
    tried = []

    def hints_win(game, budget, stop):
        assert (game.table, stop) == (deal(suits, 9, "classic"), never)
        tried.append(budget)
        return len(tried) == wins_at_try

    monkeypatch.setattr(grades, "_hints_win", hints_win)
    assert grades.by_hints(suits, 9, never, "classic", only_easy=only_easy) == level
    assert tried == [quickest, 20 * quickest, hints.BUDGET[suits]][:tries]


def test_grading_plays_each_try_from_the_deal_and_stops_when_it_is_told(monkeypatch):
    tries = []

    def follow(game, budget):
        while True:
            tries.append((budget, len(game.moves)))
            yield game.play("deal")

    monkeypatch.setattr(hints, "follow", follow)
    assert grades.by_hints(1, 9, lambda: True) == "hard"
    assert tries == [(60, 0), (1200, 0), (hints.BUDGET[1], 0)]


@pytest.mark.parametrize(
    ("wanted", "grade", "answer"),
    [
        ("any", None, "solver"),
        ("easy", "easy", WON),
        ("normal", "normal", WON),
        ("hard", "hard", "solver"),
        ("easy", "hard", UNKNOWN),
        ("hard", "normal", UNKNOWN),
    ],
)
def test_a_deal_is_proven_by_the_hints_or_else_by_the_solver(monkeypatch, wanted, grade, answer):
    def by_hints(*arguments, only_easy):
        assert (arguments, only_easy) == ((2, 9, never, "classic"), wanted == "easy")
        return grade

    def solve(table, seconds, stop):
        assert (table, seconds, stop) == (deal(2, 9, "classic"), 7, never)
        return "solver"

    monkeypatch.setattr(grades, "by_hints", by_hints)
    monkeypatch.setattr(jobs, "solve", solve)
    assert Prove(2, 9, wanted, "classic").run(Budget(7, never, print)) == answer


@pytest.mark.parametrize("budget", [Budget(0, never, print), Budget(600, lambda: True, print)])
def test_the_solver_s_job_keeps_to_its_budget(budget):
    assert Solve(deal(1, 1)).run(budget) == UNKNOWN


@pytest.mark.parametrize(("stop_at", "reports", "last"), [(99, [2, 5, 8], 9), (4, [2], 4)])
def test_a_review_reports_five_times_a_second_until_it_is_stopped(
    monkeypatch, clock, stop_at, reports, last
):
    steps, reported = [], []

    def review(_start, _turns, _hinted):
        for step in range(10):
            clock.now += 0.07
            steps.append(step)
            yield step

    monkeypatch.setattr(jobs, "review", review)
    budget = Budget(60, lambda: steps[-1] == stop_at, reported.append)
    assert (ReviewGame(None, ()).run(budget), reported) == (last, reports)


@pytest.fixture
def searches(monkeypatch, clock):
    """Each position is its own result. A search that proves nothing takes all of its time."""
    made = []

    def solve(result, seconds, stop):
        made.append(pytest.approx(seconds))
        if stop():
            return UNKNOWN
        clock.now += seconds * (result == "unknown")
        return Solution(result)

    monkeypatch.setattr(jobs, "solve", solve)
    return made


@pytest.mark.parametrize("job", [Rewind(["unknown"] * 2), Rewind(["unknown"] * 2, share=0.5)])
def test_a_rewind_gives_the_present_half_its_time_and_then_ever_longer_rounds(searches, job):
    assert job.run(Budget(400 / job.share, never, print)) == Winnable(0, None, in_doubt=1)
    assert searches == [200, 2, 10, 50]


def test_a_rewind_ends_when_its_time_is_up(searches, clock):
    Rewind(["unknown"] * 16).run(Budget(0.8, never, print))
    assert (clock.now, len(searches)) == (pytest.approx(100.8), 1 + 4 + 4 + 4)
    Rewind(["unknown"] * 256).run(Budget(0.8, never, print))
    assert (clock.now, len(searches) - 13) == (pytest.approx(101.6), 1 + 8 + 8 + 3)


def test_a_rewind_that_is_stopped_begins_no_more_searches(searches):
    assert Rewind(["won"] * 9).run(Budget(60, lambda: True, print)).solution is None
    assert len(searches) == 1


@pytest.mark.parametrize(("winnable", "reported"), [(9, [8]), (8, [4, 6, 7]), (2, [1]), (1, [0])])
def test_a_rewind_searches_by_halves_and_reports_each_later_win(searches, winnable, reported):
    reports, tables = [], ["won"] * winnable + ["lost"] * (9 - winnable)
    assert Rewind(tables).run(Budget(60, never, reports.append)) == (winnable - 1, WON, 0)
    assert (reports, len(searches) <= 5) == ([(turns, WON, 0) for turns in reported], True)
