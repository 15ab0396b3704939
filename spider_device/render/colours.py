"""The colours of each theme, and the one palette that has them all."""

from typing import NamedTuple

Colour = tuple[int, int, int]


class SuitColours(NamedTuple):
    ink: Colour
    locked_paper: Colour
    locked_ink: Colour


class Colours(NamedTuple):
    """The colours of one theme. `Theme` says what each is for."""

    felt: Colour
    bar: Colour
    text: Colour
    soft: Colour
    line: Colour
    accent: Colour
    card: Colour
    picked: Colour
    edge: Colour
    back: Colour
    back_edge: Colour
    caption: Colour
    on_caption: Colour
    # Black, red, blue and green. The green leans to blue, or red-green colour blindness would
    # make it the same as the red.
    suits: tuple[SuitColours, ...]

    def suits_in(self, deck: str) -> tuple[SuitColours, ...]:
        """Return each suit's colours in this deck, in the order of `SUITS`."""
        black, red, *_ = self.suits
        return self.suits if deck == "four_colour" else (black, red, red, black)


def is_dark(colour: Colour) -> bool:
    """Return whether it is nearer to black than to white."""
    return sum(colour) < sum(WHITE) / 2


BLACK, WHITE = (0, 0, 0), (255, 255, 255)
SKY, CORAL = (156, 186, 239), (255, 130, 123)
# For the test pattern.
PURE = {
    "red": (255, 0, 0),
    "green": (0, 255, 0),
    "blue": (0, 0, 255),
    "black": BLACK,
    "white": WHITE,
}

# Each colour is exact in RGB565, so a 16-bit panel shows the same picture as the window.
THEMES = {
    "green": Colours(
        felt=(16, 93, 57),
        bar=(8, 48, 33),
        text=WHITE,
        soft=(173, 215, 189),
        line=(74, 142, 107),
        accent=(255, 211, 24),
        card=WHITE,
        picked=(255, 235, 132),
        edge=(16, 40, 33),
        back=(33, 69, 165),
        back_edge=SKY,
        caption=(255, 235, 132),
        on_caption=BLACK,
        suits=(
            SuitColours(BLACK, (189, 195, 198), BLACK),
            SuitColours((206, 12, 8), (247, 190, 181), (148, 8, 0)),
            SuitColours((0, 73, 214), (181, 207, 247), (0, 40, 165)),
            SuitColours((0, 113, 90), (173, 219, 189), (0, 81, 66)),
        ),
    ),
    "dark": Colours(
        felt=(16, 20, 24),
        bar=(0, 4, 8),
        text=(214, 219, 222),
        soft=(148, 158, 173),
        line=(66, 77, 90),
        accent=(222, 170, 66),
        card=(57, 60, 74),
        picked=(74, 56, 8),
        edge=BLACK,
        back=(33, 44, 82),
        back_edge=(82, 101, 148),
        caption=(49, 44, 24),
        on_caption=(239, 227, 189),
        suits=(
            SuitColours((247, 247, 247), (33, 36, 41), (222, 223, 222)),
            SuitColours((255, 138, 99), (57, 28, 24), (239, 125, 90)),
            SuitColours((123, 174, 255), (24, 36, 66), (115, 162, 247)),
            SuitColours((57, 199, 165), (16, 48, 41), (41, 174, 148)),
        ),
    ),
    "contrast": Colours(
        felt=BLACK,
        bar=BLACK,
        text=WHITE,
        soft=WHITE,
        line=(156, 158, 156),
        accent=(255, 255, 0),
        card=WHITE,
        picked=(255, 255, 132),
        edge=BLACK,
        back=(0, 32, 140),
        back_edge=WHITE,
        caption=WHITE,
        on_caption=BLACK,
        suits=(
            SuitColours(BLACK, (206, 207, 206), BLACK),
            SuitColours((173, 0, 0), (206, 207, 206), (132, 0, 0)),
            SuitColours((0, 32, 206), (206, 207, 206), (0, 24, 165)),
            SuitColours((0, 93, 74), (206, 207, 206), (0, 69, 57)),
        ),
    ),
}


def _every_colour() -> list[Colour]:
    found = [BLACK, WHITE, SKY, CORAL, *PURE.values()]
    for *plain, suits in THEMES.values():
        found += [*plain, *(colour for suit in suits for colour in suit)]
    return list(dict.fromkeys(found))


# By ink. With one palette, a change of theme is to a panel just a change of pixels.
COLOURS = _every_colour()
INKS = {colour: ink for ink, colour in enumerate(COLOURS)}
PALETTE = bytes(part for colour in COLOURS for part in colour)
