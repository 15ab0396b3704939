"""Which ink each thing is drawn in, and how inks become a frame's colours.

In colour an ink is an index into `PALETTE`. On one bit it is 0 for black or 255 for white.
"""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from PIL import Image

from spider_device.engine.cards import SUITS
from spider_device.ui.views import Sign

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
    "coral": (255, 130, 123),
    "pure_red": (255, 0, 0),
    "pure_green": (0, 255, 0),
    "pure_blue": (0, 0, 255),
}
INK = {name: index for index, name in enumerate(_COLOURS)}
# Each colour is exact in RGB565, so a 16-bit panel shows the same picture as the window.
PALETTE = bytes(part for colour in _COLOURS.values() for part in colour)
MONO_BLACK, MONO_WHITE = 0, 255


class Look(StrEnum):
    """The ways in which a face-up card is drawn."""

    # It lies under the column's movable run.
    LOCKED = "locked"
    # It is in the movable run.
    FREE = "free"
    # It is lifted, or on one bit, under the cursor.
    PICKED = "picked"


class SuitInks(NamedTuple):
    """The inks of one suit's cards."""

    ink: int
    locked_paper: int
    locked_ink: int


class Theme(NamedTuple):
    """An ink for each part of the picture."""

    mono: bool
    # Behind the cards and the menus.
    felt: int
    # Behind the header, the footer and the charts.
    bar: int
    text: int
    # Text that matters less.
    soft: int
    # Rules and outlines.
    line: int
    # The cursor and whatever else is highlighted, and what is printed on it.
    accent: int
    on_accent: int
    # The paper of a free card and of a picked one, and the line between two cards.
    card: int
    picked: int
    edge: int
    # A face-down card, and the line between two of them.
    back: int
    back_edge: int
    # The paper of a lesson's words, and of a day that is won.
    caption: int
    won_day: int
    # In the charts and the arrows: deals and luck; a good move; a mistake.
    luck: int
    good: int
    bad: int
    arrow_rim: int
    # In the order of `SUITS`.
    suits: tuple[SuitInks, ...]

    def paper(self, suit: str, look: Look) -> int:
        """The ink of a card's background."""
        if look == Look.LOCKED:
            return self.suits[SUITS.index(suit)].locked_paper
        return self.picked if look == Look.PICKED else self.card

    def sign_ink(self, sign: Sign) -> int:
        return {Sign.MISTAKE: self.bad, Sign.GOOD_MOVE: self.good}.get(sign, self.luck)

    def ink(self, suit: str, look: Look = Look.FREE) -> int:
        """The ink of a card's rank and suit. On one bit a picked card is inverted."""
        if self.mono and look == Look.PICKED:
            return self.card
        inks = self.suits[SUITS.index(suit)]
        return inks.locked_ink if look == Look.LOCKED else inks.ink


@cache
def theme_for(mono: bool, deck: str) -> Theme:
    """The theme for this kind of panel. `deck` is the player's option of that name."""
    return _mono_theme() if mono else _colour_theme(deck)


def to_frame(inks: Image.Image, mono: bool) -> Image.Image:
    """Turn a picture in inks into a frame: mode "1" for one bit, or in place, "P" for colour."""
    if mono:
        return inks.convert("1", dither=Image.Dither.NONE)
    inks.putpalette(PALETTE)
    return inks


def _colour_theme(deck: str) -> Theme:
    black = SuitInks(INK["black"], INK["grey"], INK["black"])
    red = SuitInks(INK["red"], INK["pink"], INK["dark_red"])
    blue = SuitInks(INK["blue"], INK["mist"], INK["dark_blue"])
    green = SuitInks(INK["green"], INK["mint"], INK["dark_green"])
    return Theme(
        mono=False,
        felt=INK["felt"],
        bar=INK["dark"],
        text=INK["white"],
        soft=INK["pale"],
        line=INK["line"],
        accent=INK["yellow"],
        on_accent=INK["black"],
        card=INK["white"],
        picked=INK["cream"],
        edge=INK["edge"],
        back=INK["navy"],
        back_edge=INK["sky"],
        caption=INK["cream"],
        won_day=INK["white"],
        luck=INK["sky"],
        good=INK["yellow"],
        bad=INK["coral"],
        arrow_rim=INK["black"],
        suits=(black, red, blue, green) if deck == "four_colour" else (black, red, red, black),
    )


def _mono_theme() -> Theme:
    black, white = MONO_BLACK, MONO_WHITE
    any_suit = SuitInks(ink=black, locked_paper=white, locked_ink=black)
    return Theme(
        mono=True,
        felt=white,
        bar=white,
        text=black,
        soft=black,
        line=black,
        accent=black,
        on_accent=white,
        card=white,
        picked=black,
        edge=black,
        back=black,
        back_edge=white,
        caption=white,
        won_day=black,
        luck=black,
        good=black,
        bad=black,
        arrow_rim=white,
        suits=(any_suit,) * len(SUITS),
    )
