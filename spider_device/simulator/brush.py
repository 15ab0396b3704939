"""Smooth shapes, shadows and print, of which Pillow draws only the jagged kind by itself."""

from collections.abc import Callable
from functools import lru_cache
from math import inf

import pygame
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont
from pygame import Rect

from spider_device.files import shipped
from spider_device.plane import Pixel, Size
from spider_device.render.big import shapes

_FONT = shipped("fonts") / "Inter-SemiBold.otf"
_SMALLEST_PRINT = 6

Pen = ImageDraw.ImageDraw


def smooth_mask(side: int, draw: Callable[[Pen, int], None]) -> Image.Image:
    """Return a square mask with smooth edges. `draw` gets a pen, and the larger side to draw at."""
    return shapes.smooth_mask((side, side), lambda pen: draw(pen, side * shapes.FINER))


def rounded(size: Size, radius: float | None = None) -> Image.Image:
    """The mask of a rectangle with round corners. With no radius, its ends are half circles."""
    return shapes.rounded(size, min(size) if radius is None else radius)


def grown(box: Rect, by: float) -> Rect:
    """Return the box with so much more on every side, or if that is negative, less."""
    return box.inflate(2 * round(by), 2 * round(by))


def around(centre: Pixel, radius: float) -> Rect:
    """Return the box of a circle."""
    return grown(Rect(centre, (0, 0)), radius)


def mix(colour: str, other: str, share: float) -> str:
    """Return the colour that lies this share of the way to the other."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    parts = (round(start + (end - start) * share) for start, end in pairs)
    return "#" + "".join(f"{part:02x}" for part in parts)


def fill(image: Image.Image, at: Pixel, mask: Image.Image, top: str, bottom: str = "") -> None:
    """Paint a mask's shape in one colour, or in a fade down to a second."""
    if not bottom:
        image.paste(top, at, mask)
        return
    ramp = Image.linear_gradient("L").resize((1, mask.height))
    strip = Image.new("RGB", ramp.size, top)
    strip.paste(bottom, mask=ramp)
    image.paste(strip.resize(mask.size, Image.Resampling.NEAREST), at, mask)


def slab(image: Image.Image, box: Rect, radius: float | None, top: str, bottom: str = "") -> None:
    """Paint a box with round corners, as `rounded` shapes it and `fill` colours it."""
    fill(image, box.topleft, rounded(box.size, radius), top, bottom)


def shadow(image: Image.Image, at: Pixel, mask: Image.Image, blur: float, depth: float) -> None:
    """Paint the soft shadow of a mask's shape. A depth of 1 is black."""
    x, y = at
    margin = round(3 * blur)
    padded = mask.crop((-margin, -margin, mask.width + margin, mask.height + margin))
    # Blurred small and then enlarged, which is as soft and far quicker.
    reduction = max(1, int(blur / 3))
    small = padded.reduce(reduction).filter(ImageFilter.GaussianBlur(blur / reduction))
    soft = small.point(lambda value: value * depth).resize(padded.size, Image.Resampling.BILINEAR)
    image.paste("black", (x - margin, y - margin), soft)


def write(
    image: Image.Image, centre: Pixel, text: str, size: float, ink: str, room: float = inf
) -> None:
    """Write a line with its capitals centred. The print shrinks if it is wider than `room`."""
    x, y = centre
    width = _font(round(size)).getlength(text)
    if width > room:
        size = size * room / max(1, width)
    face = _font(max(_SMALLEST_PRINT, int(size)))
    _, cap_top, _, _ = face.getbbox("H", anchor="ls")
    ImageDraw.Draw(image).text((x, y - cap_top / 2), text, ink, face, anchor="ms")


def arrow(image: Image.Image, centre: Pixel, way: Pixel, size: float, ink: str) -> None:
    """Paint a triangle that points one of the ways in `ARROWS`."""
    across, down = way

    def draw(pen: Pen, side: int) -> None:
        # From the centre, in halves of the side.
        tip = (0.7 * across, 0.7 * down)
        base = [(-0.5 * across + out * down, -0.5 * down + out * across) for out in (-0.8, 0.8)]
        pen.polygon([((1 + x) * side / 2, (1 + y) * side / 2) for x, y in (tip, *base)], 255)

    box = around(centre, size / 2)
    fill(image, box.topleft, smooth_mask(box.width, draw), ink)


def to_surface(image: Image.Image) -> pygame.Surface:
    """Return a Pillow picture as a pygame surface."""
    if image.mode == "RGBA":
        return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    return pygame.image.frombytes(rgb.tobytes(), image.size, "RGB")


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONT), size)
