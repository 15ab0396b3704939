"""The big table's colours: a theme's own, and the shades between them."""

from functools import cache

from spider_device.engine.cards import SUITS
from spider_device.render.big.shapes import mix
from spider_device.render.colours import BLACK, CORAL, SKY, THEMES, Colour
from spider_device.ui.views import Sign, Style


class Paints:
    """The colours of one style."""

    def __init__(self, style: Style) -> None:
        self.theme = theme = THEMES[style.theme]
        self._suits = dict(zip(SUITS, theme.suits_in(style.deck), strict=True))
        self.locked_card = mix(theme.card, self._suits["S"].locked_paper, 0.6)
        # Of a dialog, and of a button on it.
        self.panel = mix(theme.bar, theme.text, 0.04)
        self.button = mix(theme.bar, theme.text, 0.14)
        self.disabled = mix(theme.bar, theme.text, 0.36)
        # Where cards could lie, but none do.
        self.hollow = mix(theme.felt, BLACK, 0.2)

    def ink(self, suit: str, *, locked: bool = False) -> Colour:
        return self._suits[suit].locked_ink if locked else self._suits[suit].ink

    def sign(self, sign: Sign) -> Colour:
        return {Sign.MISTAKE: CORAL, Sign.GOOD_MOVE: self.theme.accent}.get(sign, SKY)


@cache
def paints_for(style: Style) -> Paints:
    """Return a style's colours.

    Each is made once, since the pictures that are cached go by its identity.
    """
    return Paints(style)
