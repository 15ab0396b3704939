"""The parts of a turn's animation on a panel: cards that slide, and after a win, the cascade."""

from typing import TYPE_CHECKING

from PIL import Image

from spider_device.engine.table import RUNS_TO_WIN
from spider_device.render import motion
from spider_device.render.cascade import NewCards, cascade
from spider_device.render.film import Part, ShownTurn
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme, theme_for
from spider_device.ui.views import Style, TableView

if TYPE_CHECKING:
    from spider_device.render.renderer import Renderer


def parts(renderer: "Renderer", turn: ShownTurn, view: TableView, style: Style) -> list[Part]:
    """`view` is the table as it is afterwards. A part whose frames are too large is left out."""
    layout = renderer.layout_for(view)
    theme = theme_for(layout.mono, style)
    view = view.unmarked()
    found: list[Part] = [
        _Slide(scene, renderer, view, style, backwards=turn.back)
        for scene in _scenes(turn, layout, theme)
        if scene.pixels <= turn.most_pixels
    ]
    # A frame of the cascade adds a card for each run.
    if view.table.won and RUNS_TO_WIN * layout.card_width * layout.pitch <= turn.most_pixels:
        frames = cascade(view.table.finished, layout, theme)
        found.append(_Cascade(frames, renderer, renderer.paint(view, style)))
    return found


def _scenes(turn: ShownTurn, layout: Layout, theme: Theme) -> list[motion.Scene]:
    """The scenes of a turn, in the order to show them. A turn of several moves has none."""
    if len(turn.moves) != 1:
        return []
    scenes = motion.scenes(turn.before, turn.moves[0], layout, theme)
    if turn.back:
        return scenes[::-1]
    return scenes[1:] if turn.dragged else scenes


class _Slide:
    """The part of an animation in which one scene's cards slide over a still table."""

    def __init__(
        self,
        scene: motion.Scene,
        renderer: "Renderer",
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
        return self._renderer.finish(image)


class _Cascade:
    """The part of an animation in which each frame adds cards to the one before."""

    def __init__(self, frames: list[NewCards], renderer: "Renderer", table: Image.Image) -> None:
        self.seconds = len(frames) * renderer.frame_seconds
        self._renderer = renderer
        self._frames = iter(frames)
        self._trails = table

    def paint(self, share: float) -> Image.Image:
        """The next picture, however late it is. Catching up would take more of the bus."""
        for sprite, corner in next(self._frames, []):
            self._trails.paste(sprite, corner)
        return self._renderer.finish(self._trails.copy())
