"""Ranks and suits, from sprites.txt. Fonts' suits look too alike, and their "10" is too wide."""

from functools import cache
from pathlib import Path

from PIL import Image, ImageChops

from spider_device.engine.cards import RANKS, SUITS

# The sheet for columns that are too narrow for the others. It is 7 high.
NARROW = 0
# Those of an even height are drawn from the sheet of half that.
RANK_HEIGHTS, SUIT_HEIGHTS = (22, 15, 11, 9, 7), (26, 18, 13, 9, 7)


@cache
def rank_sprite(rank: str, height: int) -> Image.Image:
    return _sprite("ranks", RANKS.index(rank), height)


@cache
def suit_sprite(suit: str, height: int, mono: bool) -> Image.Image:
    """On one bit the red suits are hollow."""
    solid = inside = _sprite("suits", SUITS.index(suit), height)
    if not mono or suit in "SC" or height == NARROW:
        return solid
    for reach in range(1, 2 + (height > 13)):
        for x, y in ((reach, 0), (-reach, 0), (0, reach), (0, -reach)):
            beside = solid.crop((x, y, x + solid.width, y + solid.height))
            inside = ImageChops.darker(inside, beside)
    return ImageChops.subtract(solid, inside)


def _sprite(kind: str, place: int, height: int) -> Image.Image:
    doubled = height and height % 2 == 0
    sheet = _sheets()[f"{kind} {(height // 2 if doubled else height) or 'narrow'}"]
    rows = [line.split()[place] for line in sheet]
    rows = _doubled(rows) if doubled else rows
    pixels = "".join(rows).encode().translate(bytes.maketrans(b".#", b"\x00\xff"))
    return Image.frombytes("L", (len(rows[0]), len(rows)), pixels)


@cache
def _sheets() -> dict[str, list[str]]:
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    return {name: rows for name, *rows in map(str.splitlines, text.split("\n\n"))}


def _doubled(rows: list[str]) -> list[str]:
    """Each pixel becomes four, and one in a corner follows the two beside it, for smooth slopes."""
    blank = "." * (len(rows[0]) + 2)
    framed = [blank, *(f".{row}." for row in rows), blank]

    def quarter(x: int, y: int, across: int, down: int) -> str:
        side, end = framed[y][x + across], framed[y + down][x]
        is_corner = side == end and framed[y][x - across] != end != framed[y - down][x]
        return side if is_corner else framed[y][x]

    return [
        "".join(quarter(x, y, across, down) for x in range(1, len(blank) - 1) for across in (-1, 1))
        for y in range(1, len(rows) + 1)
        for down in (-1, 1)
    ]
