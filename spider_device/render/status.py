"""The status marks in the header: a warning, and the battery."""

from spider_device.render.canvas import Canvas
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.ui.views import Battery, Status

_WARNING_WIDTH = 6
_BATTERY_WIDTH = 7
# To the left of each mark.
_GAP = 3


def draw_status(canvas: Canvas, right: int, status: Status, layout: Layout, theme: Theme) -> int:
    """Draw the marks leftwards from `right`, and return the x where the free room ends."""
    height = layout.icon_height + 2
    top = (layout.header_height - height) // 2
    if status.warning:
        _draw_warning(canvas, right - _WARNING_WIDTH, top, height, theme)
        right -= _WARNING_WIDTH + _GAP
    if status.battery:
        _draw_battery(canvas, right - _BATTERY_WIDTH, top, height, status.battery, theme)
        right -= _BATTERY_WIDTH + _GAP
    return right


def _draw_warning(canvas: Canvas, x: int, y: int, height: int, theme: Theme) -> None:
    """Draw a highlighted exclamation mark."""
    canvas.fill_rounded(x, y, _WARNING_WIDTH, height, theme.accent)
    canvas.fill(x + 2, y + 1, 2, height - 5, theme.on_accent)
    canvas.fill(x + 2, y + height - 3, 2, 2, theme.on_accent)


def _draw_battery(
    canvas: Canvas, x: int, y: int, height: int, battery: Battery, theme: Theme
) -> None:
    """Draw a battery, upright to spare the header's width."""
    ink = theme.accent if battery.low or battery.charging else theme.soft
    inside_width, inside_height = _BATTERY_WIDTH - 2, height - 3
    # The terminal, the case, and its empty inside.
    canvas.fill(x + 2, y, 3, 1, ink)
    canvas.fill(x, y + 1, _BATTERY_WIDTH, height - 1, ink)
    canvas.fill(x + 1, y + 2, inside_width, inside_height, theme.bar)
    if battery.low:
        # An exclamation mark, in place of the level.
        canvas.fill(x + 3, y + 3, 1, height - 7, ink)
        canvas.fill(x + 3, y + height - 3, 1, 1, ink)
    else:
        level = max(1, round(inside_height * battery.percent / 100))
        canvas.fill(x + 1, y + height - 1 - level, inside_width, level, ink)
