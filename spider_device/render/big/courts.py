"""The king, the queen and the jack. Each is drawn to the waist, and again upside down."""

from functools import lru_cache

from PIL import Image, ImageDraw

from spider_device.render.big.shapes import FINER, mirrored, mix, outline, stroke
from spider_device.render.colours import BLACK, WHITE, Colour

# A card is 100 units wide. Here x counts from its middle, and the waist is at this y.
_WAIST = 70
_LINE, _LINE_WIDTH = (40, 30, 36), 0.7
_COLOURS = {
    "skin": (250, 219, 186),
    "cheek": (244, 176, 156),
    "lips": (190, 40, 50),
    "gold": (240, 186, 50),
    "fur": (252, 250, 244),
    "grey": (214, 214, 220),
    "brown": (140, 84, 42),
    "fair": (226, 150, 56),
    "steel": (196, 208, 222),
    "leaf": (62, 140, 76),
    "dark": _LINE,
}

# Each part is a way to draw, a colour and a path, from the back to the front. "both" fills a shape
# of which the left half is given. "dots" has a radius after its colour.
_BODY = (
    ("both", "robe", "0,49 | -11,49 | -25,51 -33,57 -34,70 | 0,70"),
    ("both", "trim", "0,52 | -13,52 | -15,60 -15,65 -14,70 | 0,70"),
    ("lines", "gold", "-24,54.5 | -23,60 -22.5,65 -22.5,70"),
    ("dots", "gold 1.3", "-28.5,64"),
    ("dots", "gold 1.3", "-18.5,60"),
    ("dots", "gold 1.3", "-18.5,66"),
)
_FACE = (
    ("both", "skin", "0,26 | -9.5,26 | -10.5,34 -11,41 -7,46.5 | -4,50 -2,50.5 0,50.5"),
    ("dots", "cheek 2", "-6,41.5"),
    ("dots", "dark 1.15", "-4.2,36.5"),
    ("lines", "dark", "-7,33.8 | -4.5,32.2 -2.2,33.4"),
    ("line", "dark", "0,36.5 | -1.6,41.2 | .8,41.6"),
)
_FIGURES = {
    "K": (
        ("fill", "steel", "-29,27 | -26.8,32 | -26.8,56 | -31.2,56 | -31.2,32"),
        *_BODY,
        (
            "fill",
            "gold",
            "-35,55 | -23,55 | -23,58 | -27.5,58 | -27.5,66 | -30.5,66 | -30.5,58 | -35,58",
        ),
        ("both", "fur", "0,47 | -13,47 | -21,50 -21,55 -15,58 | -9,61 -4,64 0,67"),
        ("dots", "dark .8", "-15,53"),
        ("dots", "dark .8", "-10,57"),
        ("both", "grey", "0,26 | -12,26 | -16,34 -13,40 -16,46 | -14,50 -9,50 0,48"),
        *_FACE,
        ("both", "grey", "0,46.5 | -4,46.5 -8,45 -10,39.5 | -12,50 -6,56 0,60"),
        ("both", "grey", "0,42.6 | -3,41.8 -5,44 -8,44.6 | -5,46.8 -2,46 0,44.8"),
        ("both", "gold", "0,10 | -5.5,20 | -14,12.5 | -11.5,29 | 0,29"),
        ("both", "robe", "0,24.5 | -12.1,24.5 | -11.7,27.2 | 0,27.2"),
        ("dots", "gold 1.8", "-14,12"),
        ("dots", "gold 2", "0,9.5"),
    ),
    "Q": (
        ("both", "fair", "0,23 | -14,23 -16,32 -15,40 | -15,47 -21,50 -17,58 | 0,58"),
        *_BODY,
        ("both", "skin", "0,47 | -4,47 | -4,51 -8,52 -12,52 | -10,58 -5,60.5 0,61"),
        ("lines", "gold", "-7,52 | -5,56 -2,56.5 0,56.5"),
        ("dots", "robe 1.5", "0,57.5"),
        *_FACE,
        ("both", "lips", "0,44.4 | -1.2,43.6 | -3,45 | -1.5,46.8 0,46.8"),
        ("both", "fair", "0,24 | -10,24 -13,31 -11,42 | -9,33 -4,32 0,27.5"),
        ("both", "gold", "0,13 | -2,18 -4,19 -6,20 | -11.5,16 | -9.5,26.5 | -5,25 0,24.8"),
        ("dots", "fur 1.6", "-11.5,15.5"),
        ("dots", "fur 1.8", "0,12.5"),
        ("dots", "robe 1.4", "0,21"),
        ("line", "leaf", "-28,39 | -29,48 -27,56 -28,66"),
        ("fill", "leaf", "-28,50 | -33,49 -35,45 -35,43 | -31,44 -28,46 -28,50"),
        (
            "fill",
            "lips",
            "-28,41 | -34,40 -34,33 -33,30 | -30.5,33 | -28,28.5"
            " | -25.5,33 | -23,30 | -22,33 -22,40 -28,41",
        ),
    ),
    "J": (
        *_BODY,
        ("fill", "brown", "-30,30 | -28,30 | -28,70 | -30,70"),
        (
            "fill",
            "steel",
            "-29,25.5 | -27,31 | -27,35 | -23,33 | -20,37 -20,41 -23,45"
            " | -27,42 | -31,42 | -35,39 | -31,36 | -31,31",
        ),
        ("both", "fur", "0,47 | -10,47 | -15,55 | -6,54 | 0,60"),
        ("dots", "gold 1.2", "0,63"),
        ("dots", "gold 1.2", "0,67.5"),
        ("both", "brown", "0,25 | -12,25 | -15,33 -13,40 -15,45 | -13,48 -9,48 0,46"),
        *_FACE,
        ("line", "lips", "-2.8,44.8 | 0,46.8 2.8,44.8"),
        ("both", "brown", "0,26 | -11,26 | -10.6,33 | -7,30 -3,31 0,30"),
        ("fill", "fur", "3,22 | 5,13 11,9 19,9 | 17,15 13,21 6,24"),
        ("fill", "robe", "-12,26 | -22,22 -12,15 0,15.5 | 11,16 17,21 12,26"),
        ("both", "gold", "0,24 | -12.5,24.8 | -12,28 | 0,27.4"),
    ),
}
_BELT = ("both", "gold", "0,68.6 | -34,68.6 | -34,71 | 0,71")


@lru_cache(maxsize=24)
def court(rank: str, width: int, height: int, ink: Colour) -> Image.Image:
    """Return the two figures, on a clear picture of a card's size. They wear the suit's colour."""
    half = Image.new("RGBA", (width * FINER, height * FINER // 2), (*_LINE, 0))
    pen, scale = ImageDraw.Draw(half), half.height / _WAIST
    # A black suit's robe would hide the lines on it.
    is_plain = max(ink) - min(ink) < 40
    robe = (58, 66, 96) if is_plain else mix(ink, BLACK, 0.05)
    colours = {
        **_COLOURS,
        "robe": robe,
        "trim": (186, 44, 44) if is_plain else mix(robe, WHITE, 0.55),
    }
    for way, paint, path in (*_FIGURES[rank], _BELT):
        name, _, radius = paint.partition(" ")
        given = outline(path)
        sides = [list(given), [(-x, y) for x, y in given]]
        shapes = {"both": [mirrored(given)], "lines": sides, "dots": sides}.get(way, sides[:1])
        for shape in shapes:
            points = [(half.width / 2 + x * scale, y * scale) for x, y in shape]
            if way == "dots":
                stroke(pen, points * 2, 2 * float(radius) * scale, colours[name])
            elif way in ("line", "lines"):
                stroke(pen, points, 1.3 * _LINE_WIDTH * scale, colours[name])
            else:
                pen.polygon(points, colours[name])
                pen.line([*points, *points[:2]], _LINE, max(1, round(_LINE_WIDTH * scale)), "curve")
    whole = Image.new("RGBA", (half.width, height * FINER), (*_LINE, 0))
    whole.paste(half, (0, 0))
    whole.paste(half.rotate(180), (0, half.height))
    return whole.reduce(FINER)
