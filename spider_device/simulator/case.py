"""The picture of the handheld on its desk, without its buttons."""

from PIL import Image, ImageChops
from pygame import Rect

from spider_device.simulator import brush, emblems
from spider_device.simulator.brush import around, grown
from spider_device.simulator.layout import BEZEL, CHIN, WING, Layout

# Where the light, which comes from above, catches an edge of the case.
GLINT = "#fffdf6"
# A pair of colours is a fade, from the top down.
_DESK_TOP, _DESK_FOOT = "#2c3b46", "#131a21"
_SHELL_FACE = ("#f6f0e2", "#e3d9c3")
_SHELL_BEVEL = (GLINT, "#d3c8af")
_SHELL_SIDE = "#b3a78d"
_RECESS = (_SHELL_SIDE, GLINT)
_SCREW_HEAD = ("#ecd596", "#a5823a")
_SCREW_SOCKET = ("#4a3a17", "#7a6128")
_ETCHED = "#c9bda2"
_GLASS_TOP, _GLASS_FOOT = "#2b2e35", "#15171b"
_PANEL_EDGE = "#050506"

# In units.
_CORNER, _BEVEL = 46, 3
# A lower case has no room for the spider under its buttons.
_HEIGHT_FOR_A_SPIDER = 340


def draw_case(layout: Layout) -> Image.Image:
    """Return a picture of the whole window, with the desk, and the case if there is room for it."""
    image = Image.new("RGB", layout.size, _DESK_FOOT)
    case, unit = layout.case, layout.unit
    if case:
        brush.fill(image, (0, 0), Image.new("L", layout.size, 255), _DESK_TOP, _DESK_FOOT)
        _draw_shell(image, case, unit)
        _draw_screws(image, case, unit)
        _draw_web(image, case, unit)
        if case.height > _HEIGHT_FOR_A_SPIDER * unit:
            _draw_spider(image, case, unit)
        _draw_glass(image, layout.panel, unit)
    return image


def _draw_shell(image: Image.Image, case: Rect, unit: float) -> None:
    """Draw the plastic from the desk up: its shadow, its side, its bevel and its face."""
    outline = brush.rounded(case.size, _CORNER * unit)
    brush.shadow(image, case.move(0, 11 * unit).topleft, outline, blur=9 * unit, depth=0.7)
    brush.fill(image, case.move(0, 5 * unit).topleft, outline, _SHELL_SIDE)
    brush.fill(image, case.topleft, outline, *_SHELL_BEVEL)
    brush.slab(image, grown(case, -_BEVEL * unit), (_CORNER - _BEVEL) * unit, *_SHELL_FACE)


def _draw_screws(image: Image.Image, case: Rect, unit: float) -> None:
    """Draw a screw in each corner but the web's."""
    inner = grown(case, -27 * unit)
    for centre in (inner.topright, inner.bottomleft, inner.bottomright):
        brush.slab(image, around(centre, 6 * unit), None, *_RECESS)
        brush.slab(image, around(centre, 4.6 * unit), None, *_SCREW_HEAD)
        brush.slab(image, around(centre, 1.8 * unit), None, *_SCREW_SOCKET)


def _draw_web(image: Image.Image, case: Rect, unit: float) -> None:
    """Etch a web into the top left corner, as far as the buttons leave room."""
    side = round(min((WING - 6) * unit, case.height / 2 - 66 * unit))
    corner = brush.rounded((2 * side, 2 * side), (_CORNER - _BEVEL) * unit).crop((0, 0, side, side))
    threads = ImageChops.multiply(emblems.web(side, thread=0.9 * unit), corner)
    _etch(image, grown(case, -_BEVEL * unit), threads, _ETCHED, unit)


def _draw_spider(image: Image.Image, case: Rect, unit: float) -> None:
    """Etch a spider into the left wing, below the buttons."""
    x, y = case.x + WING * unit / 2, case.centery + case.height / 4 + 14 * unit
    spider = emblems.spider(round(40 * unit))
    box = Rect((0, 0), spider.size).move(x - spider.width / 2, y - spider.height / 2)
    _etch(image, box, spider, _SHELL_SIDE, unit)


def _etch(image: Image.Image, box: Rect, mask: Image.Image, ink: str, unit: float) -> None:
    """Paint a mask at the box's top left, with the glint below it that a groove has."""
    brush.fill(image, box.move(0, _hairline(unit)).topleft, mask, GLINT)
    brush.fill(image, box.topleft, mask, ink)


def _draw_glass(image: Image.Image, panel: Rect, unit: float) -> None:
    """Draw the dark glass around the panel. Its chin has room for a line of words."""
    glass = grown(panel, BEZEL * unit)
    glass.height += round((CHIN - BEZEL) * unit)
    brush.slab(image, grown(glass, 2 * unit), 14 * unit, *_RECESS)
    brush.slab(image, glass, 12 * unit, _GLASS_TOP, _GLASS_FOOT)
    brush.slab(image, grown(panel, 1.5 * unit), 2 * unit, _PANEL_EDGE)


def _hairline(unit: float) -> float:
    return max(1, 0.7 * unit)
