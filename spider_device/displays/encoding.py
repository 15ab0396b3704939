"""Palette pixels into a TFT's bytes, by table look-up."""

from functools import lru_cache

from PIL import Image


def rgb565(image: Image.Image) -> bytes:
    high, low = _tables(bytes(image.getpalette() or ()))
    inks = image.tobytes()
    pixels = bytearray(2 * len(inks))
    pixels[0::2], pixels[1::2] = inks.translate(high), inks.translate(low)
    return bytes(pixels)


def rgb666(image: Image.Image) -> bytes:
    """Three bytes a pixel, of which the controller reads the top six bits."""
    return image.convert("RGB").tobytes()


@lru_cache(maxsize=2)
def _tables(palette: bytes) -> tuple[bytes, bytes]:
    colours = zip(palette[0::3], palette[1::3], palette[2::3], strict=True)
    words = [(red >> 3) << 11 | (green >> 2) << 5 | blue >> 3 for red, green, blue in colours]
    words += [0] * (256 - len(words))
    return bytes(word >> 8 for word in words), bytes(word & 0xFF for word in words)
