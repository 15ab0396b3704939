"""Pixel fonts, set proportionally: Norwegian needs the room."""

from functools import cache, lru_cache

from PIL import Image, ImageFont

from spider_device.files import shipped

# In the smallest font these could be taken for others: å for 8, g for 9, 0 for o, m for n.
_CLEARER = {
    "å": ".##. .... .##. ...# .### #..# .### ....",
    "g": ".... .... .... .### #..# .### ...# .##.",
    "0": ".... .##. #..# #..# #..# #..# .##. ....",
    "ø": "..... ..... ....# .###. #.#.# ##..# .###. #....",
    "%": "..... ##..# ##.#. ..#.. ..#.. .#.## #..## .....",
    "M": "..... #...# ##.## #.#.# #...# #...# #...# .....",
    "W": "..... #...# #...# #...# #.#.# ##.## #...# .....",
}


class Font:
    def __init__(self, name: str) -> None:
        self.cell, self.height = map(int, name.rstrip("B").split("x"))
        self._bold = name.endswith("B")
        # The basic engine gives the same pixels in every Pillow release.
        self._face = ImageFont.truetype(
            str(shipped("fonts") / f"{name}.pcf"), self.height, layout_engine=ImageFont.Layout.BASIC
        )
        self._glyphs: dict[str, Image.Image] = {}
        self.cap_top, self.baseline = (self.glyph("H").getbbox() or (0, 0, 0, 0))[1::2]

    def glyph(self, char: str) -> Image.Image:
        if char not in self._glyphs:
            self._glyphs[char] = self._draw(char)
        return self._glyphs[char]

    def _draw(self, char: str) -> Image.Image:
        cell = Image.new("L", (self.cell, self.height))
        if char in ".:":
            # The fonts' own dots are little crosses.
            size = 1 + (self.height > 13 or self._bold)
            for y in (self.baseline - size, self.baseline - size - self.height // 3)[
                : 1 + (char == ":")
            ]:
                cell.paste(255, (1, y, 1 + size, y + size))
            return cell.crop((0, 0, size + 2 * (char == ":") + (char == "."), self.height))
        if self.cell == 5 and char in _CLEARER:
            return _drawn(_CLEARER[char])
        if char in "mwæMW" and self._bold and self.cell == 7:
            return _thickened(font("7x13").glyph(char))
        mask, offset = self._face.getmask2(char, "1")
        if mask.size[0] and mask.size[1]:
            cell.paste(Image.frombytes("L", mask.size, bytes(mask)), offset)
        # Digits share one width, so that a ticking clock moves nothing but its digits.
        if char.isdigit():
            return cell.crop((0, 0, self.cell - 1, self.height))
        box = cell.getbbox()
        return cell.crop((box[0], 0, box[2], self.height) if box else (0, 0, self.cell // 2, 1))

    def width(self, text: str) -> int:
        return max(0, sum(self.glyph(char).width + 1 for char in text) - 1)

    def shortened(self, text: str, width: int) -> str:
        while text and self.width(text + "…") > width:
            text = text[:-1]
        return text + "…"

    def middle(self, top: int, height: int) -> int:
        """The y at which capitals are centred in a strip."""
        return top + (height - (self.baseline - self.cap_top)) // 2 - self.cap_top

    def wrap(self, text: str, width: int) -> list[str]:
        lines: list[str] = []
        for paragraph in text.splitlines():
            line = ""
            for word in paragraph.split(" "):
                if line and self.width(f"{line} {word}") > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}".lstrip(" ")
            lines.append(line)
        return lines


def _drawn(rows: str) -> Image.Image:
    pixels = bytes(255 * (pixel == "#") for pixel in rows.replace(" ", ""))
    return Image.frombytes("L", (len(pixels) // 8, 8), pixels)


def _thickened(glyph: Image.Image) -> Image.Image:
    """Three bold stems don't fit the font's own cell, where an m reads as an n."""
    return glyph.resize((8, glyph.height), Image.Resampling.NEAREST)


@cache
def font(name: str) -> Font:
    return Font(name)


@lru_cache(maxsize=256)
def stencil(face: Font, text: str) -> Image.Image:
    image = Image.new("L", (max(1, face.width(text)), face.height))
    x = 0
    for char in text:
        image.paste(face.glyph(char), (x, 0))
        x += face.glyph(char).width + 1
    return image
