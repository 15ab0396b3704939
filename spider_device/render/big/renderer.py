"""A view in, and a frame of the big table out."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

from spider_device.engine import Table
from spider_device.render.big import bars, charts, dialogs, marks, table
from spider_device.render.big.geometry import Geometry, Measures
from spider_device.render.big.menus import MOST_ROWS
from spider_device.render.big.paints import Paints, paints_for
from spider_device.render.big.sheet import Sheet
from spider_device.render.canvas import Box, Place
from spider_device.ui.views import PLAIN_STYLE, DesktopView, Fit, Footer, Spot, Style

if TYPE_CHECKING:
    from spider_device.render.film import Part, ShownTurn

# How much of the table's light is left behind a dialog.
_DIMMED = [round(level * 0.5) for level in range(256)] * 3


class Lifted(NamedTuple):
    """What a drag shows: the frame without the cards, and their picture and its box at home."""

    frame: Image.Image
    cards: Image.Image
    box: Box


class BigRenderer:
    """What a `Renderer` is to a panel. Its frames are RGB, and can change their size."""

    frame_seconds = 1 / 60
    menu_rows = MOST_ROWS

    def __init__(self, width: int, height: int) -> None:
        self.resize(width, height)
        # The text that had no room in the last view.
        self.clipped: list[str] = []

    def resize(self, width: int, height: int, density: float = 1) -> None:
        self.frame = Measures(width, height, density)
        # The last view without its figures, its style, and its picture.
        self._last: tuple[DesktopView, Style, Sheet] | None = None

    def draw(self, view: DesktopView, style: Style = PLAIN_STYLE) -> Image.Image:
        still = self._still(view, style)
        sheet = Sheet(still.image.copy())
        if not view.dialog:
            bars.draw_figures(sheet, view.table, self.geometry(view), self.frame, paints_for(style))
        self.clipped = still.clipped + sheet.clipped
        return sheet.image

    def places(self, view: DesktopView) -> list[Place]:
        """All that can be clicked in a view, the topmost last."""
        return self._still(view, self._last[1] if self._last else PLAIN_STYLE).places

    def fit(self, cards: Table, column: int) -> Fit:
        return (
            Fit.WHOLE if Geometry(self.frame.middle).spread(cards, column).is_legible else Fit.CUT
        )

    def motion(self, turn: "ShownTurn", view: DesktopView, style: Style) -> "list[Part]":
        from spider_device.render.big.motion import parts

        return parts(self, turn, view, style)

    def lift(self, view: DesktopView, style: Style, card: Spot, targets: Sequence[int]) -> Lifted:
        """For a drag of this card and those on it. The columns that take it are lit."""
        assert card.index is not None
        shown, geometry, paints = view.table.table, self.geometry(view), paints_for(style)
        indexes = range(card.index, len(shown.columns[card.column]))
        frame = self.without(view, style, shown, {card.column: len(indexes)}, lit=targets)
        return Lifted(frame, *table.picture_of(shown, card.column, indexes, geometry, paints))

    def without(
        self,
        view: DesktopView,
        style: Style,
        cards: Table,
        absent: Mapping[int, int],
        lit: Sequence[int] = (),
    ) -> Image.Image:
        """A frame of these cards with no cursor, and without the last few of some columns."""
        view = view._replace(table=view.table.unmarked()._replace(table=cards, targets=tuple(lit)))
        sheet = self._compose(view, paints_for(style), absent)
        bars.draw_figures(sheet, view.table, self.geometry(view), self.frame, paints_for(style))
        return sheet.image

    def geometry(self, view: DesktopView) -> Geometry:
        box, strip = self._table_box(view), self._strip(view)
        return Geometry(box, box.bottom - strip.y if strip else 0)

    def _still(self, view: DesktopView, style: Style) -> Sheet:
        """All but the figures, which is kept, so that a tick of the clock draws only those."""
        view = view._replace(table=view.table._replace(score="", moves="", time=""))
        if not self._last or self._last[:2] != (view, style):
            self._last = (view, style, self._compose(view, paints_for(style)))
        return self._last[2]

    def _compose(self, view: DesktopView, paints: Paints, absent: Mapping[int, int] = {}) -> Sheet:
        frame, shown, geometry = self.frame, view.table, self.geometry(view)
        sheet = Sheet(table.felt(frame, paints).copy())
        table.draw_piles(sheet, shown.table, geometry, paints)
        table.draw_columns(sheet, shown.table, geometry, paints, shown.picked, absent)
        marks.draw_marks(sheet, shown, geometry, paints)
        if strip := self._strip(view):
            if shown.bar:
                charts.draw_bar(sheet, shown.bar, strip, frame, paints)
            else:
                bars.draw_words(sheet, shown.caption or shown.remark, strip, frame, paints)
        footer = shown.footer
        if view.side:
            dialogs.draw_side(sheet, view.side, frame, paints)
        if view.dialog:
            sheet = Sheet(sheet.image.point(_DIMMED))
            dialogs.draw_dialog(sheet, view.dialog, frame, paints)
            footer = Footer(notice=view.dialog.footer.notice)
        bars.draw_toolbar(sheet, view.tools, frame, paints)
        bars.draw_footer(sheet, footer, shown.status, frame, paints)
        return sheet

    def _table_box(self, view: DesktopView) -> Box:
        middle = self.frame.middle
        return middle._replace(width=self.frame.side.x) if view.side else middle

    def _strip(self, view: DesktopView) -> Box | None:
        """The box of the timeline, or of the words under the table."""
        box, words = self._table_box(view), view.table.caption or view.table.remark
        if view.table.bar:
            height = self.frame.ems(3)
            return box._replace(y=box.bottom - height, height=height)
        return bars.words_box(words, box, self.frame) if words else None
