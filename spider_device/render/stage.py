"""A panel as a stage for cards in motion."""

import math
from collections.abc import Mapping, Sequence

from PIL import Image

from spider_device.engine import Table
from spider_device.engine.cards import Cards
from spider_device.engine.table import RUNS_TO_WIN
from spider_device.plane import Box, Pixel, Size
from spider_device.render import folding, header
from spider_device.render.cards import whole_cards
from spider_device.render.column import draw_column
from spider_device.render.easel import Easel, Picture
from spider_device.render.motion.cascade import Cascade
from spider_device.render.motion.flights import Site, Timing
from spider_device.render.renderer import Renderer
from spider_device.render.theme import theme_for
from spider_device.ui.views import FINISHED_RUNS, STOCK, Style, TableView

# Of a longer run only so many cards are seen to move, to spare the bus.
_MOST_SHOWN = 3
# The cards' top is so many millimetres above the finger, which would hide their rank.
_ABOVE_THE_FINGER = 6
# In pixels: how far the shadow of cards under the mouse falls.
_SHADOW = 2


class PanelStage:
    """The `Stage` of a `Renderer`."""

    timing = Timing(frame=1 / 30, move=0.13, deal=0.28, run=0.25, deal_stagger=0.36)

    def __init__(self, renderer: Renderer, view: TableView, style: Style) -> None:
        self._renderer, self._view, self._style = renderer, view.unmarked(), style
        self._layout = renderer.layout_for(view)
        self._theme = theme_for(self._layout.mono, style)
        self.easel = Easel()

    def still(self, table: Table, without: Mapping[int, int], lit: Sequence[int] = ()) -> Picture:
        columns = list(table.columns)
        for column, count in without.items():
            columns[column] = columns[column][:-count]
        view = self._view._replace(table=table._replace(columns=tuple(columns)), targets=tuple(lit))
        return Picture(self._renderer.paint(view, self._style, self._layout))

    def sprite(self, cards: Cards, site: Site | None = None) -> Image.Image:
        if site and site.offset and not site.finger:
            return self._cut_out(site)[0]
        shown = cards[:_MOST_SHOWN] if site and site.finger else cards[-_MOST_SHOWN:]
        return whole_cards(shown, self._layout, self._theme).image

    def box(self, site: Site, size: Size) -> Box:
        layout, (column, index) = self._layout, site.spot
        if site.finger:
            x, y = site.finger
            return Box(x - size[0] // 2, y - round(_ABOVE_THE_FINGER / layout.pixel_mm), *size)
        if site.offset:
            return Box(*self._cut_out(site)[1], *size).moved(*site.offset)
        if column == STOCK:
            return Box(header.STOCK_LEFT, 2, *size)
        if column == FINISHED_RUNS:
            return Box(header.slot_x(index or 0, layout) - layout.card_width // 4, 0, *size)
        # Cards that are put on a column cover the foot of the one beneath.
        down = site.table.face_down[column]
        beneath = folding.fit(site.table.columns[column][down:index], down, layout)
        height = beneath.height - 1 - sum(block.foot for block in beneath.blocks)
        lowest = layout.column_height - layout.card_width
        return Box(layout.column_x(column), layout.table_top + min(height, lowest), *size)

    def cascade(self) -> Cascade:
        layout, slots = self._layout, range(RUNS_TO_WIN)
        floor = layout.footer_top - self.sprite(("KS",)).height
        return Cascade(
            steps=110,
            steps_between_leaps=7,
            steps_a_card=4,
            steps_a_print=1,
            starts=[(header.slot_x(slot, layout), layout.header_height) for slot in slots],
            # The sine gives each run a speed of its own, which looks random but never changes.
            drifts=[layout.width / 130 * (1.4 + math.sin(slot * 2.4) * 0.7) for slot in slots],
            floor=floor,
            edge=-layout.card_width,
            gravity=floor / 220,
            bounce=0.72,
            catches_up=False,
        )

    def finish(self, image: Image.Image) -> Image.Image:
        # A copy, since the frame takes a palette, and the easel goes on painting in inks.
        return self._renderer.finish(image.copy())

    def _cut_out(self, site: Site) -> tuple[Image.Image, Pixel]:
        """Return the cards just as their column shows them, with a shadow, and their corner."""
        layout, theme, table, column = self._layout, self._theme, site.table, site.spot.column
        drawn = draw_column(
            column, table.face_up(column), table.face_down[column], 0, layout, theme
        )
        top = next(place.box.y for place in drawn.canvas.places() if place.target == site.spot)
        cards = drawn.canvas.image.crop((0, top, layout.card_width, drawn.bottom + 1))
        # On one bit the cards are as white as the felt, and would be made clear with it.
        shape = cards.point(lambda ink: 255 if theme.mono or ink != theme.felt else 0)
        sprite = Image.new("LA", (cards.width + _SHADOW, cards.height + _SHADOW))
        sprite.paste((theme.edge, 255), (_SHADOW, _SHADOW), shape)
        sprite.paste(cards.convert("LA"), (0, 0), shape)
        return sprite, (layout.column_x(column), layout.table_top + top)
