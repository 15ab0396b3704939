"""The picture of the handheld on its desk, with the bar beneath."""

from collections.abc import Collection

from PIL import Image, ImageChops, ImageDraw
from pygame import Rect

from spider_device.boards.board import Board
from spider_device.buttons import Pad
from spider_device.simulator import brush, emblems
from spider_device.simulator.keyboard import CAPS
from spider_device.simulator.layout import ARROWS, BEZEL, CHIN, WING, Layout, Tool

_DESK, _DESK_FOOT, _TOOL, _TOOL_PRINT = "#2c3b46", "#131a21", "#2b3741", "#c9d3db"
_SHELL, _SHELL_FOOT, _SHELL_SIDE = "#f6f0e2", "#e3d9c3", "#b3a78d"
_ETCHED, _PRINT, _GLASS, _BRASS = "#c9bda2", "#74694f", "#15171b", "#d2b26a"
_DARK_KEY = "#33373f"
_KEYS = {"select": "#cb2f3a", "back": "#2c55a8", "deal": "#1b7d4e", "hint": "#d9921a"}
_CORNER = 46


def draw_still(board: Board, layout: Layout) -> Image.Image:
    """All that never moves."""
    image = Image.new("RGB", layout.size, _DESK_FOOT)
    if layout.case:
        brush.fill(image, (0, 0), Image.new("L", layout.size, 255), _DESK, _DESK_FOOT)
        _draw_shell(image, layout.case, layout.unit)
        _draw_web(image, layout.case, layout.unit)
        _draw_glass(image, layout.panel, layout.unit)
    _draw_bar(image, board, layout.tools)
    return image


def draw_buttons(
    image: Image.Image, pad: Pad, boxes: dict[str, Rect], unit: float, held: Collection[str]
) -> None:
    """Those of one wing."""
    if set(boxes) == set(ARROWS):
        _draw_cross(image, boxes, unit, held)
        return
    for name, box in boxes.items():
        _draw_key(image, name, pad.labels[name], box, unit, name in held)


def _grown(box: Rect, by: float) -> Rect:
    return box.inflate(2 * round(by), 2 * round(by))


def _draw_shell(image: Image.Image, case: Rect, unit: float) -> None:
    outline = brush.rounded(case.size, _CORNER * unit)
    brush.shadow(image, case.move(0, 11 * unit).topleft, outline, 9 * unit, 0.7)
    brush.fill(image, case.move(0, 5 * unit).topleft, outline, _SHELL_SIDE)
    brush.fill(image, case.topleft, outline, "#fffdf6", "#d3c8af")
    brush.slab(image, _grown(case, -3 * unit), (_CORNER - 3) * unit, _SHELL, _SHELL_FOOT)
    inner = _grown(case, -27 * unit)
    for centre in (inner.topright, inner.bottomleft, inner.bottomright):
        screw = Rect(centre, (0, 0))
        brush.slab(image, _grown(screw, 6 * unit), None, _SHELL_SIDE, "#fffdf6")
        brush.slab(image, _grown(screw, 4.6 * unit), None, "#ecd596", "#a5823a")
        brush.slab(image, _grown(screw, 1.8 * unit), None, "#4a3a17", "#7a6128")


def _draw_web(image: Image.Image, case: Rect, unit: float) -> None:
    """Etched into the corner, as far as the buttons leave room."""
    face = _grown(case, -3 * unit)
    side = round(min((WING - 6) * unit, case.height / 2 - 66 * unit))
    corner = brush.rounded((2 * side, 2 * side), (_CORNER - 3) * unit).crop((0, 0, side, side))
    threads = ImageChops.multiply(emblems.web(side, 0.9 * unit), corner)
    brush.fill(image, face.move(0, max(1, 0.7 * unit)).topleft, threads, "#fffdf6")
    brush.fill(image, face.topleft, threads, _ETCHED)
    if case.height > 340 * unit:
        x, y = case.x + WING * unit / 2, case.centery + case.height / 4 + 14 * unit
        body = emblems.spider(round(40 * unit))
        at = Rect((0, 0), body.size).move(x - body.width / 2, y - body.height / 2)
        brush.fill(image, at.move(0, max(1, 0.7 * unit)).topleft, body, "#fffdf6")
        brush.fill(image, at.topleft, body, _SHELL_SIDE)


def _draw_glass(image: Image.Image, screen: Rect, unit: float) -> None:
    glass = _grown(screen, BEZEL * unit)
    glass.height += round((CHIN - BEZEL) * unit)
    brush.slab(image, _grown(glass, 2 * unit), 14 * unit, _SHELL_SIDE, "#fffdf6")
    brush.slab(image, glass, 12 * unit, "#2b2e35", _GLASS)
    brush.slab(image, _grown(screen, 1.5 * unit), 2 * unit, "#050506")
    middle = (screen.bottom + glass.bottom) // 2
    brush.write(image, (glass.centerx, middle), "S   P   I   D   E   R", 10 * unit, _BRASS)
    for side in (-1, 1):
        rule = Rect(0, 0, min(60 * unit, screen.width / 2 - 60 * unit), max(1, 0.7 * unit))
        rule.center = (round(glass.centerx + side * (56 * unit + rule.width / 2)), middle)
        if rule.width > 0:
            image.paste(brush.mix(_BRASS, _GLASS, 0.55), (*rule.topleft, *rule.bottomright))


def _draw_cross(
    image: Image.Image, arms: dict[str, Rect], unit: float, held: Collection[str]
) -> None:
    bars = [arms["left"].union(arms["right"]), arms["up"].union(arms["down"])]
    whole = bars[0].union(bars[1])

    def outline(inset: float) -> Image.Image:
        mask = Image.new("L", whole.size)
        for bar in (_grown(bar, -inset).move(-whole.x, -whole.y) for bar in bars):
            mask.paste(255, bar.topleft, brush.rounded(bar.size, 6 * unit - inset))
        return mask

    brush.slab(image, _grown(whole, 8 * unit), None, "#d5cab1", "#fbf7ec")
    brush.shadow(image, whole.move(0, 4 * unit).topleft, outline(0), 2.2 * unit, 0.45)
    brush.fill(image, whole.move(0, 2.5 * unit).topleft, outline(0), "#121417")
    brush.fill(image, whole.topleft, outline(0), "#6a707b", "#2a2d33")
    brush.fill(image, whole.topleft, outline(1.2 * unit), "#444952", "#2b2e35")
    brush.slab(image, _grown(Rect(whole.center, (0, 0)), 9 * unit), None, "#292c32", "#40454d")
    for name, box in arms.items():
        ink = "#ffd318" if name in held else "#a9b0bb"
        brush.arrow(image, box.center, ARROWS[name], 14 * unit, ink)


def _draw_key(
    image: Image.Image, name: str, label: str, box: Rect, unit: float, held: bool
) -> None:
    colour, outline = _KEYS.get(name, _DARK_KEY), brush.rounded(box.size)
    base = box.move(0, 2.5 * unit)
    brush.slab(image, _grown(box.union(base), 2 * unit), None, "#c4b89d", "#fffdf6")
    if not held:
        brush.shadow(image, base.move(0, 1.5 * unit).topleft, outline, 1.8 * unit, 0.4)
    brush.fill(image, base.topleft, outline, brush.mix(colour, "black", 0.45))
    cap, colour = (base, brush.mix(colour, "black", 0.2)) if held else (box, colour)
    brush.fill(image, cap.topleft, outline, brush.mix(colour, "white", 0.45), colour)
    faces = brush.mix(colour, "white", 0.14), brush.mix(colour, "black", 0.1)
    brush.slab(image, _grown(cap, -1.2 * unit), None, *faces)
    if name in ARROWS and not label.isalnum():
        brush.arrow(image, cap.center, ARROWS[name], 16 * unit, "white")
    else:
        size = max(10 * unit, 0.44 * box.height)
        brush.write(image, cap.center, label, size, "white", 0.75 * box.width)
    brush.write(image, (box.centerx, round(base.bottom + 9 * unit)), CAPS[name], 9 * unit, _PRINT)


def _draw_bar(image: Image.Image, board: Board, tools: dict[Tool, Rect]) -> None:
    name, side = tools[Tool.BOARD], tools[Tool.BOARD].height
    brush.slab(image, tools[Tool.PREVIOUS].union(tools[Tool.NEXT]), None, _TOOL)
    brush.write(image, name.center, board.title, 0.48 * side, _TOOL_PRINT, name.width)
    brush.arrow(image, tools[Tool.PREVIOUS].center, ARROWS["left"], 0.45 * side, _TOOL_PRINT)
    brush.arrow(image, tools[Tool.NEXT].center, ARROWS["right"], 0.45 * side, _TOOL_PRINT)

    def corners(pen: ImageDraw.ImageDraw, width: int, _height: int) -> None:
        pen.rectangle((0, 0, width - 1, width - 1), outline=255, width=width // 7)
        pen.rectangle((width * 0.36, 0, width * 0.64, width), 0)
        pen.rectangle((0, width * 0.36, width, width * 0.64), 0)

    brush.slab(image, tools[Tool.FULL_SCREEN], None, _TOOL)
    mark = _grown(tools[Tool.FULL_SCREEN], -0.28 * side)
    brush.fill(image, mark.topleft, brush.drawn(mark.size, corners), _TOOL_PRINT)
