"""The big table's frames in a real window, against a plain copy of a whole frame to it."""

import os
import time
from collections.abc import Callable
from contextlib import closing
from statistics import median

from spider_device.app.app import App
from spider_device.app.drawing import Motion
from spider_device.app.opening import Wish
from spider_device.bench.report import Plan, Report, percentile
from spider_device.boards.desktop import desktop_board
from spider_device.coach.solver import solve
from spider_device.engine import Game, Move
from spider_device.simulator.panels import Panel
from spider_device.simulator.window import Window
from spider_device.ui.views import Spot

# After the simulator, which tells pygame to keep quiet.
import pygame  # isort: skip

_SIZE = (1920, 1080)
_HEAD = ("A frame of", "Frames", "Median", "p90", "Longest")
# Of so many moves, one is dragged about before it is made.
_DRAG_EVERY, _DRAG_FRAMES = 10, 20


def measure(plan: Plan) -> Report:
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    game = Game.numbered(4, plan.deals[0])
    moves = solve(game.table).moves[: 2 if plan.quick else None]
    with closing(Window()) as window:
        player = _Player(window, game)
        for index, move in enumerate(moves):
            if isinstance(move, Move) and index % _DRAG_EVERY == 0:
                player.drag_about(move)
            player.app.carry_out(player.app.session.controls.play(move))
            player.watch()
        driver = pygame.display.get_driver()
    copy = median(player.times.pop("copy"))
    rows = [
        [
            kind,
            str(len(times)),
            *(
                f"{each / copy:.1f}x"
                for each in (median(times), percentile(times, 0.9), max(times))
            ),
        ]
        for kind, times in player.times.items()
    ]
    title = f"At 1920x1080 on SDL's {driver} driver, where a plain copy takes {1000 * copy:.1f} ms"
    return Report(title, _HEAD, rows)


class _Player:
    """Plays in the window on a clock of its own, so that no frame is skipped."""

    def __init__(self, window: Window, game: Game) -> None:
        self._window, self._now = window, 0.0
        self.times: dict[str, list[float]] = {}
        window.now = lambda: self._now  # type: ignore[method-assign]
        board = desktop_board(_SIZE)
        panel = Panel(board, window.wake)
        self.app = App(board, panel.display, wish=Wish(game))
        self.app.drawing.motion_is = Motion.TIMED
        window.show(self.app, panel)
        window.desktop.native.size = _SIZE
        window.wait(0)
        self._plain = window.desktop.surface.copy()

    def drag_about(self, move: Move) -> None:
        """Carry the cards some way, and let go of them by the right button."""
        card = Spot(move.source, len(self.app.session.game.table.columns[move.source]) - move.count)
        x, y, *_ = next(place.box for place in self.app.places() if place.target == card)
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1))
        for step in range(1, _DRAG_FRAMES + 1):
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(x + 9 * step, y + 9 * step)))
            self._time("a drag", lambda: self._window.wait(0))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=3))
        self._window.wait(0)

    def watch(self) -> None:
        while self.app.drawing.due is not None:
            self._now = self.app.drawing.due
            self._time("an animation", self._show_frame)

    def _show_frame(self) -> None:
        self.app.advance(self._now)
        self.app.drawing.draw(self.app.session, self._now)
        self._window.wait(0)

    def _copy(self) -> None:
        self._window.desktop.surface.blit(self._plain, (0, 0))
        self._window.desktop.native.flip()

    def _time(self, kind: str, frame: Callable[[], object]) -> None:
        """The copy is timed in turn with each frame."""
        for name, action in ((kind, frame), ("copy", self._copy)):
            start = time.perf_counter()
            action()
            self.times.setdefault(name, []).append(time.perf_counter() - start)
