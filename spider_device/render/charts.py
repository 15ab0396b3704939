"""A game along the width of the screen: the timeline's bar, and the review's graph."""

from itertools import pairwise

from PIL import ImageDraw

from spider_device.render.canvas import Box, Canvas
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.ui.events import Seek
from spider_device.ui.views import Bar, Graph


def draw_bar(canvas: Canvas, bar: Bar, layout: Layout, theme: Theme) -> None:
    """A deal is a tall stroke, a finished run a diamond, and a turned card a short stroke."""
    top, height = layout.table_top + layout.table_height, layout.strip_height
    unit, longest = height // 13, max(max(turn for _, turn in bar.places), 1)
    left, width = 4 * unit, layout.width - 8 * unit - 1
    track, lower = top + 7 * unit, top + height - 2 * unit

    def x_of(turn: float) -> int:
        return left + round(width * turn / longest)

    canvas.fill(0, top, layout.width, height, theme.bar)
    canvas.fill(left, track, x_of(len(bar.marks)) - left + 1, 1, theme.soft)
    canvas.fill(left, track, x_of(bar.turn) - left + 1, unit + 1, theme.accent)
    others = [turn for lane, turn in bar.places if lane != bar.lane]
    if others:
        for x in range(x_of(max(others[0] - 1, 0)), x_of(others[-1]) + 1, 2):
            canvas.fill(x, lower, 1, unit, theme.soft)
    for turn, mark in enumerate(bar.marks):
        x = x_of(turn)
        if mark == "deal":
            canvas.fill(
                x - 1,
                top + unit,
                2 + unit,
                6 * unit,
                theme.luck,
            )
        elif mark == "run":
            canvas.diamond(x, top + 3 * unit, unit + 1, theme.text)
        elif mark:
            canvas.fill(x, track - 2 * unit, 1, 2 * unit, theme.soft)
    if bar.now is not None:
        canvas.fill(x_of(bar.now), track, 1, 3 * unit + 1, theme.text)
    canvas.arrow(x_of(bar.turn), track + 1, 4 * unit + (unit == 1), theme.accent)
    # The shown line is marked last and over the whole width, so that a drag stays on it.
    split = lower - unit if others else top + height
    for place, (lane, turn) in sorted(enumerate(bar.places), key=lambda x: x[1][0] == bar.lane):
        shown = lane == bar.lane
        start = 0 if place == 0 else x_of(turn - 0.5)
        y, end = (top, split) if shown else (split, top + height)
        canvas.add_place(Box(start, y, layout.width - start, end - y), Seek(place))


def draw_graph(canvas: Canvas, graph: Graph, box: Box, layout: Layout, theme: Theme) -> None:
    """Mistakes are solid marks and bad luck hollow ones. A band below shows what was winnable."""
    size, small = 2 + (not layout.narrow) + layout.roomy, layout.small
    labels = [(1.0, "100"), (0.5, "50"), (0.0, "0")] if not layout.narrow else []
    left = box.x + (small.width("100") + 3) * bool(labels) + size * layout.narrow
    width, top = box.x + box.width - left - size, box.y + size
    height = box.height - 2 * size - 2

    def point(turn: int) -> tuple[int, int]:
        x = left + round(width * turn / max(graph.turns, 1))
        return x, top + round(
            height * (1 - graph.chances[turn] if turn < len(graph.chances) else 1)
        )

    canvas.fill(left, top, width + 1, height + 1, theme.bar)
    for share, label in labels:
        y = top + round(height * (1 - share)) - small.height // 2
        canvas.text(left - 3 - small.width(label), y, label, small, theme.soft)
    points, draw = list(map(point, range(len(graph.chances)))), ImageDraw.Draw(canvas.image)
    if len(points) > 1 and not theme.mono:
        draw.polygon([(left, top + height), *points, (points[-1][0], top + height)], theme.line)
    for x in range(left, left + width + 1, 4):
        for y in (top, top + height // 2):
            canvas.fill(x, y, 1, 1, theme.soft)
    canvas.fill(left, top + height, width + 1, 1, theme.soft)
    for turn in graph.deals:
        for y in range(top, top + height, 4):
            canvas.fill(point(turn)[0], y, 1, 2, theme.luck)
    if graph.winnable is not None:
        canvas.fill(left, top + height + 2, point(graph.winnable)[0] - left + 2, 2, theme.text)
    if graph.chosen is not None:
        canvas.fill(point(graph.chosen)[0], box.y, 1, box.height, theme.accent)
    for ends in pairwise(points):
        draw.line(ends, theme.text, 1 + layout.roomy)
    for turn in graph.bad_luck:
        (x, y), reach = point(turn), size + (turn == graph.chosen)
        ink = theme.luck
        draw.ellipse((x - reach, y - reach, x + reach, y + reach), theme.bar, ink)
    for turn, chance in graph.mistakes:
        x, y, reach = (
            point(turn)[0],
            top + round(height * (1 - chance)),
            size + (turn == graph.chosen),
        )
        ink = theme.mistake
        draw.line((point(turn - 1), (x, y)), ink, 1 + layout.roomy)
        canvas.diamond(x, y, reach + 2, theme.mistake_rim)
        canvas.diamond(x, y, reach + 1, ink)
