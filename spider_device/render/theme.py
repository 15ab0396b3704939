"""Which ink each thing is drawn in, and how inks become a frame's colours.

In colour an ink is an index into `PALETTE`. On one bit it is 0 for black or 255 for white.
"""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from PIL import Image

from spider_device.engine.cards import SUITS
from spider_device.render.colours import BLACK, CORAL, INKS, PALETTE, SKY, THEMES
from spider_device.ui.views import Sign, Style

MONO_BLACK, MONO_WHITE = 0, 255


class Look(StrEnum):
    """The ways in which a face-up card is drawn."""

    # It lies under the column's movable run.
    LOCKED = "locked"
    # It is in the movable run.
    FREE = "free"
    # It is lifted or an arrow moves it, or on one bit, it is under the cursor.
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
    on_back: int
    # The paper and the ink of a lesson's words, and the paper of a day that is won.
    caption: int
    on_caption: int
    won_day: int
    # In the charts and the arrows: deals and luck; a good move; a mistake.
    luck: int
    good: int
    bad: int
    arrow_rim: int
    # In the order of `SUITS`.
    suits: tuple[SuitInks, ...]

    def paper(self, suit: str, look: Look) -> int:
        """Return the ink of a card's background."""
        if look == Look.LOCKED:
            return self.suits[SUITS.index(suit)].locked_paper
        return self.picked if look == Look.PICKED else self.card

    def sign_ink(self, sign: Sign) -> int:
        return {Sign.MISTAKE: self.bad, Sign.GOOD_MOVE: self.good}.get(sign, self.luck)

    def ink(self, suit: str, look: Look = Look.FREE) -> int:
        """Return the ink of a card's rank and suit. On one bit a picked card is inverted."""
        if self.mono and look == Look.PICKED:
            return self.card
        inks = self.suits[SUITS.index(suit)]
        return inks.locked_ink if look == Look.LOCKED else inks.ink


@cache
def theme_for(mono: bool, style: Style) -> Theme:
    """Return the theme for this kind of panel."""
    return _mono_theme() if mono else _colour_theme(style)


def to_frame(inks: Image.Image, mono: bool) -> Image.Image:
    """Turn a picture in inks into a frame: mode "1" for one bit, or in place, "P" for colour."""
    if mono:
        return inks.convert("1", dither=Image.Dither.NONE)
    inks.putpalette(PALETTE)
    return inks


def _colour_theme(style: Style) -> Theme:
    colours = THEMES[style.theme]
    suits = (SuitInks(*(INKS[each] for each in suit)) for suit in colours.suits_in(style.deck))
    return Theme(
        mono=False,
        felt=INKS[colours.felt],
        bar=INKS[colours.bar],
        text=INKS[colours.text],
        soft=INKS[colours.soft],
        line=INKS[colours.line],
        accent=INKS[colours.accent],
        on_accent=INKS[BLACK],
        card=INKS[colours.card],
        picked=INKS[colours.picked],
        edge=INKS[colours.edge],
        back=INKS[colours.back],
        back_edge=INKS[colours.back_edge],
        on_back=INKS[colours.text],
        caption=INKS[colours.caption],
        on_caption=INKS[colours.on_caption],
        won_day=INKS[colours.text],
        luck=INKS[SKY],
        good=INKS[colours.accent],
        bad=INKS[CORAL],
        arrow_rim=INKS[BLACK],
        suits=tuple(suits),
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
        on_back=white,
        caption=white,
        on_caption=black,
        won_day=black,
        luck=black,
        good=black,
        bad=black,
        arrow_rim=white,
        suits=(any_suit,) * len(SUITS),
    )
