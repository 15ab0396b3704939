"""How a line becomes a plan: where it is cut, why, and which moves it loses."""

from functools import partial
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from spider_device.coach import hints, plans
from spider_device.coach.core.piles import Costs, Piles
from spider_device.coach.sight import look_at
from spider_device.engine import DEAL
from tests.coach.positions import moves, position
from tests.rigs.helpers import run


def as_the_core_has_it(columns):
    piles = Piles(Costs())
    return piles, look_at(position(columns)).columns(piles)


@pytest.mark.parametrize(
    ("columns", "line", "length", "whole_length", "reason", "goal"),
    [
        ("KD 2H, 3S, 2C | 8H, 9S, KD 4D, 5S", "0>1 2>3 4>5", 2, 2, "turns", 2),
        (f"2C | AS, {run('S', low='2')}, KD 5H, 6H", "0>1 2>3", 1, 1, "finishes", 1),
        ("KD 2H, 3H, 8H, 9S, KD 4D, 5S", "0>1 2>3 4>5", 2, 3, "frees", 2),
        ("KD 3S 2H, KD 3D, KD 8H, 9H, KD 4D, 5S", "0>1 2>3 4>5", 2, 3, "joins", 3),
        ("KD 3S 2H, KD 3D, KD 8H, 9S, KD 4D, 5S", "0>1 2>3 4>5", 2, 3, "sorts", 3),
        ("KD 3S 2H, KD 3D, KD 9D 8H, 9S", "0>1 2>3", 2, 2, "prepares", 3),
    ],
)
def test_a_line_is_cut_where_its_reason_comes_true(
    columns, line, length, whole_length, reason, goal
):
    line = tuple(moves(line))
    hint = plans.hint_for(*as_the_core_has_it(columns), line)
    assert hint == (line[:length], reason, goal)
    assert (
        plans.hint_for(*as_the_core_has_it(columns), line, whole=True).plan == line[:whole_length]
    )


@pytest.mark.parametrize(
    ("columns", "line", "short"),
    [
        # There and back again, and a detour.
        ("9S 8H, 9D, KD 2H, 3S", "0>1 2>3 1>0", "2>3"),
        ("KD 2H 8H, 9D, 9H, 3S", "0>1 0>3 1>2", "0>2 0>3"),
        # A run goes as one, and not card by card.
        ("KD 8H 7H, 9S, 8D", "0>2 0>1 2>1", "0>1x2"),
        # Moving a whole column to an empty one changes nothing.
        ("8H 7H, , KD 2H, 3S", "0>1x2 2>3", "2>3"),
        # A detour that is needed stays.
        ("KD 8S 7H, 9S, 8D", "0>2 0>1 2>1", "0>2 0>1 2>1"),
        ("KD 8S 7H, 9S, ", "0>2 0>1 2>1", "0>2 0>1 2>1"),
        # What can wait is put off until the card has turned, and keeps its order.
        ("KD 2H, 3S, KD 5H, 6S, 2C | 8H, 9S", "0>1 2>3 4>5", "4>5 0>1 2>3"),
        ("KD 2H, 3S, 2C | 8H 5H, 6S, 9S, KD JH, QS", "0>1 2>3 2>4 5>6", "2>3 2>4 0>1 5>6"),
        (f"KD 5H, 6S, KD AS, 4D {run('S', low='2')}, KD 3H", "0>1 2>3 4>3", "2>3 0>1 4>3"),
        ("2C | 8H, 9S, KD 2H, 3S, 2C | 5H, 6S", "0>1 2>3 4>5", "0>1 2>3 4>5"),
    ],
)
def test_a_line_loses_each_move_that_it_can_do_without(columns, line, short):
    assert plans.shortened(*as_the_core_has_it(columns), moves(line)) == moves(short)


def test_there_are_at_most_five_hints_each_with_its_own_move_and_then_the_deal():
    sight = look_at(position("2C | 8H, 9H, 9S, 2C | 4H, 5H, 5S, 2C | JH, QH, QS, 2C | 3S"))
    *planned, last = hints.hints(sight, 2000)
    assert (len({hint.move for hint in planned}), len(planned)) == (5, 5)
    assert last == ((DEAL,), "deal_anyway", None)
    assert hints.hints(sight, 2000, most=2) == [*planned[:2], last]
    assert hints.hints(look_at(position("KD")), 2000) == [((DEAL,), "deal", None)]


DETOUR = "KD 8H, 9D, 9H, KD 2H, 3S, KD 5H, 6S, 2C | JH, QS"


@pytest.mark.parametrize(
    ("line", "does_better", "plan"),
    [
        ("0>1 3>4 1>2", True, "3>4 0>2"),
        ("0>1 3>4 1>2", False, "0>1 3>4 1>2"),
        ("3>4 0>1 1>2 5>6", True, "3>4 0>2"),
        ("3>4 0>1 1>2 5>6", False, "3>4 0>2 5>6"),
        # No circle can pass through the search's own line, its end, or a card that turns.
        ("3>4 0>2 5>6", False, "3>4 0>2"),
        ("0>1 1>2", False, "0>2"),
        ("3>4 7>8", False, "7>8"),
    ],
)
def test_a_plan_stops_off_the_search_s_line_only_where_a_new_search_does_better(
    monkeypatch, line, does_better, plan
):
    """Or the hint from there might lead back, and round in circles."""
    piles, start = as_the_core_has_it(DETOUR)

    def search(*_, after=()):
        end = SimpleNamespace(moves=lambda: moves(line))
        best = Mock(end=end, value=100 + (does_better and bool(after)))
        return hints.Found(piles, start, standing=None, lines=[best])

    monkeypatch.setattr(hints, "search", search)
    assert hints.hints(look_at(position(DETOUR)))[0].plan == tuple(moves(plan))


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        # The same card can go to its own suit, or a card with more under it to the same place.
        (["0>1", "0>2"], "0>2"),
        (["0>1", "3>1"], "3>1"),
        (["0>2", "3>2"], "0>2"),
        # Another move is made first only if the best line makes it anyway.
        (["0>1 4>5", "4>5"], "4>5"),
        (["0>1", "4>5"], "0>1"),
        # A move that turns no card, or uses up a column, is no rival and has none.
        (["0>1", "7>1"], "0>1"),
        (["0>1 3>6", "3>6"], "0>1"),
        (["7>1", "0>1"], "7>1"),
        (["0>1", "8>1"], "0>1"),
    ],
)
def test_of_two_cards_that_can_be_turned_the_sounder_comes_first(monkeypatch, lines, first):
    columns = "2C | 8H, 9S, 9H, 2C 2C | 8D, 2C | 4S, 5S, , 2C 2C | KD 8S, 8S"
    staged = [Mock(value=1, end=Mock(moves=partial(moves, line))) for line in lines]
    found = hints.Found(*as_the_core_has_it(columns), standing=None, lines=staged)
    monkeypatch.setattr(hints, "search", lambda *_, after=(): found)
    *planned, _deal = hints.hints(look_at(position(columns)))
    assert ([planned[0].move], len(planned)) == (moves(first), 2)
