"""Getting the newest state onto the display, and nothing that is there already."""

from typing import TYPE_CHECKING, Literal

from spider_device.boards.board import Board
from spider_device.displays.display import Display, Moment
from spider_device.render.renderer import Renderer
from spider_device.ui.session import Session
from spider_device.ui.views import TableView

if TYPE_CHECKING:
    from spider_device.app.motion import Motion


class Drawing:
    def __init__(self, board: Board, display: Display, renderer: Renderer) -> None:
        self._board, self._display, self._renderer = board, display, renderer
        # A film gets all the frames of a motion at once, since a script's press takes no time.
        self.motion_is: Literal["off", "timed", "filmed"] = "off"
        self._motion: Motion | None = None
        self._drawn: object = None
        self._scene: object = None

    @property
    def due(self) -> float | None:
        return self._motion.due if self._motion else None

    def interrupt(self) -> None:
        self._motion = None

    def draw(self, session: Session, now: float, *, force: bool = False) -> None:
        self._start_motion(session, now)
        while self._motion and (due := self._motion.due) is not None:
            if self.motion_is == "timed" and now < due:
                return
            if frame := self._motion.frame(max(now, due)):
                self._display.show(frame, Moment.MOVING)
                self._drawn = None
        drawn = (session.screen.view(), session.player.options.deck)
        if drawn == self._drawn and not force:
            return
        scene, moment = (session.screen, session.deals), Moment.MID_MOVE
        if not (isinstance(drawn[0], TableView) and drawn[0].lifted and session.screen.mid_move):
            moment = Moment.SETTLED if scene == self._scene else Moment.FRESH
            self._scene = scene
        self._display.show(self._renderer.draw(*drawn), moment)
        self._drawn = drawn

    def _start_motion(self, session: Session, now: float) -> None:
        turn, session.last_turn, options = session.last_turn, None, session.player.options
        if turn and self.motion_is != "off" and session.device.moves and options.motion:
            from spider_device.app.motion import Motion

            view = session.screen.view()
            table = view if isinstance(view, TableView) else session.screens[0].view()
            assert isinstance(table, TableView)
            self._motion = Motion(self._board, self._renderer)
            self._motion.start(*turn, table, options.deck, now)
