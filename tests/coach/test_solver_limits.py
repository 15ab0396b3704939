"""How the solver shares out its time and memory, with its beams and hunts staged."""

from itertools import pairwise

import pytest

from spider_device.coach import solver
from spider_device.coach.core.loose import LooseGame
from spider_device.coach.solver import Solution, solve
from spider_device.engine import deal
from tests.rigs.helpers import run, table, won_game


class Staged:
    """Beams that find nothing, and hunts that prove nothing, until each is too large."""

    def __init__(self, monkeypatch, widest=200, longest=10**9):
        self.widths, self.hunts, self.widest, self.longest = [], [], widest, longest
        monkeypatch.setattr(solver, "_beam", self.beam)
        monkeypatch.setattr(solver, "_hunt", self.hunt)

    def beam(self, _table, attempt, width, _loose, limits):
        assert attempt == len(self.widths)
        self.widths.append(width)
        limits.check(limits.most_bytes + (width > self.widest))

    def hunt(self, _table, attempt, most, _loose, limits):
        assert attempt == len(self.hunts)
        self.hunts.append(most)
        limits.check(limits.most_bytes + (most > self.longest))


@pytest.mark.parametrize(("suits", "first"), [(1, 4), (2, 6), (4, 8)])
def test_each_beam_is_a_little_wider_until_one_does_not_fit(monkeypatch, suits, first):
    staged = Staged(monkeypatch)
    assert solve(deal(suits, 1), 600) == ("unknown", ())
    assert (staged.widths[0], staged.widths[-2] <= 200 < staged.widths[-1]) == (first, True)
    assert all(0 < wider - width - width / 8 <= 1 for width, wider in pairwise(staged.widths))


@pytest.mark.parametrize(("rows", "first"), [(0, 1600), (1, 400), (3, 100)])
def test_hunts_grow_fourfold_and_the_last_has_all_the_memory_but_the_loose_games(
    monkeypatch, rows, first
):
    staged = Staged(monkeypatch)
    solve(table("KS", stock="AS " * 10 * rows), 600, megabytes=7)
    *growing, last = staged.hunts
    assert (growing[0], len(growing), last) == (first, 4, 6_300_000)
    assert all(4 <= longer / hunt < 6 for hunt, longer in pairwise(growing))


def test_no_hunt_follows_one_that_did_not_fit(monkeypatch):
    staged = Staged(monkeypatch, longest=1600)
    assert solve(table("KS"), 600) == ("unknown", ())
    assert (len(staged.hunts), staged.widths[-1] > 200) == (2, True)


@pytest.mark.parametrize("search", ["_beam", "_hunt"])
def test_a_search_that_outgrows_its_memory_ends_by_itself(search):
    """It is told to stop only long after that, so that a fault here is no hang."""
    asked = []
    limits = solver._Limits(600, 1, lambda: asked.append(1) or len(asked) > 200)
    size = {"_beam": (0, 400), "_hunt": (0, 10**9)}[search]
    with pytest.raises(solver._OutOfRoom):
        getattr(solver, search)(deal(4, 14934), *size, LooseGame(1000, lambda: None), limits)


def test_a_won_table_needs_no_search_and_a_hunt_proves_a_loss():
    assert solve(won_game(1).table, 0) == Solution("won")
    assert solve(table("AS | " + run("S", "K", "2"), *["KH"] * 9)) == Solution("lost")
