"""What a renderer offers to motion, which is all that it knows of it."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from PIL import Image

from spider_device.engine import Table
from spider_device.engine.cards import Cards
from spider_device.plane import Box, Size
from spider_device.render.easel import Easel, Picture
from spider_device.render.motion.cascade import Cascade
from spider_device.render.motion.flights import Site, Timing

# A sprite of no cards is a card's back.
FACE_DOWN: Cards = ()


class Stage(Protocol):
    """One view of the table in one style, for cards to move over."""

    @property
    def timing(self) -> Timing: ...

    @property
    def easel(self) -> Easel:
        """Where the frames are put together."""

    def still(self, table: Table, without: Mapping[int, int], lit: Sequence[int] = ()) -> Picture:
        """Return the view with this table, less the last cards of some columns, and no cursor.

        The columns that are `lit` are marked as targets.
        """

    def sprite(self, cards: Cards, site: Site | None = None) -> Image.Image:
        """Return a picture of these cards: as they are at a site, or with None, one by itself."""

    def box(self, site: Site, size: Size) -> Box:
        """Return where a sprite of this size is at a site. Another size means that it is scaled."""

    def cascade(self) -> Cascade:
        """Return the measures of the cascade after a win."""

    def finish(self, image: Image.Image) -> Image.Image:
        """Return the frame for the display, made of a picture from the easel."""
