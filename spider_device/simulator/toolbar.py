"""The picture of the toolbar: the way to the big table, the board's name, and full screen."""

from PIL import Image
from pygame import Rect

from spider_device.simulator import brush
from spider_device.simulator.layout import ARROWS, Tool

_PAPER, _INK = "#2b3741", "#c9d3db"
_STANDS_OUT = "#1b7d4e"


def draw_toolbar(
    image: Image.Image, board_title: str, switch_label: str, tools: dict[Tool, Rect]
) -> None:
    name, previous, following = tools[Tool.BOARD], tools[Tool.PREVIOUS], tools[Tool.NEXT]
    side = name.height
    brush.slab(image, previous.union(following), None, _PAPER)
    brush.write(image, name.center, board_title, 0.48 * side, _INK, room=name.width)
    brush.arrow(image, previous.center, ARROWS["left"], 0.45 * side, _INK)
    brush.arrow(image, following.center, ARROWS["right"], 0.45 * side, _INK)

    switch = tools[Tool.SWITCH]
    brush.slab(image, switch, None, _STANDS_OUT)
    brush.write(image, switch.center, switch_label, 0.48 * side, "white", room=0.85 * switch.width)

    full_screen = tools[Tool.FULL_SCREEN]
    brush.slab(image, full_screen, None, _PAPER)
    symbol = brush.grown(full_screen, -0.28 * side)
    brush.fill(image, symbol.topleft, brush.smooth_mask(symbol.width, _draw_corners), _INK)


def _draw_corners(pen: brush.Pen, side: int) -> None:
    """Draw the symbol for full screen: a square, with the middle of each side rubbed out."""
    pen.rectangle((0, 0, side - 1, side - 1), outline=255, width=side // 7)
    pen.rectangle((side * 0.36, 0, side * 0.64, side), 0)
    pen.rectangle((0, side * 0.36, side, side * 0.64), 0)
