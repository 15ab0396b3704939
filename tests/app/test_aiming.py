"""Where a finger's miss goes, to the pixel, on a picture with round measures.

A pixel is 0.2 mm. A column is 25 pixels wide and begins at y = 40, and each card shows 10 of its
height. The stock is top left, and a key is below the columns.
"""

import pytest

from spider_device.app.aiming import Aim
from spider_device.buttons import Press
from spider_device.plane import Box
from spider_device.render.canvas import Place
from spider_device.ui.events import Choose, Drag, Tap
from spider_device.ui.views import STOCK, Spot
from tests.rigs.helpers import Handheld, game

KEY = Place(Box(100, 200, 40, 20), Press("undo"))


def aim(*columns, presses=""):
    handheld = Handheld(game=game(*columns, *["KC"] * (10 - len(columns))))
    handheld.keys(presses)
    table = handheld.game.table
    places = [Place(Box(0, 0, 20, 10), Spot(STOCK)), KEY]
    for column, cards in enumerate(table.columns):
        places.append(Place(Box(25 * column, 40, 25, 160), Spot(column)))
        for index in range(table.face_down[column], len(cards)):
            places.append(Place(Box(25 * column, 40 + 10 * index, 25, 10), Spot(column, index)))
    return Aim(places, handheld.session.controls, pixel_mm=0.2)


@pytest.mark.parametrize(
    ("near", "far"),
    [
        ((85, 210), (84, 210)),
        ((154, 210), (155, 210)),
        ((120, 185), (120, 184)),
        ((120, 234), (120, 235)),
        ((91, 231), (90, 231)),
    ],
)
def test_a_key_takes_a_touch_within_three_millimetres_on_every_side(near, far):
    aiming = aim()
    assert aiming.tap(near, 7.0) == Press("undo", at=7.0)
    assert isinstance(aiming.tap(far, 7.0), Tap)


def test_of_two_rows_in_reach_the_nearer_takes_it_and_a_menu_has_no_cards():
    rows = [Place(Box(0, 0, 99, 20), Choose("a")), Place(Box(0, 30, 99, 20), Choose("b"))]
    aiming = Aim(rows, None, 0.2)
    assert [aiming.tap((50, y), None).key for y in (19, 24, 25, 30)] == ["a", "a", "b", "b"]
    assert (aiming.picked_up((50, 5)), aiming.drag((50, 5), (50, 35))) == (None, None)
    assert Aim([], None, 0.2).tap((5, 5), 2.0) == Tap(None, 2.0)


def test_a_card_keeps_a_touch_that_a_key_could_reach():
    aiming = aim("KC", "KC", "KC", "KC", "2D " * 15 + "| KH")
    assert aiming.tap((112, 195), None) == Tap(Spot(4, 15))


def test_the_stock_takes_a_near_miss_and_no_drag_begins_on_it():
    aiming = aim("5S", "6S")
    assert aiming.tap((10, 24), 1.0) == Tap(Spot(STOCK), 1.0)
    assert (aiming.picked_up((10, 5)), aiming.drag((10, 5), (37, 45))) == (None, None)


@pytest.mark.parametrize(("x", "card"), [(41, 1), (42, 2), (62, 2), (83, 2), (84, 3)])
def test_a_card_that_can_move_takes_a_touch_a_third_of_a_column_beside_it(x, card):
    aiming = aim("KC", "KC", "5S", "KC", "6S")
    assert aiming.tap((x, 45), None) == Tap(Spot(card, 0))
    assert aiming.picked_up((x, 45)) == Spot(card, 0)


@pytest.mark.parametrize(("x", "card"), [(74, 2), (76, 3)])
def test_of_two_cards_that_can_move_the_nearer_is_meant(x, card):
    assert aim("KC", "KC", "5S", "5H", "6S").tap((x, 45), None) == Tap(Spot(card, 0))


def test_a_card_at_the_fingers_height_wins_over_a_nearer_column_but_not_from_afar():
    aiming = aim("KC", "KC", "5S", "2D " * 9 + "| 5H", "6S")
    assert aiming.picked_up((71, 135)) == Spot(3, 9)
    assert aiming.picked_up((79, 45)) == Spot(2, 0)
    # Both are far above, so that only the distance across counts.
    assert aiming.picked_up((67, 199)) == Spot(2, 0)


@pytest.mark.parametrize(("y", "card"), [(24, None), (25, Spot(2, 0)), (199, Spot(2, 0))])
def test_a_card_is_reached_from_a_little_above_the_columns_to_their_end(y, card):
    aiming = aim("KC", "KC", "5S", "KC", "6S")
    assert (aiming.picked_up((62, y)), aiming.tap((62, y), None)) == (card, Tap(card))


@pytest.mark.parametrize(("y", "index"), [(40, 0), (50, 0), (53, 0), (54, 1), (59, 1), (150, 1)])
def test_a_whole_run_is_favoured_over_a_part_of_it(y, index):
    assert aim("KC", "KC", "5S 4S", "KC", "6S", "5H").picked_up((62, y)) == Spot(2, index)


def test_a_tap_below_a_card_with_no_move_is_on_that_card_and_a_locked_card_is_its_own():
    aiming = aim("KC", "KC", "9H KS", "", "KC")
    assert aim("KC", "KC", "9H KS").tap((73, 150), None) == Tap(Spot(2, 1))
    assert aim("KC", "KC", "9H KS").tap((62, 45), None) == Tap(Spot(2, 0))
    assert (aiming.tap((87, 150), None), aiming.picked_up((87, 150))) == (Tap(Spot(3)), None)


def test_a_tap_on_the_target_of_lifted_cards_is_for_it_and_not_its_neighbour():
    cards = ("5S", "6S", "9H", "TH")
    assert aim(*cards).tap((48, 45), None) == Tap(Spot(2, 0))
    assert aim(*cards, presses="select").tap((48, 45), None) == Tap(Spot(1, 0))
    assert aim(*cards, presses="select").tap((77, 45), None) == Tap(Spot(2, 0))


@pytest.mark.parametrize(
    ("end", "onto"),
    [
        ((92, 100), Spot(4)),
        ((133, 100), Spot(4)),
        ((112, 25), Spot(4)),
        ((91, 100), Spot(3)),
        ((134, 100), Spot(5)),
        ((112, 24), None),
        ((212, 205), None),
        # Less than a third of a column from where it was picked up.
        ((69, 150), None),
        ((55, 150), None),
        ((70, 150), Spot(2)),
    ],
)
def test_a_drop_goes_to_a_legal_column_in_reach_or_is_refused_where_it_fell(end, onto):
    assert aim("KC", "KC", "5S", "KC", "6S").drag((62, 45), end) == Drag(Spot(2, 0), onto)


@pytest.mark.parametrize("first", ["6S", ""])
@pytest.mark.parametrize(
    ("end", "onto"),
    [((123, 45), 4), ((127, 45), 4), ((123, 135), 5), ((132, 135), 5), ((118, 45), 4)],
)
def test_between_two_legal_columns_a_drop_goes_to_the_nearer_last_card(first, end, onto):
    aiming = aim("KC", "KC", "5S", "KC", first, "2D " * 9 + "| 6H")
    assert aiming.drag((62, 45), end) == Drag(Spot(2, 0), Spot(onto))


def test_the_target_of_a_drag_settles_which_of_two_near_cards_was_meant():
    aiming = aim("KC", "KC", "5S", "9H", "KC", "KC", "6S", "KC", "TS")
    assert aiming.drag((73, 45), (212, 45)) == Drag(Spot(3, 0), Spot(8))
    assert aiming.drag((77, 45), (162, 45)) == Drag(Spot(2, 0), Spot(6))


@pytest.mark.parametrize(("x", "column"), [(73, 2), (77, 3)])
def test_of_two_cards_that_fit_a_drop_the_nearer_goes(x, column):
    aiming = aim("KC", "KC", "5S", "5H", "KC", "KC", "6S")
    assert aiming.drag((x, 45), (165, 45)) == Drag(Spot(column, 0), Spot(6))
