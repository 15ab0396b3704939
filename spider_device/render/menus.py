"""Menus, messages and the keypad."""

from spider_device.render.canvas import Box, Canvas
from spider_device.render.cards import whole_cards
from spider_device.render.graph import draw_graph
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.render.title import draw_title
from spider_device.ui.events import Choose, Scroll, Typed
from spider_device.ui.views import KEYS_IN_A_ROW, KeypadView, MenuView, Status


def draw_menu(canvas: Canvas, view: MenuView, layout: Layout, theme: Theme) -> None:
    draw_title(canvas, view.title, view.status, layout, theme)
    margin, width = layout.margin, layout.width - 2 * layout.margin
    gap = margin if layout.roomy else 2
    top, bottom = layout.header_height + gap, layout.height - layout.footer_height - 1
    if view.graph:
        # Rows get about half of the room, even while the graph is filling in and has none.
        rows = min(5, (bottom - top) * 11 // 20 // _pitch(layout))
        height = bottom - top - rows * _pitch(layout)
        draw_graph(canvas, view.graph, Box(margin, top, width, height - 1), layout, theme)
        top += height
    leading = layout.body.height + 2 * layout.roomy + layout.narrow
    body = layout.body.wrap(view.body.replace("\n", "\n\n"), width)
    cards = [whole_cards((card,), layout, theme) for card in view.cards]
    # The words and the rows come before ornament.
    words = sum(leading if line else leading // 3 for line in body) + 2 * gap
    if cards and view.rows and top + cards[0].height + words + 2 * _pitch(layout) + 10 > bottom:
        cards = []
    if cards and not view.rows:
        top = (layout.height - cards[0].height - 2 * layout.body.height) // 2
    for index, card in enumerate(cards):
        canvas.paste((layout.width + layout.pitch * (2 * index - len(cards))) // 2 + 1, top, card)
    top += cards[0].height + gap if cards else 0
    for line in body:
        if not line:
            top += leading // 3
            continue
        if top + layout.body.height > bottom:
            canvas.clipped.append(line)
        elif view.cards:
            canvas.centred(margin, width, top, line, layout.body, theme.text)
        else:
            canvas.text(margin, top, line, layout.body, theme.text, width)
        top += leading
    top += gap * bool(view.body)
    if view.progress is not None:
        canvas.outline(margin, top + gap, width, 10, theme.line)
        done = round((width - 4) * min(view.progress, 1))
        canvas.fill(margin + 2, top + gap + 2, max(2, done), 6, theme.accent)
    note = layout.label if layout.roomy else layout.small
    lines = note.wrap(view.note, width)
    # Every item's note gets the same room, so that the list stands still.
    bottom -= (
        max(len(lines), view.note_lines + layout.narrow * (view.note_lines > 1)) * note.height + 2
    ) * bool(lines)
    for index, line in enumerate(lines):
        y = layout.height - layout.footer_height - 2 - (len(lines) - index) * note.height
        canvas.text(margin, y, line, note, theme.soft, width)
    if view.rows:
        _draw_rows(canvas, view, top, bottom, layout, theme)


def _pitch(layout: Layout) -> int:
    return layout.strong.height + (5 if layout.roomy else 2)


def _draw_rows(
    canvas: Canvas, view: MenuView, top: int, bottom: int, layout: Layout, theme: Theme
) -> None:
    face, margin, pitch = layout.strong, layout.margin, _pitch(layout)
    widths = (face.width(row.label) + layout.body.width(row.value) for row in view.rows)
    if layout.narrow and max(widths) > layout.width - 2 * margin - 9:
        face = layout.small
    shown = (bottom - top) // pitch
    if shown < min(2, len(view.rows)):
        canvas.clipped.append(view.rows[0].label)
    shown = max(1, shown)
    # Whole pages: a step then changes two rows, not all of them.
    first = view.selected // shown * shown
    right = layout.width - margin
    if shown < len(view.rows):
        right -= 7 - 3 * layout.narrow
        pages = -(-len(view.rows) // shown)
        track = shown * pitch
        # A click on the track goes a page down, or from the last page, to the top.
        onwards = shown if first + shown < len(view.rows) else -len(view.rows)
        canvas.add_place(Box(right, top, layout.width - right, track), Scroll(onwards))
        canvas.fill(layout.width - 5 + 2 * layout.narrow, top, 1, track, theme.line)
        canvas.fill_rounded(
            layout.width - 7 + 2 * layout.narrow,
            top + track * (first // shown) // pages,
            5,
            track // pages,
            theme.soft,
        )
    for index, row in enumerate(view.rows[first : first + shown], first):
        y, ink, value_ink = top + (index - first) * pitch, theme.text, theme.soft
        if index == view.selected:
            canvas.fill_rounded(margin - 3, y, right - margin + 6, pitch, theme.accent)
            ink = value_ink = theme.on_accent
        canvas.add_place(Box(0, y, right + 3, pitch), Choose(row.key))
        y += (pitch - face.height) // 2
        value_x = right - layout.body.width(row.value)
        canvas.text(
            value_x, y + face.baseline - layout.body.baseline, row.value, layout.body, value_ink
        )
        canvas.text(margin, y, row.label, face, ink, value_x - margin - 4 * bool(row.value))


def draw_keypad(canvas: Canvas, view: KeypadView, layout: Layout, theme: Theme) -> None:
    draw_title(canvas, view.title, Status(), layout, theme)
    face, margin = layout.heading, layout.margin
    width = layout.width - 2 * margin
    pitch = min(3 * face.height, (layout.table_height - margin) // 4)
    top = layout.table_top + (layout.table_height - 4 * pitch) // 2
    digits = face if face.width(view.digits + "_") <= width else layout.small
    canvas.centred(
        margin, width, digits.middle(top, pitch), view.digits + "_", digits, theme.accent
    )
    across = width // KEYS_IN_A_ROW
    for index, key in enumerate(view.keys):
        row, place = divmod(index, KEYS_IN_A_ROW)
        x, y = margin + place * across + 1, top + (row + 1) * pitch
        size = (across * (1 if key.isdigit() else KEYS_IN_A_ROW) - 3, pitch - 3)
        chosen = index == view.selected
        canvas.add_place(Box(x, y, *size), Typed(key if key.isdigit() else ""))
        (canvas.fill_rounded if chosen else canvas.outline)(
            x, y, *size, theme.accent if chosen else theme.line
        )
        ink = theme.on_accent if chosen else theme.text
        canvas.centred(x, size[0], face.middle(y, size[1]), key, face, ink)
