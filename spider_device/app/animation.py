"""When to show which frame of a motion. The game is ahead of it already, and a press ends it."""

from PIL import Image

from spider_device.boards.board import Board
from spider_device.engine.table import RUNS_TO_WIN
from spider_device.render import motion
from spider_device.render.cascade import NewCards, cascade
from spider_device.render.layout import Layout
from spider_device.render.renderer import Renderer
from spider_device.render.theme import Theme, theme_for
from spider_device.ui.events import Turned
from spider_device.ui.views import Style, TableView

FRAME_SECONDS = 1 / 30
# A frame on the wire holds up the next press, so a part with larger frames is left out.
_MOST_SECONDS_ON_THE_WIRE = 0.02


class Animation:
    """The frames of one turn: cards that slide, and after a win, the cascade."""

    def __init__(
        self,
        board: Board,
        renderer: Renderer,
        turned: Turned,
        view: TableView,
        style: Style,
        now: float,
        dragged: bool,
    ) -> None:
        """`view` is the table as it is afterwards."""
        self._renderer = renderer
        layout = renderer.layout_for(view)
        theme = theme_for(layout.mono, style)
        most_pixels = _MOST_SECONDS_ON_THE_WIRE * board.speed / 8 / board.pixel_bytes
        view = view._replace(cursor=None, lifted=None, targets=())
        self._parts: list[_Slide | _Cascade] = [
            _Slide(scene, renderer, view, style, backwards=turned.back)
            for scene in _scenes(turned, dragged, layout, theme)
            if scene.pixels <= most_pixels
        ]
        # A frame of the cascade adds a card for each run.
        cascade_pixels = RUNS_TO_WIN * layout.card_width * layout.pitch
        if view.table.won and cascade_pixels <= most_pixels:
            frames = cascade(view.table.finished, layout, theme)
            self._parts.append(_Cascade(frames, renderer.paint(view, style)))
        # The first frame already shows the cards under way.
        self._began = now - FRAME_SECONDS
        # When the next frame is due, or None once it is over.
        self.due = now if self._parts else None

    def frame(self, now: float) -> Image.Image | None:
        """The frame for this moment, or None once it is over."""
        passed = now - self._began
        for part in self._parts:
            if passed < part.seconds:
                self.due = now + FRAME_SECONDS
                return self._renderer.finish(part.paint(passed / part.seconds))
            passed -= part.seconds
        self.due = None
        return None


def _scenes(turned: Turned, dragged: bool, layout: Layout, theme: Theme) -> list[motion.Scene]:
    """The scenes of a turn, in the order to show them. A turn of several moves has none."""
    if len(turned.turn) != 1:
        return []
    scenes = motion.scenes(turned.before, turned.turn[0], layout, theme)
    if turned.back:
        # An undo is the same film, backwards.
        return scenes[::-1]
    # The pointer has carried dragged cards there already.
    return scenes[1:] if dragged else scenes


class _Slide:
    """The part of an animation in which one scene's cards slide over a still table."""

    def __init__(
        self,
        scene: motion.Scene,
        renderer: Renderer,
        view: TableView,
        style: Style,
        backwards: bool,
    ) -> None:
        self.seconds = scene.seconds
        self._scene, self._backwards = scene, backwards
        self._renderer, self._style = renderer, style
        self._view = view._replace(table=scene.table)
        # Painted when it is first needed, since a press may end the animation before that.
        self._still: Image.Image | None = None

    def paint(self, share: float) -> Image.Image:
        """The picture after this share of its time."""
        if self._still is None:
            self._still = self._renderer.paint(self._view, self._style)
        image = self._still.copy()
        self._scene.draw(image, 1 - share if self._backwards else share)
        return image


class _Cascade:
    """The part of an animation in which each frame adds cards to the one before."""

    def __init__(self, frames: list[NewCards], table: Image.Image) -> None:
        self.seconds = len(frames) * FRAME_SECONDS
        self._frames = iter(frames)
        self._trails = table

    def paint(self, _share: float) -> Image.Image:
        """The next picture, however late it is. Catching up would take more of the bus."""
        for sprite, corner in next(self._frames, []):
            self._trails.paste(sprite, corner)
        return self._trails.copy()
