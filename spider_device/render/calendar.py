"""A month of daily deals. A day that is won is drawn as a card."""

from spider_device.plane import Box
from spider_device.render.canvas import Canvas
from spider_device.render.fonts import Font
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.render.title import draw_title
from spider_device.ui.events import Choose, Scroll
from spider_device.ui.views import CalendarView, Day, Status

_DAYS_IN_A_WEEK = 7
# The most that a month can reach into.
_WEEKS = 6
# Around the card of a day that is won.
_INSET = 2


def draw_calendar(canvas: Canvas, view: CalendarView, layout: Layout, theme: Theme) -> None:
    """Draw a month: its title, the weekdays, a cell for each day, and the note."""
    draw_title(canvas, view.title, Status(), layout, theme)
    _draw_arrows(canvas, layout, theme)
    face = layout.label if layout.roomy else layout.small
    gap = 1 if layout.roomy else 0
    day_width = (layout.width - 2) // _DAYS_IN_A_WEEK
    left = (layout.width - _DAYS_IN_A_WEEK * day_width) // 2
    weekdays_y = layout.header_height + 1 + 2 * gap
    for weekday, name in enumerate(view.weekdays):
        canvas.centred(left + weekday * day_width, day_width, weekdays_y, name, face, theme.soft)
    note_y = layout.footer_top - face.height - 1
    canvas.centred(0, layout.width, note_y, view.note, face, theme.text)
    top = weekdays_y + face.height + gap
    day_height = (note_y - 1 - top) // _WEEKS
    _draw_days(canvas, view, Box(left, top, day_width, day_height), layout, theme)


def _draw_arrows(canvas: Canvas, layout: Layout, theme: Theme) -> None:
    """Draw the arrows to the month before and the month after, at the right of the title."""
    face = layout.heading
    width = 2 * face.cell_width
    y = face.middle(0, layout.header_height - 2)
    x = layout.width - 2 * width
    for arrow, months in (("←", -1), ("→", 1)):
        canvas.centred(x, width, y, arrow, face, theme.soft)
        canvas.add_place(Box(x, 0, width, layout.header_height), Scroll(months))
        x += width


def _draw_days(
    canvas: Canvas, view: CalendarView, first_cell: Box, layout: Layout, theme: Theme
) -> None:
    """Draw the days in a grid, of which `first_cell` is the first week's Monday."""
    has_room = first_cell.height >= layout.heading.height + 6
    face = layout.heading if has_room else layout.strong
    for number, day in enumerate(view.days, 1):
        week, weekday = divmod(view.first_weekday + number - 1, _DAYS_IN_A_WEEK)
        cell = first_cell.moved(weekday * first_cell.width, week * first_cell.height)
        _draw_day(canvas, number, day, cell, number == view.selected, face, theme)
        canvas.add_place(cell, Choose(str(number)))


def _draw_day(
    canvas: Canvas, number: int, day: Day, cell: Box, selected: bool, face: Font, theme: Theme
) -> None:
    """Draw one day's cell, marked if it is won or chosen."""
    # A day shares its last row of pixels with the week below.
    box = cell._replace(height=cell.height + 1)
    if day.won:
        canvas.fill_rounded(*box.inset(_INSET), theme.won_day)
    if selected:
        canvas.outline(*box, theme.accent)
        # On one bit a second line would run into a won day's card.
        if not (theme.mono and day.won):
            canvas.outline(*box.inset(1), theme.accent)
    # One bit has no grey for the days that can't be played.
    label = "." if theme.mono and not day.can_be_played else str(number)
    canvas.centred(box.x, box.width, face.middle(box.y, box.height), label, face, _ink(day, theme))


def _ink(day: Day, theme: Theme) -> int:
    if day.won:
        return theme.on_accent
    return theme.text if day.can_be_played else theme.line
