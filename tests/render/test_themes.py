"""The colour themes: their contrast, and how they look with red-green colour blindness."""

import math
from itertools import combinations, product

import pytest

from spider_device.player.options import CHOICES
from spider_device.render.colours import COLOURS, THEMES
from tests.rigs.helpers import Handheld

# For linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
PROTANOPIA = (
    (0.152286, 1.052583, -0.204868),
    (0.114503, 0.786281, 0.099216),
    (-0.003882, -0.048116, 1.051998),
)
DEUTERANOPIA = (
    (0.367322, 0.860646, -0.227968),
    (0.280085, 0.672501, 0.047413),
    (-0.011820, 0.042940, 0.968881),
)
# From linear RGB to XYZ, each as a share of white's.
TO_XYZ = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)


def times(matrix, colour):
    return [min(max(sum(a * b for a, b in zip(row, colour, strict=True)), 0), 1) for row in matrix]


def linear(colour):
    return [v / 3294 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in colour]


def lab(colour, eyes):
    xyz = times(TO_XYZ, times(eyes, linear(colour)))
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def contrast(one, other):
    low, high = sorted(times(TO_XYZ, linear(colour))[1] for colour in (one, other))
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("name", THEMES)
def test_the_suits_inks_differ_plainly_with_red_green_colour_blindness(name):
    for eyes, (one, other) in product(
        (PROTANOPIA, DEUTERANOPIA), combinations(THEMES[name].suits, 2)
    ):
        assert math.dist(lab(one.ink, eyes), lab(other.ink, eyes)) >= 20
        assert math.dist(lab(one.locked_ink, eyes), lab(other.locked_ink, eyes)) >= 18


@pytest.mark.parametrize("name", THEMES)
def test_words_stand_out_from_what_they_are_on(name):
    theme = THEMES[name]
    for ink, paper in product((theme.text, theme.soft, theme.accent), (theme.felt, theme.bar)):
        assert contrast(ink, paper) >= 4.5
    assert contrast(theme.on_caption, theme.caption) >= 4.5


def test_every_colour_is_exact_on_a_16_bit_panel():
    for red, green, blue in COLOURS:
        assert (red & 7, green & 3, blue & 7) == (red >> 5, green >> 6, blue >> 5), (
            red,
            green,
            blue,
        )


@pytest.mark.parametrize(("board", "offered"), [("gamepi20", True), ("epaper-2.7", False)])
def test_the_option_changes_the_picture_where_there_is_colour(board, offered):
    handheld, felts = Handheld(board), []
    assert ("theme" in handheld.menu("options")["rows"]) == offered
    for _ in CHOICES["theme"] if offered else ():
        felts.append(handheld.display.frame.convert("RGB").getpixel((0, 30)))
        handheld.choose("theme")
    assert felts == [theme.felt for theme in THEMES.values() if offered]
