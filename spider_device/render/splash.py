"""What the panel shows while the game starts. It imports little, so that it comes soon."""

from PIL import Image

from spider_device.render.fonts import font, stencil
from spider_device.render.sprites import suit_sprite
from spider_device.render.theme import Theme, theme_for, to_frame
from spider_device.ui.views import Style

# Black and red by turns.
_SUITS = "SHCD"


def splash(width: int, height: int, mono: bool) -> Image.Image:
    """A frame with a row of four cards over the game's name."""
    theme = theme_for(mono, Style("red_black"))
    image = Image.new("L", (width, height), theme.felt)
    name = stencil(font("10x20"), "Spider")
    image.paste(theme.text, ((width - name.width) // 2, height // 2 + 8), name)
    _draw_cards(image, theme)
    return to_frame(image, mono)


def _draw_cards(image: Image.Image, theme: Theme) -> None:
    """A card for each suit, standing on the middle of the image."""
    suit_height = 26 if image.width >= 240 else 18
    pitch = suit_height + 10
    left = image.width // 2 - len(_SUITS) * pitch // 2
    bottom = image.height // 2
    top = bottom - pitch - 4
    for index, suit in enumerate(_SUITS):
        x = left + index * pitch
        sprite = suit_sprite(suit, suit_height, theme.mono)
        image.paste(theme.card, (x + 2, top, x + pitch - 2, bottom))
        image.paste(theme.ink(suit), (x + (pitch - sprite.width) // 2, top + 7), sprite)
