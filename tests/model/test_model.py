"""The short form of the model test, and the shortest ways to faults that it has found."""

from collections import Counter
from datetime import date

import pytest

from tests.long.model import explore
from tests.model.machine import Machine
from tests.model.played import Deal

ORDINARY, NEW_YEAR = Deal(1, 270101), Deal(1, 20270101)


def test_the_app_agrees_with_the_model():
    counts = Counter()
    explore(number=0, runs=12, steps=40, counts=counts)
    for happening in (
        "games won",
        "games lost",
        "days won",
        "retries won",
        "kills that lost the step",
    ):
        assert counts[happening], f"the runs had no {happening}"


class Checked(Machine):
    """For steps that are taken by hand, where Hypothesis is not there to check each."""

    def take_step(self, action, kills):
        super().take_step(action, kills)
        assert not self.disagreements(self.expected)


@pytest.fixture
def machine():
    machine = Checked()
    try:
        machine.first_start(deal=ORDINARY, day=date(2027, 1, 2))
        yield machine
    finally:
        machine.teardown()


def test_a_line_from_before_a_restart_brings_its_time_back(machine):
    machine.play_towards_win(short_by=1, seconds=40)
    machine.restart()
    machine.other_line()
    machine.win(seconds=40)
    assert machine.seen.tallies[1]["best_time"] == 40


def test_it_brings_its_undos_and_hints_back_too(machine):
    machine.follow_hints(count=11)  # One of them is a deal, which costs nothing.
    machine.undo_and_redo()
    machine.restart()
    machine.other_line()
    assert (machine.seen.game["classic_score"], machine.seen.game["hinted"]) == (500 - 12, 11)


def test_neither_a_retry_nor_a_win_from_before_its_day_wins_the_day(machine):
    machine.open_day(suits=1, days_ago=0)
    machine.any_move(index=0, seconds=7)
    machine.deal_by_number(deal=Deal(1, 20310101), keep=False)
    machine.win_a_retry(index=0, again=0)
    machine.deal_by_number(deal=Deal(1, 20310101), keep=False)
    machine.win(seconds=40)
    machine.clock_goes_to_the_deals_day(early=False)
    machine.undo_and_redo()
    assert (machine.seen.days["won"], machine.counts["retries won"]) == ([], 1)


def test_a_day_won_by_a_wrong_clock_harms_no_other(machine):
    machine.clock_jumps(day=date(2031, 1, 1))
    machine.win_today()
    machine.clock_jumps(day=date(2027, 1, 2))
    machine.win_today()
    assert machine.seen.days == {"won": ["2027-01-02", "2031-01-01"], "streak": 1}


def test_a_lost_day_is_won_from_recent_and_then_counts_no_more(machine):
    machine.open_day(suits=1, days_ago=1)
    machine.any_move(index=0, seconds=7)
    machine.deal_by_number(deal=ORDINARY, keep=False)
    for _ in range(2):
        machine.deal_again(index=0, keep=False)
        machine.win(seconds=40)
    assert machine.seen.recent == [(NEW_YEAR, "won"), (NEW_YEAR, "lost")]
    assert machine.seen.days["won"] == ["2027-01-01"]


@pytest.mark.parametrize("progress", [False, True])
def test_a_cancelled_search_is_help_if_it_has_shown_progress(machine, progress):
    machine.back_to_winnable(back=0, progress=progress, end="cancel")
    assert machine.seen.game["assisted"] is progress


def test_a_kill_leaves_each_game_once(machine):
    for moment in range(12):
        machine.any_move(index=0, seconds=7)
        machine.deal_by_number(deal=NEW_YEAR, keep=True, kills=(moment,))
    assert 0 < machine.counts["kills that lost the step"] < 12
