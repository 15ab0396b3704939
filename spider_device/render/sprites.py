"""Ranks and suits, from sprites.txt. Fonts' suits look too alike, and their "10" is too wide."""

from functools import cache
from pathlib import Path

from PIL import Image, ImageChops

from spider_device.engine.cards import RANKS, RED, SUITS

# The heights that there are, the largest first. An even one is the sheet of half that, doubled.
RANK_HEIGHTS = (22, 15, 11, 9, 7)
SUIT_HEIGHTS = (26, 18, 13, 9, 7)
# Given in place of a height, it picks the suits for columns that are too narrow for the others.
NARROW = 0

_PIXELS = bytes.maketrans(b".#", b"\x00\xff")


@cache
def rank_sprite(rank: str, height: int) -> Image.Image:
    """The mask of a rank."""
    return _sprite("ranks", RANKS.index(rank), height)


@cache
def suit_sprite(suit: str, height: int, mono: bool) -> Image.Image:
    """The mask of a suit. On one bit the red suits are hollow, where there is room."""
    solid = _sprite("suits", SUITS.index(suit), height)
    if mono and suit in RED and height != NARROW:
        return _hollow(solid, thickness=2 if height > 13 else 1)
    return solid


def mask_from(rows: list[str]) -> Image.Image:
    """A mask from rows of text, in which "#" is ink and "." is blank."""
    pixels = "".join(rows).encode().translate(_PIXELS)
    return Image.frombytes("L", (len(rows[0]), len(rows)), pixels)


def _sprite(kind: str, index: int, height: int) -> Image.Image:
    if height == NARROW:
        return mask_from(_rows(f"{kind} narrow", index))
    if height % 2 == 0:
        return mask_from(_doubled(_rows(f"{kind} {height // 2}", index)))
    return mask_from(_rows(f"{kind} {height}", index))


def _rows(sheet: str, index: int) -> list[str]:
    """The rows of one of the sprites that stand side by side on a sheet."""
    return [line.split()[index] for line in _sheets()[sheet]]


@cache
def _sheets() -> dict[str, list[str]]:
    """The lines of each sheet, by its name."""
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    paragraphs = (paragraph.splitlines() for paragraph in text.split("\n\n"))
    return {name: lines for name, *lines in paragraphs}


def _hollow(solid: Image.Image, thickness: int) -> Image.Image:
    """A shape's outline: the pixels that have a blank within `thickness`, to a side or an end."""
    inside = solid
    for reach in range(1, thickness + 1):
        for x, y in ((reach, 0), (-reach, 0), (0, reach), (0, -reach)):
            shifted = solid.crop((x, y, x + solid.width, y + solid.height))
            inside = ImageChops.darker(inside, shifted)
    return ImageChops.subtract(solid, inside)


def _doubled(rows: list[str]) -> list[str]:
    """A sprite at twice the size, with its slopes kept smooth.

    Each pixel becomes four quarters. A quarter takes after the two neighbours that it touches if
    they are alike, and both unlike the two on the far side.
    """
    width, height = len(rows[0]), len(rows)
    blank = "." * (width + 2)
    framed = [blank, *(f".{row}." for row in rows), blank]

    def quarter(x: int, y: int, across: int, down: int) -> str:
        near = framed[y][x + across]
        far_side = (framed[y][x - across], framed[y - down][x])
        is_corner = near == framed[y + down][x] and near not in far_side
        return near if is_corner else framed[y][x]

    def half_row(y: int, down: int) -> str:
        return "".join(
            quarter(x, y, -1, down) + quarter(x, y, 1, down) for x in range(1, width + 1)
        )

    return [half_row(y, down) for y in range(1, height + 1) for down in (-1, 1)]
