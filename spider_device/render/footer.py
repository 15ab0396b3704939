"""The strip at the bottom of every screen: what the buttons do, or a notice."""

from functools import lru_cache

from spider_device.buttons import Press
from spider_device.render.canvas import Box, Canvas
from spider_device.render.fonts import Font
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.ui.views import Footer, Key


@lru_cache(maxsize=32)
def draw_footer(footer: Footer, layout: Layout, theme: Theme) -> Canvas:
    canvas = Canvas(layout.width, layout.footer, theme.bar)
    if theme.mono:
        canvas.fill(0, 0, layout.width, 1, theme.line)
    room, top = layout.width - 4, 2
    if footer.notice:
        face = layout.bar if layout.bar.width(footer.notice) <= room else layout.small
        y = top + layout.bar.baseline - face.baseline
        canvas.text(2, y, footer.notice, face, theme.accent, room)
        return canvas
    face, keys = _fit_keys(footer.keys, room, layout)
    gap = min(12, (room - _keys_width(keys, face)) // max(1, len(keys) - 1) + _KEY_GAP)
    x, y = 2, top + layout.bar.baseline - face.baseline
    for key, chip in zip(keys, _chips(keys), strict=True):
        width = face.width(chip) + 4
        if key.hold:
            canvas.text(x + 2, y, chip, face, theme.soft)
        else:
            canvas.box(x, y + face.cap_top - 1, width, face.baseline - face.cap_top + 2, theme.soft)
            canvas.text(x + 2, y, chip, face, theme.bar)
        end = canvas.text(x + width + 2, y, key.action, face, theme.text)
        canvas.mark(Box(x, 0, end - x, layout.footer), Press(key.button, long=bool(key.hold)))
        x = end + gap
    return canvas


_KEY_GAP = 5


def _chips(keys: list[Key]) -> list[str]:
    """A long press follows its button's short one, and needs no second label."""
    return [f"{key.hold}:" if key.hold else key.label for key in keys]


def _keys_width(keys: list[Key], face: Font) -> int:
    words = [*_chips(keys), *(key.action for key in keys)]
    return sum(map(face.width, words)) + (6 + _KEY_GAP) * len(keys) - _KEY_GAP


def _fit_keys(wanted: tuple[Key, ...], room: int, layout: Layout) -> tuple[Font, list[Key]]:
    keys = list(wanted)
    while True:
        spare = max((key.spare for key in keys), default=0)
        # What a player can't do without is worth smaller print; the rest is dropped first.
        for face in (layout.bar, layout.small) if spare < 2 else (layout.bar,):
            if _keys_width(keys, face) <= room:
                return face, keys
        if not spare:
            return layout.small, keys
        keys = [key for key in keys if key.spare < spare]
