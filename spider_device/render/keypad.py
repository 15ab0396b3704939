"""The keypad on which a deal's number is typed."""

from spider_device.plane import Box
from spider_device.render.canvas import Canvas
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.render.title import draw_title
from spider_device.ui.events import Typed
from spider_device.ui.views import KEYS_IN_A_ROW, KeypadView, Status

# The number so far, two rows of digits, and the key that starts the game.
_ROWS = 4
_KEY_GAP = 3


def draw_keypad(canvas: Canvas, view: KeypadView, layout: Layout, theme: Theme) -> None:
    """Draw the digits typed so far, and the keys under them."""
    draw_title(canvas, view.title, Status(), layout, theme)
    row_height = min(3 * layout.heading.height, (layout.table_height - layout.margin) // _ROWS)
    key_pitch = layout.text_width // KEYS_IN_A_ROW
    top = layout.table_top + (layout.table_height - _ROWS * row_height) // 2
    _draw_number(canvas, view.digits, top, row_height, layout, theme)
    for index, key in enumerate(view.keys):
        row, across = divmod(index, KEYS_IN_A_ROW)
        x = layout.margin + across * key_pitch + 1
        y = top + (row + 1) * row_height
        # The key that starts the game has a whole row.
        width = key_pitch if key.isdigit() else KEYS_IN_A_ROW * key_pitch
        box = Box(x, y, width - _KEY_GAP, row_height - _KEY_GAP)
        _draw_key(canvas, key, box, index == view.selected, layout, theme)


def _draw_number(
    canvas: Canvas, digits: str, top: int, height: int, layout: Layout, theme: Theme
) -> None:
    """Write the digits so far, with a dash where the next one goes."""
    text, room = digits + "_", layout.text_width
    face = layout.heading if layout.heading.width(text) <= room else layout.small
    canvas.centred(layout.margin, room, face.middle(top, height), text, face, theme.accent)


def _draw_key(
    canvas: Canvas, key: str, box: Box, selected: bool, layout: Layout, theme: Theme
) -> None:
    """Draw one key, and make it clickable."""
    canvas.add_place(box, Typed(key if key.isdigit() else ""))
    if selected:
        canvas.fill_rounded(*box, theme.accent)
    else:
        canvas.outline(*box, theme.line)
    face, ink = layout.heading, theme.on_accent if selected else theme.text
    canvas.centred(box.x, box.width, face.middle(box.y, box.height), key, face, ink)
