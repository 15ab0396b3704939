"""A touch with its noise taken out, and the second half of a double click."""

import pytest

from spider_device.buttons import DOUBLE_SECONDS
from spider_device.inputs.double_click import DoubleClick
from spider_device.inputs.touch.stroke import Stroke

WILD = 4000


def stroke(*across, apart=0.01):
    made = Stroke()
    for index, x in enumerate(across):
        made.add(7 + index * apart, (x, -x))
    return made


@pytest.mark.parametrize(
    ("samples", "apart", "is_real", "has_settled"),
    [
        (0, 0.01, False, False),
        (2, 1, False, False),
        (3, 0.007, False, False),
        (3, 0.008, True, False),
        (4, 0.01, True, False),
        (5, 0.01, True, True),
        (9, 0.001, False, False),
    ],
)
def test_a_knock_is_no_touch(samples, apart, is_real, has_settled):
    made = stroke(*[100] * samples, apart=apart)
    assert (made.is_real, made.has_settled) == (is_real, has_settled)


def test_a_stroke_lasts_from_its_first_sample_to_its_last():
    made = stroke(1, 2, 3, apart=0.25)
    assert (made.began, made.seconds, Stroke().seconds) == (7, 0.5, 0)


def test_the_first_and_the_last_sample_are_never_used():
    made = stroke(WILD, 100, WILD)
    assert made.start == made.middle == made.end == (100, -100)


def test_a_drag_starts_and_ends_by_three_samples_each():
    made = stroke(WILD, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0)
    assert (made.start, made.middle, made.end) == ((20, -20), (50, -50), (80, -80))


@pytest.mark.parametrize("wild_at", range(8))
def test_one_wild_sample_moves_nothing(wild_at):
    made = stroke(*[WILD if at == wild_at else 100 for at in range(8)])
    assert made.start == made.middle == made.end == (100, -100)


@pytest.mark.parametrize(
    ("point", "later", "count"),
    [
        ((10, 10), 0, 2),
        ((13, 14), DOUBLE_SECONDS, 2),
        ((13, 15), 0.1, 1),
        ((10, 10), DOUBLE_SECONDS + 0.01, 1),
    ],
)
@pytest.mark.parametrize("first_at", [0, -DOUBLE_SECONDS])
def test_a_double_click_is_soon_and_near(point, later, count, first_at):
    clicks = DoubleClick(reach=5)
    assert [clicks.count((10, 10), first_at), clicks.count(point, first_at + later)] == [1, count]


def test_steady_clicking_is_not_one_long_double_click():
    clicks = DoubleClick(reach=5)
    counts = [clicks.count((0, 0), 50 + step * 0.6 * DOUBLE_SECONDS) for step in range(4)]
    assert counts == [1, 2, 1, 2]
