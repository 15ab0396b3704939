"""The dialogs that are grids: the calendar, the keypad, and one column's cards side by side."""

from math import ceil

from spider_device.plane import Box
from spider_device.render.big import cards
from spider_device.render.big.cards import CardSize
from spider_device.render.big.geometry import Measures
from spider_device.render.big.icons import icon
from spider_device.render.big.lettering import face
from spider_device.render.big.paints import Paints
from spider_device.render.big.sheet import Sheet
from spider_device.render.big.table import lay
from spider_device.render.canvas import Place
from spider_device.render.colours import BLACK
from spider_device.render.theme import Look
from spider_device.ui.events import Choose, Scroll, Typed
from spider_device.ui.views import KEYS_IN_A_ROW, CalendarView, ColumnView, KeypadView, Spot

_DAYS_IN_A_WEEK = 7
# The weekdays' names, the six weeks that a month can reach into, and the note.
_CALENDAR_ROWS = 8
# The number so far, two rows of digits, and the key that starts the game.
_KEYPAD_ROWS = 4


def draw_calendar(
    sheet: Sheet, view: CalendarView, box: Box, frame: Measures, paints: Paints
) -> None:
    """Draw a month in a box, with a place for each day."""
    theme, font = paints.theme, face(frame.em)
    for weekday, name in enumerate(view.weekdays):
        sheet.write(
            _cell(box, weekday, _DAYS_IN_A_WEEK, _CALENDAR_ROWS), name, font, theme.soft, align=0.5
        )
    for number, day in enumerate(view.days, 1):
        index = _DAYS_IN_A_WEEK + view.first_weekday + number - 1
        cell = _cell(box, index, _DAYS_IN_A_WEEK, _CALENDAR_ROWS)
        ink = theme.text if day.can_be_played else paints.disabled
        if day.won:
            sheet.slab(cell.inset(frame.ems(0.25)), frame.em * 0.3, theme.text)
            ink = BLACK
        if number == view.selected:
            sheet.rim(cell, frame.em * 0.5, frame.ems(0.15), theme.accent)
        sheet.write(cell, str(number), face(frame.em * 1.1, bold=True), ink, align=0.5)
        sheet.places.append(Place(cell, Choose(str(number))))
    sheet.write(
        _cell(box, _CALENDAR_ROWS - 1, 1, _CALENDAR_ROWS), view.note, font, theme.soft, align=0.5
    )
    side = frame.ems(2)
    for index, (name, months) in enumerate((("next", 1), ("previous", -1)), 1):
        button = Box(box.right - index * side, box.y - frame.ems(2.5), side, side)
        sheet.stamp_centred(button, icon(name, frame.ems(1.2), 3), theme.text)
        sheet.places.append(Place(button, Scroll(months)))


def draw_keypad(sheet: Sheet, view: KeypadView, box: Box, frame: Measures, paints: Paints) -> None:
    """Draw the digits typed so far, and the keys under them."""
    theme, font = paints.theme, face(frame.em * 1.4, bold=True)
    sheet.write(_cell(box, 0, 1, _KEYPAD_ROWS), f"{view.digits}_", font, theme.accent, align=0.5)
    for index, key in enumerate(view.keys):
        if key.isdigit():
            cell = _cell(box, KEYS_IN_A_ROW + index, KEYS_IN_A_ROW, _KEYPAD_ROWS)
        else:
            cell = _cell(box, _KEYPAD_ROWS - 1, 1, _KEYPAD_ROWS)
        is_selected = index == view.selected
        sheet.slab(
            cell.inset(frame.ems(0.2)),
            frame.em * 0.4,
            theme.accent if is_selected else paints.button,
        )
        sheet.write(cell, key, font, BLACK if is_selected else theme.text, align=0.5)
        sheet.places.append(Place(cell, Typed(key if key.isdigit() else "")))


def draw_whole_column(
    sheet: Sheet, view: ColumnView, box: Box, frame: Measures, paints: Paints
) -> None:
    """Draw all of a tall column's cards in strips side by side, as in a newspaper."""
    size, face_up = CardSize(frame.ems(3.4)), view.table.face_up(view.column)
    step, first_free = (
        cards.least_step(size.rank_height) + 1,
        len(face_up) - view.table.movable(view.column),
    )
    in_a_stack = max(
        (box.height - size.height) // step + 1, ceil(len(face_up) / (box.width // size.width))
    )
    pitch = min(size.width * 5 // 4, box.width // max(ceil(len(face_up) / in_a_stack), 1))
    for index, card in enumerate(face_up):
        stack, row = divmod(index, in_a_stack)
        at = size.box_at(box.x + stack * pitch, box.y + row * step)
        look = Look.FREE if index >= first_free else Look.LOCKED
        lay(sheet, at, cards.front(card, size, size.rank_height, look, paints), size)
        rank = cards.rank_box(card, size, size.rank_height).moved(at.x, at.y)
        spot = Spot(view.column, view.table.face_down[view.column] + index)
        sheet.places.append(Place(at, spot, rank))


def _cell(box: Box, index: int, across: int, down: int) -> Box:
    """Return one cell of a grid that fills the box, counted along the rows."""
    row, column = divmod(index, across)
    width, height = box.width // across, box.height // down
    return Box(box.x + column * width, box.y + row * height, width, height)
