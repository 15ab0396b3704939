"""What a click or a drag means, to the pixel, on a picture with round measures."""

import pytest

from spider_device.app.pointer import DragFrom, TapAt, cards_at, event_for
from spider_device.buttons import Press
from spider_device.plane import Box
from spider_device.render.canvas import Place
from spider_device.ui.events import Choose, Drag, Seek, Tap
from spider_device.ui.views import STOCK, Spot

# Four columns, 20 wide, from y = 20 to 120. The first has three cards, and the third has one.
TABLE = [
    Place(Box(0, 0, 20, 10), Spot(STOCK)),
    Place(Box(0, 130, 30, 10), Press("undo")),
    Place(Box(40, 130, 30, 10), Choose("row")),
    *(Place(Box(20 * column, 20, 20, 100), Spot(column)) for column in range(4)),
    *(Place(Box(0, 20 + 10 * index, 20, 10), Spot(0, index)) for index in range(3)),
    Place(Box(40, 20, 20, 10), Spot(2, 0)),
]
# Two lines of a timeline. Its first place is the whole bar.
BAR = [
    Place(Box(0, 50, 30, 10), Seek(2)),
    *(Place(Box(10 * point, 50, 10, 10), Seek(point)) for point in range(2)),
    Place(Box(10, 60, 10, 10), Seek(9)),
]


def meaning(gesture, places=TABLE, legal=()):
    event = event_for(gesture, places, lambda card: legal if card == Spot(0, 1) else ())
    return type(event), event


def exactly(event):
    """Events are tuples, and two kinds may be equal."""
    return type(event), event


@pytest.mark.parametrize(
    ("point", "event"),
    [
        ((5, 35), Tap(Spot(0, 1), 3.0)),
        ((5, 80), Tap(Spot(0), 3.0)),
        ((90, 80), Tap(None, 3.0)),
        ((5, 135), Press("undo", at=3.0)),
        ((45, 135), Choose("row")),
    ],
)
def test_a_click_is_on_the_topmost_place_and_keeps_its_time(point, event):
    assert meaning(TapAt(*point, at=3.0)) == exactly(event)


def test_a_drag_carries_a_card_and_those_on_it_but_alone_where_a_column_is_spread_out():
    assert [cards_at(5, y, TABLE) for y in (25, 35, 45, 55, 125)] == [
        Box(0, 20, 20, 30),
        Box(0, 30, 20, 20),
        Box(0, 40, 20, 10),
        None,
        None,
    ]
    spread = [Place(Box(30 * index, 10 * index, 20, 10), Spot(0, index)) for index in range(2)]
    assert cards_at(5, 5, spread) == Box(0, 0, 20, 10)


@pytest.mark.parametrize(
    ("offset", "legal", "onto"),
    [
        # The cards cover 6 of the legal column's 20 pixels, and then only 5.
        ((26, 0), [2], Spot(2)),
        ((25, 0), [2], Spot(1)),
        ((54, 0), [2], Spot(2)),
        ((55, 0), [2], Spot(3)),
        ((49, 0), [2, 3], Spot(2)),
        ((51, 0), [2, 3], Spot(3)),
        # They are more on their own column than on the next.
        ((9, 0), [1], Spot(0, 1)),
        ((11, 0), [1], Spot(1)),
        # Their last row is on the columns' first, and their first on the columns' last.
        ((40, -29), [2], Spot(2)),
        ((40, -30), [2], None),
        ((40, 89), [2], Spot(2)),
        ((40, 90), [2], None),
        ((40, 100), [2], None),
    ],
)
def test_cards_go_to_the_legal_column_that_they_overlap_most(offset, legal, onto):
    drag = DragFrom(5, 35, 5 + offset[0], 35 + offset[1])
    assert meaning(drag, legal=legal) == exactly(Drag(Spot(0, 1), onto))


@pytest.mark.parametrize(
    ("ends", "event"),
    [
        ((2, 132, 25, 138), Press("undo", at=3.0)),
        ((2, 2, 15, 8), Tap(Spot(STOCK), 3.0)),
        ((2, 132, 45, 138), Tap(None)),
        ((25, 60, 45, 60), Tap(None)),
    ],
)
def test_a_drag_from_anything_else_is_a_click_if_it_stays_there(ends, event):
    assert meaning(DragFrom(*ends, at=3.0)) == exactly(event)


@pytest.mark.parametrize(
    ("end", "point"), [((-40, 0), 0), ((9, 55), 0), ((10, 65), 1), ((20, 300), 2), ((500, 55), 2)]
)
def test_a_drag_along_the_timeline_keeps_to_its_upper_line_and_its_ends(end, point):
    assert meaning(DragFrom(15, 65, *end), BAR) == exactly(Seek(point))
