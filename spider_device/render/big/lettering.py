"""Words in a smooth font. Suits and a remark's arrows are drawn among them as shapes."""

import re
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from spider_device.files import shipped
from spider_device.render.big.icons import icon
from spider_device.render.big.shapes import suit_mask
from spider_device.render.fonts import SUIT_SIGNS, wrapped
from spider_device.ui.views import DASHED_ARROW, SOLID_ARROW

_ARROWS = {DASHED_ARROW: "dashed", SOLID_ARROW: "solid"}
_SHAPES = re.compile(f"([{''.join(SUIT_SIGNS)}{''.join(_ARROWS)}])")


class Face:
    """One font at one size."""

    def __init__(self, name: str, size: int) -> None:
        path = shipped("fonts") / f"{name}.otf"
        self._font = ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
        self.size, self.height = size, round(size * 1.4)
        self.cap_height = -int(self._font.getbbox("H" if "Inter" in name else "K", anchor="ls")[1])
        # So that the capitals are in the middle of the line.
        self._baseline = (self.height + self.cap_height) // 2
        # To measure a word takes nearly as long as to draw it.
        self._width = lru_cache(maxsize=512)(self._measure)

    def width(self, text: str) -> int:
        return sum(self._width(part) for part in _SHAPES.split(text))

    def wrap(self, text: str, width: int) -> list[str]:
        return wrapped(text, width, self.width)

    def pieces(self, text: str) -> list[tuple[int, str, Image.Image]]:
        """Return each stretch of letters and each shape: its x, its text and its mask."""
        pieces, x = [], 0
        for part in filter(None, _SHAPES.split(text)):
            pieces.append((x, part, _mask(self, part)))
            x += self._width(part)
        return pieces

    def draw(self, part: str) -> Image.Image:
        """Return the mask of letters alone, or of one shape."""
        mask = Image.new("L", (self._width(part) + self.size // 4, self.height))
        if part in SUIT_SIGNS:
            shape = suit_mask(SUIT_SIGNS[part], self.cap_height + self.size // 10)
            mask.paste(shape, (self.size // 14, (self.height - shape.height) // 2))
        elif part in _ARROWS:
            shape = icon(_ARROWS[part], self.height)
            mask.paste(shape, (0, 0))
        else:
            ImageDraw.Draw(mask).text((0, self._baseline), part, 255, self._font, "ls")
        return mask

    def _measure(self, part: str) -> int:
        if part in SUIT_SIGNS:
            return self.cap_height + self.size // 5
        return (
            self.height + self.size // 4 if part in _ARROWS else round(self._font.getlength(part))
        )


@lru_cache(maxsize=24)
def face(size: float, *, bold: bool = False) -> Face:
    return Face("Inter-SemiBold" if bold else "Inter-Regular", round(size))


@lru_cache(maxsize=256)
def rank_mask(rank: str, height: int) -> Image.Image:
    """Return a rank that is about so high, cut down to its ink. A ten is narrowed."""
    mask = _rank_face(height).draw("10" if rank == "T" else rank)
    mask = mask.crop(mask.getbbox())
    if rank == "T":
        return mask.resize((round(mask.width * 0.85), mask.height), Image.Resampling.BOX)
    return mask


@lru_cache(maxsize=16)
def _rank_face(height: int) -> Face:
    # Its capitals are about 0.71 of its size.
    return Face("RobotoSlab-Bold", round(height / 0.71))


@lru_cache(maxsize=512)
def _mask(face: Face, part: str) -> Image.Image:
    return face.draw(part)
