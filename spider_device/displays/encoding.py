"""Pixels into a panel's bytes."""

import math
from functools import lru_cache

from PIL import Image, ImageChops

PIXELS_A_BYTE = 8
# The light that a pixel gives is about its value to this power.
_GAMMA = 2.2
_PALETTE_SIZE = 256


def darkened(image: Image.Image, level: float) -> Image.Image:
    """Return a "P" picture as it looks with the backlight at this share of its power.

    It stands in for dimming, where the backlight can't dim and in the window.
    """
    factor = level ** (1 / _GAMMA)
    dark = image.copy()
    dark.putpalette(bytes(round(part * factor) for part in image.getpalette() or ()))
    return dark


def rgb565(image: Image.Image) -> bytes:
    """Return a "P" picture at two bytes a pixel, the high one first."""
    high_bytes, low_bytes = _rgb565_tables(bytes(image.getpalette() or ()))
    inks = image.tobytes()
    pixels = bytearray(2 * len(inks))
    pixels[0::2] = inks.translate(high_bytes)
    pixels[1::2] = inks.translate(low_bytes)
    return bytes(pixels)


def rgb666(image: Image.Image) -> bytes:
    """Return a picture at three bytes a pixel, of which the controller reads the top six bits."""
    return image.convert("RGB").tobytes()


@lru_cache(maxsize=2)
def _rgb565_tables(palette: bytes) -> tuple[bytes, bytes]:
    """Two tables for bytes.translate, which give each ink's high byte and its low byte."""
    high_bytes, low_bytes = bytearray(_PALETTE_SIZE), bytearray(_PALETTE_SIZE)
    colours = zip(palette[0::3], palette[1::3], palette[2::3], strict=True)
    for ink, (red, green, blue) in enumerate(colours):
        # The top five bits of red, six of green and five of blue.
        word = (red >> 3) << 11 | (green >> 2) << 5 | (blue >> 3)
        high_bytes[ink], low_bytes[ink] = divmod(word, 256)
    return bytes(high_bytes), bytes(low_bytes)


def bytes_for(pixels: int) -> int:
    """Return how many bytes a row of so many one-bit pixels takes."""
    return math.ceil(pixels / PIXELS_A_BYTE)


class BitPacker:
    """Packs one-bit pictures into planes: "L" images in which a pixel is one of the panel's bytes.

    Pillow is slow at packing, so only what has changed since the last picture is packed again.
    """

    def __init__(self, invert: bool) -> None:
        self._raw_mode = "1;I" if invert else "1"
        self._picture: Image.Image | None = None
        self._plane: Image.Image | None = None

    def pack(self, picture: Image.Image) -> Image.Image:
        """Return the picture's plane. A plane that was returned earlier is never changed."""
        if self._picture is None or self._plane is None:
            self._plane = self._packed(picture)
        elif changed := ImageChops.difference(self._picture, picture).getbbox():
            left, top, right, bottom = changed
            # Widen the box to whole bytes.
            first_byte = left // PIXELS_A_BYTE
            left = first_byte * PIXELS_A_BYTE
            right = min(bytes_for(right) * PIXELS_A_BYTE, picture.width)
            part = self._packed(picture.crop((left, top, right, bottom)))
            self._plane = self._plane.copy()
            self._plane.paste(part, (first_byte, top))
        self._picture = picture
        return self._plane

    def _packed(self, picture: Image.Image) -> Image.Image:
        bits = picture.tobytes("raw", self._raw_mode)
        return Image.frombytes("L", (bytes_for(picture.width), picture.height), bits)
