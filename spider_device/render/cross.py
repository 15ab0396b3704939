"""The cross that marks a touch, or asks for one."""

from spider_device.plane import Pixel
from spider_device.render.canvas import Canvas
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.ui.views import CrossView

_ARM = 12


def draw_cross_view(canvas: Canvas, view: CrossView, layout: Layout, theme: Theme) -> None:
    """Draw the cross to touch, and words that lie clear of every cross."""
    canvas.fill(0, 0, layout.width, layout.height, theme.bar)
    face = layout.body
    for index, line in enumerate(view.lines):
        y = layout.height // 4 + index * (face.height + 1)
        canvas.centred(0, layout.width, y, line, face, theme.soft if index else theme.text)
    draw_cross(canvas, view.cross, theme)


def draw_cross(canvas: Canvas, point: Pixel, theme: Theme) -> None:
    """Draw a cross with an edge, so that it shows on any colour."""
    x, y = point
    for edge, ink in ((2, theme.bar), (1, theme.accent)):
        reach = _ARM + edge
        canvas.fill(x - reach, y - edge, 2 * reach + 1, 2 * edge + 1, ink)
        canvas.fill(x - edge, y - reach, 2 * edge + 1, 2 * reach + 1, ink)
