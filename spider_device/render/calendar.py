"""A month of daily deals. A day that is won is drawn as a card."""

from spider_device.render.canvas import Box, Canvas
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme
from spider_device.render.title import draw_title
from spider_device.ui.events import Choose, Scroll
from spider_device.ui.views import CalendarView, Status

_WEEKS = 6


def draw_calendar(canvas: Canvas, view: CalendarView, layout: Layout, theme: Theme) -> None:
    draw_title(canvas, view.title, Status(), layout, theme)
    arrow, heading = 2 * layout.heading.cell_width, layout.heading
    for place, (sign, months) in enumerate((("←", -1), ("→", 1))):
        x = layout.width - (2 - place) * arrow
        canvas.centred(
            x, arrow, heading.middle(0, layout.header_height - 2), sign, heading, theme.soft
        )
        canvas.add_place(Box(x, 0, arrow, layout.header_height), Scroll(months))
    small = layout.label if layout.roomy else layout.small
    top, across = layout.header_height + 1 + 2 * layout.roomy, (layout.width - 2) // 7
    left, note = (
        (layout.width - 7 * across) // 2,
        layout.height - layout.footer_height - small.height - 1,
    )
    for place, name in enumerate(view.weekdays):
        canvas.centred(left + place * across, across, top, name, small, theme.soft)
    canvas.centred(0, layout.width, note, view.note, small, theme.text)
    top += small.height + layout.roomy
    down = (note - 1 - top) // _WEEKS
    face = layout.heading if down >= layout.heading.height + 6 else layout.strong
    for number, day in enumerate(view.days, 1):
        week, weekday = divmod(view.first_weekday + number - 1, 7)
        x, y = left + weekday * across, top + week * down
        ink, inset = theme.text if day.can_be_played else theme.line, 2
        if day.won:
            paper = theme.won_day
            canvas.fill_rounded(
                x + inset, y + inset, across - 2 * inset, down - 2 * inset + 1, paper
            )
            ink = theme.on_accent
        if number == view.selected:
            for edge in range(1 + (not theme.mono or not day.won)):
                size = (across - 2 * edge, down + 1 - 2 * edge)
                canvas.outline(x + edge, y + edge, *size, theme.accent)
        # One bit has no grey for the days that can't be played.
        label = str(number) if day.can_be_played or not theme.mono else "."
        canvas.centred(x, across, face.middle(y, down + 1), label, face, ink)
        canvas.add_place(Box(x, y, across, down), Choose(str(number)))
