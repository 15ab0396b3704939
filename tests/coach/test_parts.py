"""The coach's small parts, on tables where the right answer is plain."""

import gc
import math
from array import array
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from spider_device.coach import chances, hints, network, stacks
from spider_device.coach.collector import collector_paused
from spider_device.coach.findings import Findings
from spider_device.coach.obvious import obvious_move, tempting_moves
from spider_device.coach.plans import Hint, Reason
from spider_device.coach.sight import UNSEEN, look_at, suits_in_play
from spider_device.engine import DEAL, Move
from tests.coach.positions import moves, position
from tests.rigs.helpers import run, table


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        # A whole run goes, and never a part of one.
        ("KD 8H 7H, 9S, KD 8S", "2>1 0>1x2"),
        # A run that lies in order moves only to its own suit.
        ("2C | 9S 8H, KD 9D", ""),
        ("2C | 9S 8H, KD 9D, KD 9H", "0>2"),
        ("2C | KD 9S 8H, KD 9D, KD TS 8C", "2>1"),
        # Only what uncovers something, and is out of order, goes to an empty column.
        ("5H, , 2C | 9S 8H", "3>1 4>1 5>1 6>1 7>1 8>1 9>1"),
        ("KD 5H, , KS, KS, KS, KS, KS, KS, KS, 2C | 2H", "9>1 0>1"),
        # The order is: onto a card, in suit, turning a card, a high rank.
        ("KD 3H, 4S, , 2C | 9H, KS, KS, KS, KS, KS, KS", "0>1 3>2 0>2"),
        ("KD 3H, 4H, 2C | 8H, 9S", "0>1 2>3"),
        ("2C | 3H, 4S, KD 8H, 9S, 2C | KD JH, QS", "0>1 5>6 5>7 5>8 5>9 4>5 2>3"),
        ("2C | 3H, 4S, 8H, 9S", "0>1 2>3"),
    ],
)
def test_the_tempting_moves_and_their_order(columns, expected):
    assert tempting_moves(look_at(position(columns))) == moves(expected)


def test_the_obvious_move_is_the_most_tempting_or_else_the_deal():
    assert obvious_move(look_at(position("KD 3H, 4H, 2C | 8H, 9S"))) == Move(0, 1, 1)
    assert obvious_move(look_at(position("KD"))) == DEAL
    assert obvious_move(look_at(position("KD", rows=0))) is None


def test_a_column_whose_card_is_about_to_turn_is_not_empty():
    sight = look_at(position("2C | 8H, 9H, KD 5S")).moved(Move(0, 1, 1))
    assert (sight.turning(), sight.is_empty(0), tempting_moves(sight)) == ([0], False, [])


@pytest.mark.parametrize(
    ("cards", "stock", "suits"),
    [("", "", 1), ("2S 3S", "", 1), ("2S", "3H", 2), ("2S 2H | 2D", "", 4), ("2S 2H 2D", "2C", 4)],
)
def test_the_suits_in_play(cards, stock, suits):
    assert suits_in_play(table(cards, stock=stock)) == suits


def test_a_sight_as_a_table_has_every_card_in_its_place_and_none_given_away():
    real = position("2C 3C | 8H 7H, ", rows=2).with_rules("classic")
    shown = look_at(real).as_table(("S",))
    assert shown.columns[:3] == ((UNSEEN, UNSEEN, "8H", "7H"), (), (UNSEEN, "KC"))
    assert (shown.stock, shown.finished) == ((UNSEEN,) * 20, ("S",))
    assert (shown.legal_moves(), shown.can_deal) == (real.legal_moves(), False)


@pytest.mark.parametrize(
    "move", [Move(0, 0, 2), Move(0, 1, 3), Move(0, 4, 2), Move(5, 1, 2), Move(0, 1, 0)]
)
def test_a_stack_move_that_breaks_a_rule_has_no_plan(move):
    start = position("8C | 7S 6H, 8D, , , 9D, 2C | 7S 5H")
    assert stacks.plan(start, Move(0, 1, 2))
    assert stacks.plan(start, move) is None


@pytest.mark.parametrize(("runs", "empty", "count"), [(2, 3, 3), (3, 2, 5), (4, 3, 7), (4, 2, 9)])
def test_a_stack_move_takes_no_more_moves_than_it_must(runs, empty, count):
    mixed = " ".join(["JS", "TH", "9S", "8H"][:runs])
    assert len(stacks.plan(position(f"{mixed}, QD" + "," * empty), Move(0, 1, runs))) == count


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("2C | 7S 6H, 8D, 7D", ""),
        ("2C | 7S 6H, 8D, ", "0>1x2"),
        ("2C | 7S 6H, 8D, , ", "0>1x2 0>2x2 0>3x2"),
        ("9D 4C 8S 7S 6H 5H, 8D, 9D, ", "0>1x3 0>2x4"),
    ],
)
def test_the_longer_moves_are_those_that_there_is_room_for(columns, expected):
    assert stacks.longer_moves(position(columns), 0) == moves(expected)


def test_a_plan_is_remembered_at_each_table_along_it_until_another_is_given():
    start, plan, findings = position("2C | 9D 5S, 6S, TD"), tuple(moves("0>1 0>2")), Findings()
    hint, second = Hint(plan, Reason.TURNS, 0), start.play(plan[0])
    rest = hint._replace(plan=plan[1:])
    for at, given in ((start, hint), (second, rest)):
        findings.remember_plan(at, given)
        assert findings.plan == {start: hint, second: rest}
    assert [findings.is_along_plan(each) for each in (start, second)] == [False, True]
    findings.remember_plan(second, other := Hint((DEAL,), Reason.DEAL))
    assert findings.plan == {second: other}


@pytest.mark.parametrize(("bar", "is_in_sight"), [("", True), ("|", False)])
def test_a_known_win_can_be_finished_only_with_every_card_in_sight(bar, is_in_sight):
    start = table(run("S", "K", "8"), f"7S {bar} {run('S', '4')}", "6S 5S", finished="H" * 7)
    way, findings = moves("1>2x4 1>0 2>0x6"), Findings()
    assert not findings.can_finish(start)
    findings.remember_win(start, way)
    assert (findings.can_finish(start), findings.way_to_win(start)) == (is_in_sight, way)
    second = start.play(way[0])
    assert findings.way_to_win(second) == way[1:]
    findings.remember_win(second, way[1:])
    assert start not in findings.line


def test_the_collector_is_left_as_it_was_found():
    with collector_paused():
        with collector_paused():
            assert not gc.isenabled()
        assert not gc.isenabled()
    assert gc.isenabled()


@pytest.mark.parametrize(("rows", "log_odds"), [(0, 1.2), (3, 0.6), (5, 0.2), (9, 0.2)])
def test_the_calibration_weighs_the_outlook_by_the_rows_left(rows, log_odds):
    net = network.shipped(1)._replace(calibration=(0.5, -0.4, 0.1, 0.2))
    assert net.chance(2, rows) == pytest.approx(1 / (1 + math.exp(-log_odds)))


def test_a_network_with_no_calibration_gives_its_own_odds():
    assert network.Network(1, array("h"), array("h")).chance(math.log(3), 4) == pytest.approx(0.75)


def test_a_network_is_written_as_it_is_shipped(tmp_path):
    network.write(tmp_path / "copy", network.shipped(2))
    assert (tmp_path / "copy").read_bytes() == (network.FOLDER / "2-suit.bin").read_bytes()


def test_a_network_under_another_suit_count_s_name_is_refused(tmp_path, monkeypatch):
    network.write(tmp_path / "3-suit.bin", network.shipped(2))
    monkeypatch.setattr(network, "FOLDER", tmp_path)
    with pytest.raises(ValueError, match="for 3 suits was trained for 2"):
        network.shipped(3)


@pytest.mark.parametrize(("rating", "chance"), [(-20, 0.0001), (20, 0.9999), (1, 0.7311)])
def test_only_what_is_proved_has_the_chance_0_or_1(monkeypatch, rating, chance):
    monkeypatch.setattr(network.Network, "log_odds", lambda *_: rating)
    assert chances.chance(look_at(position("KD"))) == chance


def test_a_choice_is_rated_before_its_card_is_seen_and_with_what_can_follow():
    sight = look_at(position("2C | 8H, 9H, 2C | 4S, 5S"))
    turned = chances.after_choosing(sight, (Move(0, 1, 1),))
    assert turned.line == (Move(2, 3, 1),)
    assert chances.after_choosing(sight, (Move(0, 1, 1), DEAL)).line == ()


@pytest.mark.parametrize("columns", ["KD 8H, 9H", "2C | 8H, 9H"])
@pytest.mark.parametrize(("asked", "budget"), [(None, 6000), (77, 77)])
def test_a_choice_is_searched_with_the_budget_that_is_asked_for(
    monkeypatch, columns, asked, budget
):
    monkeypatch.setattr(hints, "search", search := Mock(wraps=hints.search))
    chances.after_choosing(look_at(position(columns)), (Move(0, 1, 1),), asked)
    assert search.call_args_list[0].args[1] == budget


def test_a_big_endian_machine_swaps_the_bytes_of_a_network(monkeypatch):
    little = network.shipped(1)
    monkeypatch.setattr(network, "sys", SimpleNamespace(byteorder="big"))
    big = network.read(network.FOLDER / "1-suit.bin")
    big.weights.byteswap()
    assert big.weights == little.weights


@pytest.mark.parametrize(
    ("rules", "rows", "fills"), [("classic", 1, True), ("classic", 0, False), ("house", 1, False)]
)
def test_a_gap_is_filled_only_for_a_deal_that_the_classic_rule_would_forbid(rules, rows, fills):
    sight = look_at(position(",".join(["", *["KS QS"] * 9]), rows).with_rules(rules))
    assert ("fills" in [hint.reason for hint in hints.hints(sight, 200)]) == fills
