"""Cards under a finger, over the table that they have left."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from spider_device.render.cards import whole_cards
from spider_device.render.renderer import Renderer
from spider_device.render.theme import theme_for
from spider_device.ui.views import Spot, Style, TableView

# Of a longer run only the first are drawn, to spare the bus.
_MOST_SHOWN = 3
# The cards' top is so many millimetres above the finger, which would hide their rank.
_ABOVE_THE_FINGER = 6


class Carry(NamedTuple):
    """A card with those that lie on it, and the finger's pixel."""

    card: Spot
    finger: tuple[int, int]


def draw_carried(
    renderer: Renderer, view: TableView, style: Style, carry: Carry, targets: tuple[int, ...]
) -> Image.Image:
    """The frame. `targets` are the columns that take the cards."""
    layout, (column, index), (x, y) = renderer.layout_for(view), carry.card, carry.finger
    columns = list(view.table.columns)
    columns[column], cards = columns[column][:index], columns[column][index:]
    left = view.table._replace(columns=tuple(columns))
    view = view.unmarked()._replace(table=left, targets=targets)
    image = _still(renderer, view, style).copy()
    sprite = whole_cards(cards[:_MOST_SHOWN], layout, theme_for(layout.mono, style)).image
    image.paste(sprite, (x - sprite.width // 2, y - round(_ABOVE_THE_FINGER / layout.pixel_mm)))
    return renderer.finish(image)


@lru_cache(maxsize=1)
def _still(renderer: Renderer, view: TableView, style: Style) -> Image.Image:
    return renderer.paint(view, style)
