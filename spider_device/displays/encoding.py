"""Pixels into a panel's bytes."""

from functools import lru_cache

from PIL import Image, ImageChops


def darkened(image: Image.Image, level: float) -> Image.Image:
    """A "P" picture as it looks with the backlight at this share of its power."""
    dark = image.copy()
    dark.putpalette(bytes(round(part * level ** (1 / 2.2)) for part in image.getpalette() or ()))
    return dark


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


class BitPacker:
    """Eight pixels to a byte. Pillow is slow at that, so only what has changed is packed again."""

    def __init__(self, invert: bool) -> None:
        self._invert = invert
        self._last: tuple[Image.Image, Image.Image] | None = None

    def pack(self, picture: Image.Image) -> Image.Image:
        """A picture in which each pixel is one of the panel's bytes."""
        if self._last is None:
            plane = self._packed(picture)
        else:
            before, plane = self._last
            if box := ImageChops.difference(before, picture).getbbox():
                left, top, right, bottom = box
                right = min(right + -right % 8, picture.width)
                part = self._packed(picture.crop((left - left % 8, top, right, bottom)))
                plane = plane.copy()
                plane.paste(part, (left // 8, top))
        self._last = picture, plane
        return plane

    def _packed(self, picture: Image.Image) -> Image.Image:
        bits = picture.tobytes("raw", "1;I" if self._invert else "1")
        return Image.frombytes("L", (-(-picture.width // 8), picture.height), bits)
