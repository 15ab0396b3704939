"""The shapes of a review's moments. They differ in outline, so that one bit tells them apart."""

from PIL import ImageDraw

from spider_device.render.canvas import Canvas
from spider_device.ui.views import Sign


def draw_sign(canvas: Canvas, sign: Sign, x: int, y: int, radius: int, ink: int) -> None:
    """Draw a sign with its centre at x, y: a cross, a tick, or for luck, a triangle."""
    pen, width = ImageDraw.Draw(canvas.image), max(1, (radius + 1) // 2)
    left, top, right, bottom = x - radius, y - radius, x + radius, y + radius
    match sign:
        case Sign.MISTAKE:
            pen.line([(left, top), (right, bottom)], ink, width)
            pen.line([(left, bottom), (right, top)], ink, width)
        case Sign.GOOD_MOVE:
            pen.line([(left, y), (x - radius // 3, bottom), (right, top)], ink, width)
        case Sign.BAD_LUCK:
            pen.polygon([(left, top), (right, top), (x, bottom)], ink)
        case Sign.GOOD_LUCK:
            pen.polygon([(left, bottom), (right, bottom), (x, top)], outline=ink)
