"""The strip at the top of every screen: the stock and the score, or a title."""

from functools import lru_cache

from spider_device.engine.table import RUNS_TO_WIN
from spider_device.render.canvas import Canvas
from spider_device.render.layout import Layout
from spider_device.render.sprites import suit_sprite
from spider_device.render.theme import Theme
from spider_device.ui.views import Battery, Status


@lru_cache(maxsize=8)
def draw_piles(
    rows: int, cursor: bool, finished: tuple[str, ...], layout: Layout, theme: Theme
) -> Canvas:
    """The header without its figures: the stock on the left, the finished places on the right."""
    canvas = Canvas(layout.width, layout.header, theme.bar)
    top = 2 if layout.roomy else 1
    height = layout.header - 2 * top - (not layout.roomy)
    width = stock_width(layout)
    if cursor:
        canvas.box(0, 0, width, layout.header - (not layout.roomy), theme.accent)
    inverted = theme.mono and cursor
    ink, edge = (theme.card, theme.back) if inverted else (theme.back, theme.back_edge)
    card = layout.glyph + 2
    for row in range(min(rows, 5)):
        canvas.box(2 + 2 * row, top, card, height, edge)
        canvas.fill(3 + 2 * row, top + 1, card - 2, height - 2, ink)
    if not rows:
        canvas.outline(2, top, card, height, theme.line)
    middle = layout.bar.middle(top, height)
    canvas.text(card + 12, middle, str(rows), layout.bar, theme.on_accent if cursor else theme.text)
    # On one bit the places stand edge to edge, which leaves white around a club.
    pitch, shared = _place_pitch(layout, theme), theme.mono
    for place in range(RUNS_TO_WIN):
        x = place_x(place, layout, theme)
        if place >= len(finished) or theme.mono:
            canvas.outline(x, top, pitch - 1 + shared, height, theme.line)
        else:
            canvas.box(x, top, pitch - 1, height, theme.card)
        if place < len(finished):
            suit = suit_sprite(finished[place], _place_glyph(layout), theme.mono)
            left = x + (pitch - 1 + shared - suit.width) // 2
            canvas.stamp(left, top + (height - suit.height) // 2, suit, theme.ink(finished[place]))
    return canvas


def stock_width(layout: Layout) -> int:
    return layout.glyph + 16 + layout.bar.cell


def _place_glyph(layout: Layout) -> int:
    return layout.glyph if layout.roomy else 7


def _place_pitch(layout: Layout, theme: Theme) -> int:
    return (
        max(9, _place_glyph(layout)) + 3 + (layout.width >= 400) + theme.mono * (layout.glyph < 13)
    )


def place_x(place: int, layout: Layout, theme: Theme) -> int:
    return layout.width - 1 - (RUNS_TO_WIN - place) * _place_pitch(layout, theme)


def draw_figures(
    canvas: Canvas, score: str, time: str, status: Status, layout: Layout, theme: Theme
) -> None:
    """The score, the time and the status marks, between the stock and the finished places."""
    left = stock_width(layout) + 3
    right = draw_status(canvas, place_x(0, layout, theme) - 3, status, layout, theme)
    face = layout.bar
    if face.width(f"{score} {time}") + 4 > right - left:
        face = layout.small
    y = face.middle(0, layout.header - (not layout.roomy))
    slack = max(0, min(12, (right - left - face.width("0000 p 0:00:00")) // 3))
    # Each is anchored at its outer end, so that neither moves when the other changes.
    time_x = right - slack - face.width(time)
    canvas.text(time_x, y, time, face, theme.text)
    canvas.text(left + slack, y, score, face, theme.text, time_x - left - slack - 2)


def draw_status(canvas: Canvas, right: int, status: Status, layout: Layout, theme: Theme) -> int:
    """Draw leftwards from `right`, and return where the free room ends."""
    height = layout.glyph + 2
    top = (layout.header - height) // 2
    if status.warning:
        right -= 9
        canvas.box(right + 3, top, 6, height, theme.accent)
        canvas.fill(right + 5, top + 1, 2, height - 5, theme.on_accent)
        canvas.fill(right + 5, top + height - 3, 2, 2, theme.on_accent)
    if status.battery:
        right -= 10
        _draw_battery(canvas, right + 3, top, height, status.battery, theme)
    return right


def _draw_battery(
    canvas: Canvas, x: int, y: int, height: int, battery: Battery, theme: Theme
) -> None:
    """Upright, to spare the header's width. A low one is empty but for a mark."""
    ink = theme.accent if battery.low or battery.charging else theme.soft
    canvas.fill(x + 2, y, 3, 1, ink)
    canvas.fill(x, y + 1, 7, height - 1, ink)
    canvas.fill(x + 1, y + 2, 5, height - 3, theme.bar)
    if battery.low:
        canvas.fill(x + 3, y + 3, 1, height - 7, ink)
        canvas.fill(x + 3, y + height - 3, 1, 1, ink)
    else:
        level = max(1, round((height - 3) * battery.percent / 100))
        canvas.fill(x + 1, y + height - 1 - level, 5, level, ink)


def draw_title(canvas: Canvas, title: str, status: Status, layout: Layout, theme: Theme) -> None:
    canvas.fill(0, 0, layout.width, layout.header, theme.bar)
    y = layout.heading.middle(0, layout.header - 2)
    if theme.mono:
        # Where the tails of g and p would touch the line, it starts after the title.
        tight = y + layout.heading.height >= layout.header - 1
        left = tight * (layout.margin + layout.heading.width(title) + 3)
        canvas.fill(left, layout.header - 1, layout.width - left, 1, theme.line)
    right = draw_status(canvas, layout.width - layout.margin, status, layout, theme)
    canvas.text(layout.margin, y, title, layout.heading, theme.text, right - layout.margin)
