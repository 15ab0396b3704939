"""The pictures of the handheld's buttons, up and held down."""

from collections.abc import Collection

from PIL import Image
from pygame import Rect

from spider_device.buttons import Pad
from spider_device.simulator import brush
from spider_device.simulator.brush import around, grown, mix
from spider_device.simulator.case import GLINT
from spider_device.simulator.keyboard import KEY_NAMES
from spider_device.simulator.layout import ARROWS

# A pair of colours is a fade, from the top down.
_CROSS_WELL = ("#d5cab1", "#fbf7ec")
_CROSS_SIDE = "#121417"
_CROSS_BEVEL = ("#6a707b", "#2a2d33")
_CROSS_FACE = ("#444952", "#2b2e35")
_CROSS_DIMPLE = ("#292c32", "#40454d")
_ARROW, _HELD_ARROW = "#a9b0bb", "#ffd318"
_BUTTON_WELL = ("#c4b89d", GLINT)
_COLOURS = {"select": "#cb2f3a", "back": "#2c55a8", "deal": "#1b7d4e", "hint": "#d9921a"}
_PLAIN_BUTTON = "#33373f"
_KEY_NAME = "#74694f"

# In units: how far a button stands above the case, and the width of the bevel around its face.
_TRAVEL, _BEVEL = 2.5, 1.2


def draw_wing(
    image: Image.Image, pad: Pad, boxes: dict[str, Rect], unit: float, held: Collection[str]
) -> None:
    """Draw the buttons of one wing. The four directions together are a cross."""
    if set(boxes) == set(ARROWS):
        _draw_cross(image, boxes, unit, held)
        return
    for name, box in boxes.items():
        _draw_button(image, name, pad.labels[name], box, unit, name in held)


def _draw_cross(
    image: Image.Image, arms: dict[str, Rect], unit: float, held: Collection[str]
) -> None:
    """Draw the cross from the case up. A held arm doesn't sink, but its arrow lights."""
    across, upright = arms["left"].union(arms["right"]), arms["up"].union(arms["down"])
    whole = across.union(upright)

    def shape(inset: float) -> Image.Image:
        mask = Image.new("L", whole.size)
        for bar in (across, upright):
            box = grown(bar, -inset).move(-whole.x, -whole.y)
            mask.paste(255, box.topleft, brush.rounded(box.size, 6 * unit - inset))
        return mask

    outline = shape(inset=0)
    brush.slab(image, grown(whole, 8 * unit), None, *_CROSS_WELL)
    brush.shadow(image, whole.move(0, 4 * unit).topleft, outline, blur=2.2 * unit, depth=0.45)
    brush.fill(image, whole.move(0, _TRAVEL * unit).topleft, outline, _CROSS_SIDE)
    brush.fill(image, whole.topleft, outline, *_CROSS_BEVEL)
    brush.fill(image, whole.topleft, shape(inset=_BEVEL * unit), *_CROSS_FACE)
    brush.slab(image, around(whole.center, 9 * unit), None, *_CROSS_DIMPLE)
    for name, box in arms.items():
        ink = _HELD_ARROW if name in held else _ARROW
        brush.arrow(image, box.center, ARROWS[name], 14 * unit, ink)


def _draw_button(
    image: Image.Image, name: str, label: str, box: Rect, unit: float, held: bool
) -> None:
    """Draw a round button from the case up, with the name of its key beneath it."""
    colour = _COLOURS.get(name, _PLAIN_BUTTON)
    outline = brush.rounded(box.size)
    base = box.move(0, _TRAVEL * unit)
    brush.slab(image, grown(box.union(base), 2 * unit), None, *_BUTTON_WELL)
    if not held:
        brush.shadow(image, base.move(0, 1.5 * unit).topleft, outline, blur=1.8 * unit, depth=0.4)
    brush.fill(image, base.topleft, outline, mix(colour, "black", 0.45))
    cap = box
    if held:
        # A held button sinks onto its base, into the shade.
        cap, colour = base, mix(colour, "black", 0.2)
    brush.fill(image, cap.topleft, outline, mix(colour, "white", 0.45), colour)
    face = (mix(colour, "white", 0.14), mix(colour, "black", 0.1))
    brush.slab(image, grown(cap, -_BEVEL * unit), None, *face)
    _draw_label(image, name, label, cap, unit)
    beneath = (box.centerx, round(base.bottom + 9 * unit))
    brush.write(image, beneath, KEY_NAMES[name], 9 * unit, _KEY_NAME)


def _draw_label(image: Image.Image, name: str, label: str, cap: Rect, unit: float) -> None:
    """Write the board's own label on a button. A direction's symbol becomes a drawn arrow."""
    if name in ARROWS and not label.isalnum():
        brush.arrow(image, cap.center, ARROWS[name], 16 * unit, "white")
    else:
        size = max(10 * unit, 0.44 * cap.height)
        brush.write(image, cap.center, label, size, "white", room=0.75 * cap.width)
