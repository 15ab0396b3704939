"""Smooth shapes, shadows and print, of which Pillow draws only the jagged kind by itself."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import pygame
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont
from pygame import Rect

from spider_device.simulator.layout import Point, Size

_FINER = 4
_FONT = Path(pygame.__file__).with_name("freesansbold.ttf")


def drawn(size: Size, draw: Callable[[ImageDraw.ImageDraw, int, int], object]) -> Image.Image:
    """A mask, which `draw` makes at a larger width and height."""
    mask = Image.new("L", (size[0] * _FINER, size[1] * _FINER))
    draw(ImageDraw.Draw(mask), *mask.size)
    return mask.reduce(_FINER)


def rounded(size: Size, radius: float | None = None) -> Image.Image:
    """A mask. With no radius, its ends are half circles."""
    (width, height), most = size, max(1, min(size) // 2)
    r = most if radius is None else max(1, min(most, round(radius)))
    disc = drawn((2 * r, 2 * r), lambda pen, w, h: pen.ellipse((0, 0, w - 1, h - 1), 255))
    mask = Image.new("L", size, 255)
    for left, x in ((0, 0), (r, width - r)):
        for top, y in ((0, 0), (r, height - r)):
            mask.paste(disc.crop((left, top, left + r, top + r)), (x, y))
    return mask


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def fill(image: Image.Image, at: Point, mask: Image.Image, top: str, bottom: str = "") -> None:
    """With one colour, or a fade down to a second."""
    if not bottom:
        image.paste(top, at, mask)
        return
    ramp = Image.linear_gradient("L").resize((1, mask.height))
    strip = Image.new("RGB", ramp.size, top)
    strip.paste(bottom, mask=ramp)
    image.paste(strip.resize(mask.size, Image.Resampling.NEAREST), at, mask)


def slab(image: Image.Image, box: Rect, radius: float | None, top: str, bottom: str = "") -> None:
    fill(image, box.topleft, rounded(box.size, radius), top, bottom)


def shadow(image: Image.Image, at: Point, mask: Image.Image, blur: float, depth: float) -> None:
    # Blurred small and then enlarged, which is as soft and far quicker.
    step, edge = max(1, int(blur / 3)), round(3 * blur)
    wide = mask.crop((-edge, -edge, mask.width + edge, mask.height + edge))
    small = wide.reduce(step).filter(ImageFilter.GaussianBlur(blur / step))
    soft = small.point(lambda value: value * depth).resize(wide.size, Image.Resampling.BILINEAR)
    image.paste("black", (at[0] - edge, at[1] - edge), soft)


def write(
    image: Image.Image, centre: Point, text: str, size: float, ink: str, room: float = 1e6
) -> None:
    """Capitals are centred. The print shrinks to fit the room."""
    size = min(size, size * room / max(1, _font(round(size)).getlength(text)))
    face = _font(max(6, int(size)))
    baseline = centre[1] - face.getbbox("H", anchor="ls")[1] / 2
    ImageDraw.Draw(image).text((centre[0], baseline), text, ink, face, anchor="ms")


def arrow(image: Image.Image, centre: Point, way: Point, size: float, ink: str) -> None:
    side, (x, y) = 2 * round(size / 2), way

    def draw(pen: ImageDraw.ImageDraw, width: int, _height: int) -> None:
        corners = [(0.7 * x, 0.7 * y), *((-0.5 * x + s * y, -0.5 * y + s * x) for s in (-0.8, 0.8))]
        pen.polygon([((1 + a) * width / 2, (1 + b) * width / 2) for a, b in corners], 255)

    fill(image, (centre[0] - side // 2, centre[1] - side // 2), drawn((side, side), draw), ink)


def to_surface(image: Image.Image) -> pygame.Surface:
    if image.mode == "RGBA":
        return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
    return pygame.image.frombytes(image.convert("RGB").tobytes(), image.size, "RGB")


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONT), size)
