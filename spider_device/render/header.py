"""The strip at the top of every screen: the stock and the score, or a title."""

from functools import lru_cache

from spider_device.engine.table import RUNS_TO_WIN
from spider_device.render.canvas import Canvas
from spider_device.render.fonts import Font
from spider_device.render.layout import Layout
from spider_device.render.sprites import NARROW, suit_sprite
from spider_device.render.theme import Theme
from spider_device.ui.views import Battery, Status, TableView


@lru_cache(maxsize=8)
def draw_piles(
    rows: int, cursor: bool, finished: tuple[str, ...], layout: Layout, theme: Theme
) -> Canvas:
    """The header without its figures: the stock on the left, the finished places on the right."""
    canvas = Canvas(layout.width, layout.header_height, theme.bar)
    top = 2 if layout.roomy else 1
    height = layout.header_height - 2 * top - (theme.mono and not layout.roomy)
    if cursor:
        canvas.fill_rounded(0, 0, stock_width(layout), height + 2 * top, theme.accent)
    inverted = theme.mono and cursor
    ink, edge = (theme.card, theme.back) if inverted else (theme.back, theme.back_edge)
    card, x = layout.icon_height + 3 - layout.narrow, 2
    # A card for each row, and their count on the top one.
    for x in range(2, 2 + 2 * min(rows, 5), 2):
        canvas.fill_rounded(x, top, card, height, edge)
        canvas.fill(x + 1, top + 1, card - 2, height - 2, ink)
    if rows:
        face, count = layout.label, theme.back if inverted else theme.card
        canvas.centred(x, card, face.middle(top, height), str(rows), face, count)
    else:
        canvas.outline(2, top, card, height, theme.line)
    # On one bit the places stand edge to edge, which leaves white around a club.
    width = _place_pitch(layout) - 1 + theme.mono
    for place in range(RUNS_TO_WIN):
        x = place_x(place, layout)
        if place >= len(finished) or theme.mono:
            canvas.outline(x, top, width, height, theme.line)
        else:
            canvas.fill(x - layout.narrow, top, width + 2 * layout.narrow, height, theme.card)
    for place, suit in enumerate(finished):
        mark = suit_sprite(suit, _place_suit(layout), theme.mono)
        x = place_x(place, layout) + (width - mark.width) // 2
        canvas.stamp(x, top + (height - mark.height) // 2, mark, theme.ink(suit))
    return canvas


def stock_width(layout: Layout) -> int:
    return layout.icon_height + 15 - layout.narrow


def place_x(place: int, layout: Layout) -> int:
    return layout.width - 1 - (RUNS_TO_WIN - place) * _place_pitch(layout)


def _place_suit(layout: Layout) -> int:
    return NARROW if layout.narrow else layout.icon_height if layout.width >= 320 else 7


def _place_pitch(layout: Layout) -> int:
    return 6 if layout.narrow else _place_suit(layout) + 3 + (layout.width >= 400)


def draw_figures(canvas: Canvas, view: TableView, layout: Layout, theme: Theme) -> None:
    """The score, the moves, the time and the status marks, between the stock and the places."""
    left = stock_width(layout) + 4 - 2 * layout.narrow
    right = draw_status(canvas, place_x(0, layout) - 4, view.status, layout, theme)
    score, moves, time = view.score, view.moves, view.time

    def fits(face: Font, *figures: str) -> bool:
        widths = [face.width(figure) + face.cell_width + 1 for figure in figures if figure]
        return sum(widths) - face.cell_width - 1 <= right - left

    face = layout.label if fits(layout.label, score, time) else layout.small
    # What has no room is left out, the least needed first.
    moves = moves if fits(face, score, moves, time) else ""
    score = score if fits(face, score, time) else ""
    y = face.middle(0, layout.header_height - (theme.mono and not layout.roomy))
    slack = max(0, min(12, (right - left - face.width("0000 p 000 moves 0:00:00")) // 4))
    # Each is anchored at an end, so that a tick of the clock moves nothing else.
    start = canvas.text(left + slack, y, score, face, theme.text, right - left)
    end = right - slack - face.width(time)
    canvas.text(end, y, time, face, theme.text)
    canvas.centred(start, end - start, y, moves, face, theme.soft)


def draw_status(canvas: Canvas, right: int, status: Status, layout: Layout, theme: Theme) -> int:
    """Draw leftwards from `right`, and return where the free room ends."""
    height = layout.icon_height + 2
    top = (layout.header_height - height) // 2
    if status.warning:
        right -= 9
        canvas.fill_rounded(right + 3, top, 6, height, theme.accent)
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
    canvas.fill(0, 0, layout.width, layout.header_height, theme.bar)
    right = draw_status(canvas, layout.width - layout.margin, status, layout, theme)
    face = layout.heading if layout.heading.width(title) <= right - layout.margin else layout.small
    y = face.middle(0, layout.header_height - 2 * theme.mono)
    if theme.mono:
        # Where the tails of g and p would touch the line, it starts after the title.
        tight = y + face.height >= layout.header_height - 1
        left = tight * (layout.margin + face.width(title) + 3)
        canvas.fill(left, layout.header_height - 1, layout.width - left, 1, theme.line)
    canvas.text(layout.margin, y, title, face, theme.text, right - layout.margin)
