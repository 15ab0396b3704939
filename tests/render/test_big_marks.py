"""What the big table's marks, grids and charts say, read back from their pixels and places."""

from datetime import date

import pytest
from PIL import Image, ImageChops

from spider_device.engine import DEAL, Move
from spider_device.plane import Box
from spider_device.render.big.paints import paints_for
from spider_device.render.big.renderer import BigRenderer
from spider_device.render.colours import CORAL, SKY
from spider_device.ui.desktop import desktop_view
from spider_device.ui.events import Choose, Scroll, Typed
from spider_device.ui.views import PLAIN_STYLE, STOCK, Arrow, Graph, Marker, Sign, Spot
from tests.rigs.helpers import Handheld, game, middle

ACCENT = paints_for(PLAIN_STYLE).theme.accent
SIZE = (900, 600)


@pytest.fixture(scope="module")
def plain():
    position = game("2C | 5S", "KS", "KS", "6S", "", *["KS"] * 5, stock="AC " * 20)
    return desktop_view(Handheld("desktop", position).session)


def ink(frame, colour):
    """A mask of the pixels that have just this colour."""
    difference = ImageChops.difference(frame, Image.new("RGB", frame.size, colour))
    return difference.convert("L").point(lambda level: 0 if level else 255)


def marked(plain, colour, **marks):
    """The ink that these marks add to the table, and the renderer."""
    renderer = BigRenderer(*SIZE)
    view = plain._replace(table=plain.table._replace(**marks))
    before, after = (ink(renderer.draw(each), colour) for each in (plain, view))
    return ImageChops.subtract(after, before), renderer


def box_of(renderer, view, target):
    return next(place.box for place in renderer.places(view) if repr(place.target) == repr(target))


def pixels_in(mask, box):
    return mask.crop((box.x, box.y, box.right, box.bottom)).histogram()[255]


def test_a_remark_leaves_the_last_card_of_a_long_column_whole():
    position = game("2C 2C | " + "5S " * 17, *["KS"] * 9)
    view = desktop_view(Handheld("desktop", position).session)
    view = view._replace(table=view.table._replace(remark="A long reason. " * 12))
    geometry = BigRenderer(*SIZE).geometry(view)
    assert geometry.card_box(position.table, 0, 18).bottom <= geometry.floor
    assert geometry.spread(position.table, 0).is_legible


def gaps_in(mask):
    left, top, right, bottom = mask.getbbox()
    return sum(not mask.crop((x, top, x + 1, bottom)).getbbox() for x in range(left, right))


def test_a_good_moves_arrow_is_solid_and_yellow_and_a_worse_ones_dashed_and_coral(plain):
    good, worse = (Arrow(Move(0, 3, 1), is_good) for is_good in (True, False))
    assert gaps_in(marked(plain, ACCENT, arrows=(good,))[0]) == 0
    assert gaps_in(marked(plain, CORAL, arrows=(worse,))[0]) > 20
    assert not marked(plain, CORAL, arrows=(good,))[0].getbbox()
    assert not marked(plain, ACCENT, arrows=(worse,))[0].getbbox()


@pytest.mark.parametrize("move", [Move(0, 3, 1), Move(3, 1, 1)])
def test_an_arrow_runs_from_the_cards_to_their_target_where_its_head_is(plain, move):
    mask, renderer = marked(plain, ACCENT, arrows=(Arrow(move, is_good=True),))
    source, target = (box_of(renderer, plain, Spot(column)) for column in move[:2])
    left, _, right, _ = mask.getbbox()
    assert min(source, target).holds(left, source.y) and max(source, target).holds(right, source.y)
    assert pixels_in(mask, target) > 1.3 * pixels_in(mask, source) > 0


def test_a_deals_arrow_leaves_the_stock_and_passes_every_column(plain):
    mask, renderer = marked(plain, ACCENT, arrows=(Arrow(DEAL, is_good=True),))
    spots = [Spot(STOCK), *map(Spot, range(10))]
    assert all(pixels_in(mask, box_of(renderer, plain, spot)) for spot in spots)


@pytest.mark.parametrize(
    ("marks", "colour", "around"),
    [
        ({"cursor": 0}, ACCENT, Spot(0, 1)),
        ({"targets": (3,)}, ACCENT, Spot(3, 0)),
        ({"goal": 3}, SKY, Spot(3, 0)),
        ({"spoken_of": Spot(0, 1)}, CORAL, Spot(0, 1)),
    ],
)
def test_each_mark_goes_closely_round_its_card(plain, marks, colour, around):
    mask, renderer = marked(plain, colour, **marks)
    left, top, right, bottom = mask.getbbox()
    frame = Box(left, top, right - left, bottom - top)
    card = box_of(renderer, plain, around)
    assert frame in [card.inset(-by) for by in range(1, 6)]


def test_the_calendars_left_arrow_goes_a_month_back_and_its_days_lie_under_their_weekdays():
    handheld = Handheld("desktop 900x600")
    handheld.set_date(date(2027, 3, 10))
    handheld.keys("menu choose:new choose:calendar")

    def box(target):
        return box_of(handheld.app.renderer, desktop_view(handheld.session), target)

    def click(where):
        handheld.keys(f"tap:{middle(where)}")
        return handheld.view.title

    left, right = sorted((box(Scroll(1)), box(Scroll(-1))))
    frame = handheld.app.frame().convert("L").point(lambda level: 255 * (level > 200))
    for arrow, leans_right in ((left, False), (right, True)):
        tip = frame.crop((arrow.x, arrow.y + arrow.height // 2, arrow.right, arrow.bottom))
        assert (sum(tip.crop((0, 0, tip.width, 1)).getbbox()[::2]) > tip.width) == leans_right
    # The first of March 2027 is a Monday.
    days = {number: box(Choose(str(number))) for number in (1, 2, 7, 8)}
    assert days[1].x == days[8].x < days[2].x < days[7].x and days[1].y == days[7].y < days[8].y
    assert [click(left), click(left), click(right)] == [
        "February 2027",
        "January 2027",
        "February 2027",
    ]


def test_each_key_of_the_keypad_types_its_digit_and_the_wide_one_starts():
    handheld = Handheld("desktop")
    handheld.keys("menu choose:new choose:number")
    keys = [place for place in handheld.app.places() if isinstance(place.target, Typed)]
    in_reading_order = sorted(keys, key=lambda place: (place.box.y, place.box.x))
    for place in in_reading_order:
        state = handheld.keys(f"tap:{middle(place.box)}")
    assert (state["screen"], state["number"]) == ("table", 1234567890)


def test_a_graph_has_later_turns_further_right_and_better_chances_higher():
    handheld = Handheld("desktop 900x600")
    handheld.keys("menu")
    view, renderer = desktop_view(handheld.session), handheld.app.renderer

    def mark_of(turn, before, after):
        graph = Graph(10, (), (), (Marker(Sign.MISTAKE, turn, before, after),), winnable=None)
        mask = ink(renderer.draw(view._replace(dialog=view.dialog._replace(graph=graph))), CORAL)
        # The lowest of it is the bar from one chance to the other.
        *_, bottom = mask.getbbox()
        return mask.crop((0, bottom - 1, mask.width, bottom)).getbbox()[0], bottom

    (x1, y1), (x2, y2), (x3, y3) = mark_of(2, 0.9, 0.8), mark_of(5, 0.9, 0.5), mark_of(8, 0.2, 0.9)
    assert x2 - x1 == pytest.approx(x3 - x2, abs=1) and x1 < x2
    assert y2 - y1 == pytest.approx(y3 - y2, abs=1) and y1 < y2
