"""When to show which frame of a motion. The game is ahead of it already, and a press ends it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PIL import Image

from spider_device.boards.board import Board
from spider_device.render import motion
from spider_device.render.renderer import Renderer
from spider_device.render.theme import theme_for
from spider_device.ui.events import Turned
from spider_device.ui.views import TableView

FRAME_SECONDS = 1 / 30
# A frame on the wire holds up the next press, so a scene with larger frames is left out.
_LONGEST_ON_THE_WIRE = 0.02


class _Part(NamedTuple):
    seconds: float
    # From the share of the time that has passed, to the frame.
    frame: Callable[[float], Image.Image]


class Animation:
    def __init__(
        self,
        board: Board,
        renderer: Renderer,
        turned: Turned,
        view: TableView,
        deck: str,
        now: float,
        dragged: bool,
    ) -> None:
        """`view` is the table as it is afterwards."""
        self._renderer, theme = renderer, theme_for(False, deck)
        most_pixels = _LONGEST_ON_THE_WIRE * board.speed / 8 / board.pixel_bytes
        layout = renderer.layout_for(view)
        view = view._replace(cursor=None, lifted=None, targets=())
        _, before, turn, back = turned

        def slide(scene: motion.Scene) -> _Part:
            still = cache(lambda: renderer.paint(view._replace(table=scene.table), deck))

            def frame(share: float) -> Image.Image:
                image = still().copy()
                scene.draw(image, 1 - share if back else share)
                return image

            return _Part(scene.seconds, frame)

        scenes = [*motion.scenes(before, turn[0], layout, theme)] if len(turn) == 1 else []
        # An undo is the same film, backwards.
        scenes = scenes[::-1] if back else scenes[dragged:]
        self._parts = [slide(scene) for scene in scenes if scene.pixels <= most_pixels]
        if view.table.won and 8 * layout.card_width * layout.pitch <= most_pixels:
            frames = motion.cascade(view.table.finished, layout, theme)
            trails, drawn = renderer.paint(view, deck), 0

            def leap(share: float) -> Image.Image:
                nonlocal drawn
                # A late frame doesn't catch up, which would take more of the bus.
                for sprite, (x, y) in frames[min(drawn, len(frames) - 1)]:
                    trails.paste(sprite, (round(x), round(y)))
                drawn += 1
                return trails.copy()

            self._parts.append(_Part(len(frames) * FRAME_SECONDS, leap))
        # The first frame already shows the cards under way.
        self._began = now - FRAME_SECONDS
        self.due = now if self._parts else None

    def frame(self, now: float) -> Image.Image | None:
        """None once it is over."""
        passed = now - self._began
        for part in self._parts:
            if passed < part.seconds:
                self.due = now + FRAME_SECONDS
                return self._renderer.finish(part.frame(passed / part.seconds))
            passed -= part.seconds
        self.due = None
        return None
