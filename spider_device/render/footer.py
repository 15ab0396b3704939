"""The strip at the bottom of every screen: what the buttons do, or a notice."""

from functools import lru_cache

from spider_device.buttons import Press
from spider_device.render.canvas import Box, Canvas
from spider_device.render.fonts import Font
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.ui.views import Footer, Key

_KEY_GAP = 5
# Keys, each with what is printed before its action.
_Row = list[tuple[str, Key]]


@lru_cache(maxsize=32)
def draw_footer(footer: Footer, layout: Layout, theme: Theme) -> Canvas:
    canvas = Canvas(layout.width, layout.footer_height, theme.bar)
    if theme.mono:
        canvas.fill(0, 0, layout.width, 1, theme.line)
    room = layout.width - 4

    def y_of(line: int, face: Font) -> int:
        return 2 + line * (face.height + 1) + layout.label.baseline - face.baseline

    if footer.notice:
        fits = len(layout.label.wrap(footer.notice, room)) <= layout.footer_lines
        face = layout.label if fits else layout.small
        lines = face.wrap(footer.notice, room) if layout.footer_lines > 1 else [footer.notice]
        canvas.clipped += lines[layout.footer_lines :]
        for line, words in enumerate(lines):
            canvas.text(2, y_of(line, face), words, face, theme.accent, room)
        return canvas
    face, rows = _fit_keys(footer.keys, room, layout)
    for line, row in enumerate(rows):
        gap = min(12, (room - _width(row, face)) // max(1, len(row) - 1) + _KEY_GAP)
        x, y = 2, y_of(line, face)
        for chip, key in row:
            width, height = face.width(chip) + 4, face.baseline - face.cap_top + 2
            if not key.hold:
                canvas.fill_rounded(x, y + face.cap_top - 1, width, height, theme.soft)
            canvas.text(x + 2, y, chip, face, theme.soft if key.hold else theme.bar)
            end = canvas.text(x + width + 2, y, key.action, face, theme.text)
            band = layout.footer_height // layout.footer_lines
            canvas.add_place(
                Box(x, line * band, end - x, band), Press(key.button, long=bool(key.hold))
            )
            x = end + gap
    return canvas


def _fit_keys(wanted: tuple[Key, ...], room: int, layout: Layout) -> tuple[Font, list[_Row]]:
    keys = list(wanted)
    while True:
        spare = max((key.spare for key in keys), default=0)
        # What a player can't do without is worth smaller print; the rest is dropped first.
        for face in (layout.label, layout.small) if spare < 2 else (layout.label,):
            rows = _in_rows(keys, face, room)
            if len(rows) <= layout.footer_lines:
                return face, rows
        if not spare:
            return face, [[entry for row in rows for entry in row]]
        keys = [key for key in keys if key.spare < spare]


def _in_rows(keys: list[Key], face: Font, room: int) -> list[_Row]:
    rows: list[_Row] = [[]]
    for before, key in zip([None, *keys], keys, strict=False):
        # A long press that follows its button's short one needs no second label.
        named = before and before.button == key.button
        chip = (f"{key.hold}:" if named else f"{key.hold} {key.label}:") if key.hold else key.label
        if _width([*rows[-1], (chip, key)], face) > room:
            rows.append([])
        rows[-1].append((chip, key))
    return rows


def _width(row: _Row, face: Font) -> int:
    return (
        sum(face.width(chip) + face.width(key.action) + 6 + _KEY_GAP for chip, key in row)
        - _KEY_GAP
    )
