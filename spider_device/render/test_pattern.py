"""The test pattern: all four edges, which way is up, named colours, and the buttons."""

from spider_device.render.canvas import Canvas
from spider_device.render.layout import Layout
from spider_device.render.theme import INK, Theme
from spider_device.ui.views import TestPatternView


def draw_test_pattern(canvas: Canvas, view: TestPatternView, layout: Layout, theme: Theme) -> None:
    width, height, face = layout.width, layout.height, layout.body
    # A shifted picture loses one of these lines.
    canvas.fill(0, 0, width, height, theme.text)
    canvas.fill(1, 1, width - 2, height - 2, theme.bar)
    canvas.arrow(width // 2, 3, layout.arrow_height + 2, theme.text)
    canvas.centred(0, width, layout.arrow_height + 6, view.top, face, theme.text)
    left, room, band = 5, width - 10, height // 4
    pitch = room // len(view.colours)
    for index, (name, colour, _) in enumerate(view.colours):
        ink = (
            INK.get(f"pure_{colour}", INK[colour]) if not theme.mono else 255 * (colour == "white")
        )
        x, tall = left + index * pitch, band - face.height - 4
        canvas.fill(x + 1, band, pitch - 2, tall, theme.text)
        canvas.fill(x + 2, band + 1, pitch - 4, tall - 2, ink)
        # On the narrowest panel the names would touch, so every other one goes above.
        above = layout.narrow and index % 2
        y = band - face.height if above else band + tall + 1
        canvas.centred(x - 4, pitch + 8, y, name, face, theme.text)
    small = layout.small
    widths = [
        max(small.width(label), small.width("00" if layout.narrow else "00x")) + 5
        for label, *_ in view.buttons
    ]
    spare = (room - sum(widths)) // len(widths)
    x, y, tall = left, 2 * band + 2, 2 * small.height + 6
    for index, (label, count, _) in enumerate(view.buttons):
        size, ink = widths[index] + spare, theme.on_accent if index == view.last else theme.text
        if index == view.last:
            canvas.fill_rounded(x + 1, y, size - 2, tall, theme.accent)
        else:
            canvas.outline(x + 1, y, size - 2, tall, theme.line)
        canvas.centred(x, size, y + 2, label, small, ink)
        canvas.centred(x, size, y + 3 + small.height, count.rstrip("x" * layout.narrow), small, ink)
        x += size
    lines = layout.label.wrap(view.help, room)
    for index, line in enumerate(lines):
        y = height - 4 - (len(lines) - index) * layout.label.height
        canvas.centred(left, room, y, line, layout.label, theme.text)
