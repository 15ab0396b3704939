"""What the panel shows while the game starts. It imports little, so that it comes soon."""

from PIL import Image

from spider_device.render.fonts import font, stencil
from spider_device.render.sprites import suit_sprite
from spider_device.render.theme import PALETTE, theme_for


def splash(width: int, height: int, mono: bool) -> Image.Image:
    theme, size = theme_for(mono, "red_black"), 26 if width >= 240 else 18
    image, name = Image.new("L", (width, height), theme.felt), stencil(font("10x20"), "Spider")
    image.paste(theme.text, ((width - name.width) // 2, height // 2 + 8), name)
    pitch = size + 10
    for place, suit in enumerate("SHCD"):
        mark, x = suit_sprite(suit, size, mono), width // 2 + (place - 2) * pitch
        top = height // 2 - pitch - 4
        image.paste(theme.card, (x + 2, top, x + pitch - 2, top + pitch + 4))
        image.paste(theme.ink(suit), (x + (pitch - mark.width) // 2, top + 7), mark)
    if mono:
        return image.convert("1", dither=Image.Dither.NONE)
    image.putpalette(PALETTE)
    return image
