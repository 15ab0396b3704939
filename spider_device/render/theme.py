"""Which ink each thing is drawn in."""

from functools import cache
from typing import NamedTuple

_COLOURS = {
    "black": (0, 0, 0),
    "white": (255, 255, 255),
    "felt": (16, 93, 57),
    "dark": (8, 48, 33),
    "line": (74, 142, 107),
    "pale": (173, 215, 189),
    "grey": (189, 195, 189),
    "edge": (66, 77, 74),
    "cream": (255, 231, 115),
    "yellow": (255, 211, 24),
    "navy": (33, 69, 165),
    "sky": (156, 186, 239),
    "red": (206, 12, 24),
    "blue": (0, 73, 214),
    "green": (0, 113, 33),
    "pure_red": (255, 0, 0),
    "pure_green": (0, 255, 0),
    "pure_blue": (0, 0, 255),
}
INK = {name: index for index, name in enumerate(_COLOURS)}
# Each colour is exact in RGB565, so a 16-bit panel shows the same picture as the window.
PALETTE = bytes(part for colour in _COLOURS.values() for part in colour)


class Theme(NamedTuple):
    mono: bool
    felt: int
    bar: int
    text: int
    soft: int
    line: int
    accent: int
    on_accent: int
    card: int
    locked: int
    picked: int
    edge: int
    back: int
    back_edge: int
    suits: tuple[int, ...]

    def ink(self, suit: str) -> int:
        return self.suits["SHDC".index(suit)]


@cache
def theme_for(mono: bool, deck: str) -> Theme:
    four = deck == "four_colour"
    suits = ("black", "red", "blue" if four else "red", "green" if four else "black")

    def ink(colour: str, white_on_mono: bool = False) -> int:
        return 255 * white_on_mono if mono else INK[colour]

    return Theme(
        mono=mono,
        felt=ink("felt", True),
        bar=ink("dark", True),
        text=ink("white"),
        soft=ink("pale"),
        line=ink("line"),
        accent=ink("yellow"),
        on_accent=ink("black", True),
        card=ink("white", True),
        locked=ink("grey", True),
        picked=ink("cream"),
        edge=ink("edge"),
        back=ink("navy"),
        back_edge=ink("sky", True),
        suits=tuple(map(ink, suits)),
    )
