"""Which cards go where and when. No picture is drawn here."""

import pytest

from spider_device.engine import DEAL, Move
from spider_device.render.big.stage import TIMING as BIG
from spider_device.render.motion import flights
from spider_device.render.motion.cascade import Cascade
from spider_device.render.motion.flights import Site
from spider_device.render.stage import PanelStage
from spider_device.ui.views import FINISHED_RUNS, STOCK, Spot
from tests.rigs.helpers import run, table

PANEL = PanelStage.timing
RUN_TO_GO = table("AS", f"2C | {run('S', low='2')}", finished="HH")
STACK = table("6S 5H", "7D", ""), (Move(0, 2, 1), Move(0, 1, 1), Move(2, 1, 1))


def paths(scene):
    return [(flight.cards, flight.start.spot, flight.end.spot) for flight in scene.flights]


def seconds(scenes):
    return [pytest.approx(scene.seconds) for scene in scenes]


@pytest.mark.parametrize("timing", [PANEL, BIG])
def test_a_move_flies_from_its_column_to_where_it_comes_to_lie(timing):
    (scene,) = flights.of_turn(table("9D 5S 4S", "6H"), (Move(0, 1, 2),), timing)
    assert paths(scene) == [(("5S", "4S"), Spot(0, 1), Spot(1, 1))]
    assert scene.table.columns[:2] == (("9D",), ("6H", "5S", "4S"))
    assert (scene.without, scene.seconds) == ({1: 2}, timing.move)


@pytest.mark.parametrize("timing", [PANEL, BIG])
def test_a_deal_flies_card_by_card_from_the_top_of_the_stock(timing):
    row = run("H", "T").split()
    (scene,) = flights.of_turn(table("KS", stock=" ".join(row * 3)), (DEAL,), timing)
    ends = [Spot(0, 1), *(Spot(column, 0) for column in range(1, 10))]
    assert paths(scene) == [((c,), Spot(STOCK, 2), end) for c, end in zip(row, ends, strict=True)]
    assert scene.progress(0) == [(0, 0)]
    assert scene.progress(timing.deal_stagger - 0.01)[-1][0] == 8
    assert scene.progress(0.9999)[-1] == (9, pytest.approx(1, abs=0.001))


def test_on_the_big_table_each_dealt_card_joins_its_column_as_it_lands():
    before = table(stock="AS " * 10)
    (big,), (panel,) = (flights.of_turn(before, (DEAL,), timing) for timing in (BIG, PANEL))
    assert [index for index, _ in big.progress(0.5)] == [3, 4, 5, 6]
    assert big.lying(0.5) == (table("AS", "AS", "AS"), {})
    assert (len(panel.progress(0.9)), len(panel.lying(0.9)[1])) == (10, 10)


def test_on_the_big_table_a_run_leaves_from_the_ace_up_and_then_a_card_turns():
    _, leaving, turning = flights.of_turn(RUN_TO_GO, (Move(0, 1, 1),), BIG)
    slot, cards = Spot(FINISHED_RUNS, 2), run("S").split()
    assert paths(leaving) == [((cards[at],), Spot(1, at + 1), slot) for at in range(12, -1, -1)]
    assert (leaving.without, leaving.table.finished) == ({1: 13}, ("H", "H"))
    # Those that wait lie as they did in the column: the king lowest.
    assert [index for index, _ in leaving.progress(0)] == list(range(12, -1, -1))
    assert paths(turning) == [(("2C",), Spot(1, 0), Spot(1, 0))]
    assert (turning.flights[0].turns_up, turning.without) == (True, {1: 1})


def test_on_a_panel_only_the_king_leaves_and_no_card_is_seen_to_turn():
    _, leaving = flights.of_turn(RUN_TO_GO, (Move(0, 1, 1),), PANEL)
    assert paths(leaving) == [(("KS",), Spot(1, 1), Spot(FINISHED_RUNS, 2))]
    assert (leaving.table.face_up(1), leaving.table.finished) == (("2C",), ("H", "H"))


def test_runs_that_one_deal_finishes_get_a_slot_each():
    before = table(run("S", low="2"), "9D", run("H", low="2"), stock="AS 2C AH " + "2C " * 7)
    _, leaving = flights.of_turn(before, (DEAL,), PANEL)
    assert [(cards, end.index) for cards, _, end in paths(leaving)] == [(("KS",), 0), (("KH",), 1)]


def test_an_undo_is_the_same_scenes_backwards_and_quicker():
    forwards = flights.of_turn(RUN_TO_GO, (Move(0, 1, 1),), BIG)
    backwards = flights.of_undo(RUN_TO_GO, (Move(0, 1, 1),), BIG)
    assert list(map(paths, backwards)) == list(map(paths, forwards))[::-1]
    assert seconds(backwards) == [0.6 * 0.14, 0.6 * 0.7, 0.6 * 0.18]
    assert backwards[-1].progress(0.25) == forwards[0].progress(0.75) == [(0, 0.75)]


def test_dropped_cards_fly_on_from_where_they_were_let_go_and_on_a_panel_not_at_all():
    before = table("5S", "6S")
    dropped = Site(before, Spot(0, 0), offset=(50, 3))
    (scene,) = flights.of_turn(before, (Move(0, 1, 1),), BIG, dropped)
    assert (scene.flights[0].start, scene.seconds) == (dropped, BIG.drop)
    assert flights.of_turn(before, (Move(0, 1, 1),), PANEL, dropped) == []


def test_a_stack_shows_each_move_on_the_big_table_unless_it_was_dragged():
    before, turn = STACK
    assert seconds(flights.of_turn(before, turn, BIG)) == [BIG.move] * 3
    assert flights.of_turn(before, turn, BIG, Site(before, Spot(0, 0), offset=(50, 0))) == []
    assert flights.of_turn(before, turn, PANEL) == []


def test_a_long_turn_is_hurried():
    turn = (Move(0, 1, 1), Move(1, 0, 1)) * 20
    assert seconds(flights.of_turn(table("5S"), turn, BIG)) == [BIG.longest_turn / 40] * 40


def test_refused_cards_glide_home_over_the_table_that_they_left():
    dropped = Site(table("9D 5S 4S"), Spot(0, 1), offset=(50, 3))
    scene = flights.of_refusal(dropped)
    (flight,) = scene.flights
    assert (flight.cards, flight.start.offset, flight.end.offset) == (("5S", "4S"), (50, 3), (0, 0))
    assert (scene.table, scene.without) == (dropped.table, {0: 2})


def test_the_last_run_leaps_first_falls_bounces_lower_and_leaves_on_the_left():
    measures = {"floor": 10, "edge": 0, "gravity": 2, "bounce": 0.5, "catches_up": True}
    cascade = Cascade(12, 9, 3, 1, starts=[(99, 0), (45, 0)], drifts=[1, 5], **measures)
    steps = cascade.prints("SH")
    path = [(40, 0), (35, 2), (30, 6), (25, 10), (20, 6), (15, 4), (10, 4), (5, 6)]
    assert steps[:8] == [[(r + "H", at)] for r, at in zip("KKKQQQJJ", path, strict=True)]
    assert steps[8:10] == [[], [("KS", (98, 0))]]
    every_other = cascade._replace(steps_a_print=2).prints("SH")
    assert [len(step) for step in every_other] == [1, 0] * 4 + [0, 1, 0, 1]
