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
    "grey": (173, 182, 189),
    "pink": (239, 178, 173),
    "mist": (165, 195, 239),
    "mint": (165, 207, 165),
    "dark_red": (132, 0, 8),
    "dark_blue": (0, 40, 148),
    "dark_green": (0, 73, 24),
    "edge": (16, 40, 33),
    "cream": (255, 235, 132),
    "yellow": (255, 211, 24),
    "navy": (33, 69, 165),
    "sky": (156, 186, 239),
    "red": (206, 12, 24),
    "blue": (0, 73, 214),
    "green": (0, 109, 33),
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
    picked: int
    edge: int
    back: int
    back_edge: int
    # For each suit: its ink, and a locked card's paper and ink.
    suits: tuple[tuple[int, int, int], ...]

    def paper(self, suit: str, look: str) -> int:
        if look == "locked":
            return self.suits["SHDC".index(suit)][1]
        return self.picked if look == "picked" else self.card

    def ink(self, suit: str, look: str = "free") -> int:
        if self.mono and look == "picked":
            return self.card
        return self.suits["SHDC".index(suit)][2 if look == "locked" else 0]


@cache
def theme_for(mono: bool, deck: str) -> Theme:
    black, red = ("black", "grey", "black"), ("red", "pink", "dark_red")
    blue, green = ("blue", "mist", "dark_blue"), ("green", "mint", "dark_green")
    suits = (black, red, blue, green) if deck == "four_colour" else (black, red, red, black)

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
        picked=ink("cream"),
        edge=ink("edge"),
        back=ink("navy"),
        back_edge=ink("sky", True),
        suits=tuple((ink(free), ink(paper, True), ink(locked)) for free, paper, locked in suits),
    )
