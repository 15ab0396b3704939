"""The strip at the bottom of every screen: what the buttons do, or a notice."""

from functools import lru_cache
from itertools import product

from spider_device.buttons import Press
from spider_device.plane import Box
from spider_device.render.canvas import Canvas
from spider_device.render.fonts import Font
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.ui.views import Footer, Key

_MARGIN = 2
# On either side of a chip's words, and between the chip and the action.
_CHIP_PAD = 2
# Between two keys.
_LEAST_GAP, _WIDEST_GAP = 5, 12
# Keys with a `spare` below this are worth smaller print. The others are dropped first.
_DROPPED_FIRST = 2

_Row = list[Key]


@lru_cache(maxsize=32)
def draw_footer(footer: Footer, layout: Layout, theme: Theme) -> Canvas:
    """Return the picture of a footer. A notice hides the keys, but for one that it offers."""
    canvas = Canvas(layout.width, layout.footer_height, theme.bar)
    if theme.mono:
        canvas.fill(0, 0, layout.width, 1, theme.line)
    if footer.notice:
        _draw_notice(canvas, footer, layout, theme)
    else:
        face, rows = _fit_keys(footer.keys, layout)
        for line, row in enumerate(rows):
            _draw_row(canvas, row, line, face, layout, theme)
    return canvas


def draw_for_a_finger(canvas: Canvas, footer: Footer, layout: Layout, theme: Theme) -> None:
    """Draw the footer as large keys for a finger.

    A notice goes above them, so that they stay in reach.
    """
    top, height, count = layout.footer_top, layout.footer_height, len(footer.keys)
    if footer.notice:
        notice = draw_footer(Footer(notice=footer.notice, terse=footer.terse), layout, theme)
        canvas.paste(0, top - height, notice)
    canvas.fill(0, top, layout.width, height, theme.bar)
    for index, key in enumerate(footer.keys):
        left, right = layout.width * index // count, layout.width * (index + 1) // count
        canvas.fill_rounded(left + 1, top + 1, right - left - 2, height - 1, theme.soft)
        fits = layout.label.width(key.action) <= right - left - 4
        face = layout.label if fits else layout.small
        y = face.middle(top + 1, height - 1)
        canvas.centred(left + 1, right - left - 2, y, key.action, face, theme.bar)
        canvas.add_place(Box(left, top, right - left, height), Press(key.button, long=key.is_long))


def _draw_notice(canvas: Canvas, footer: Footer, layout: Layout, theme: Theme) -> None:
    """Draw the fullest words that fit, in the largest print. An offer ends the last line."""
    offer = [footer.offer] if footer.offer else []
    room, last = _room(layout), layout.footer_lines - 1
    for words, face in product(
        filter(None, (footer.notice, footer.terse)), (layout.label, layout.small)
    ):
        lines = face.wrap(words, room) if last else [words]
        offer_width = _row_width(offer, face) + _LEAST_GAP if offer else 0
        if len(lines) <= last or face.width(" ".join(lines[last:])) <= room - offer_width:
            break
    canvas.clipped += lines[last + 1 :]
    for line, part in enumerate(lines):
        its_room = room - offer_width if line == last else room
        canvas.text(_MARGIN, _line_y(line, face, layout), part, face, theme.accent, its_room)
    if offer:
        _draw_row(
            canvas, offer, last, face, layout, theme, x=_MARGIN + room - offer_width + _LEAST_GAP
        )


def _draw_row(
    canvas: Canvas, row: _Row, line: int, face: Font, layout: Layout, theme: Theme, x: int = _MARGIN
) -> None:
    """Draw a line of keys from x, spread over the room that there is. Each can be clicked."""
    spare = _room(layout) - _row_width(row, face)
    gap = min(_WIDEST_GAP, _LEAST_GAP + spare // max(1, len(row) - 1))
    band = layout.footer_height // layout.footer_lines
    y = _line_y(line, face, layout)
    for key in row:
        end = _draw_key(canvas, x, y, key, face, theme)
        canvas.add_place(Box(x, line * band, end - x, band), Press(key.button, long=key.is_long))
        x = end + gap


def _draw_key(canvas: Canvas, x: int, y: int, key: Key, face: Font, theme: Theme) -> int:
    """Draw "hold" if it needs that, the button on a chip, and its action. Returns the next x."""
    if key.is_long:
        x = canvas.text(x, y, key.hold_word, face, theme.soft) + _CHIP_PAD
    width = face.width(key.label) + 2 * _CHIP_PAD
    canvas.fill_rounded(x, y + face.cap_top - 1, width, face.cap_height + 2, theme.soft)
    canvas.text(x + _CHIP_PAD, y, key.label, face, theme.bar)
    return canvas.text(x + width + _CHIP_PAD, y, key.action, face, theme.text)


def _fit_keys(wanted: tuple[Key, ...], layout: Layout) -> tuple[Font, list[_Row]]:
    """Return the font and the rows for as many keys as fit.

    Those with the highest `spare` are dropped.
    """
    keys = list(wanted)
    while True:
        sparest = max((key.spare for key in keys), default=0)
        faces = [layout.label] if sparest >= _DROPPED_FIRST else [layout.label, layout.small]
        for face in faces:
            rows = _in_rows(keys, face, _room(layout))
            if len(rows) <= layout.footer_lines:
                return face, rows
        if sparest == 0:
            # No more can be dropped, so they run off the edge.
            return layout.small, [keys]
        keys = [key for key in keys if key.spare < sparest]


def _in_rows(keys: list[Key], face: Font, room: int) -> list[_Row]:
    """Return the keys in as many rows as they need."""
    rows: list[_Row] = [[]]
    for key in keys:
        if _row_width([*rows[-1], key], face) > room:
            rows.append([])
        rows[-1].append(key)
    return rows


def _row_width(row: _Row, face: Font) -> int:
    widths = [face.width(key.label) + 3 * _CHIP_PAD + face.width(key.action) for key in row]
    widths += [face.width(key.hold_word) + _CHIP_PAD for key in row if key.is_long]
    return sum(widths) + _LEAST_GAP * (len(row) - 1)


def _room(layout: Layout) -> int:
    return layout.width - 2 * _MARGIN


def _line_y(line: int, face: Font, layout: Layout) -> int:
    """Return the y to write a line at. The first has the same baseline in either font."""
    return 2 + line * (face.height + 1) + layout.label.baseline - face.baseline
