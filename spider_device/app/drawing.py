"""Getting the newest state onto the display, and nothing that is there already."""

from typing import Literal

from spider_device.app.animation import Animation
from spider_device.boards.board import Board
from spider_device.displays.display import Display, Moment
from spider_device.engine import DEAL
from spider_device.render.renderer import Renderer
from spider_device.ui.events import Turned
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import TableView


class Drawing:
    def __init__(self, board: Board, display: Display, renderer: Renderer) -> None:
        self._board, self._display, self._renderer = board, display, renderer
        # A film gets all the frames of a motion at once, since a script's press takes no time.
        self.motion_is: Literal["off", "timed", "filmed"] = "off"
        # More than the clock has moved on since the last frame.
        self.outdated = True
        # The pointer has carried the cards there already.
        self.dragging = False
        self._animation: Animation | None = None
        self._drawn: object = None
        # The screen whose picture e-ink was last cleaned for.
        self._settled: Screen | None = None

    @property
    def due(self) -> float | None:
        return self._animation.due if self._animation else None

    def interrupt(self) -> None:
        self._animation = None

    def start_afresh(self) -> None:
        """All the cards have changed, so e-ink gets a full refresh."""
        self._settled = None

    def turned(self, turned: Turned, session: Session, now: float) -> None:
        if DEAL in turned.turn:
            self.start_afresh()
        view, options = session.screen.view, session.player.options
        wanted = self.motion_is != "off" and session.device.animates and options.motion
        if wanted and isinstance(table := view(), TableView):
            self._animation = Animation(
                self._board, self._renderer, turned, table, session.deck, now, self.dragging
            )

    def draw(self, session: Session, now: float, *, force: bool = False) -> None:
        # On e-ink nothing is drawn for the clock alone.
        if self._board.eink and not self.outdated:
            return
        while self._animation and (due := self._animation.due) is not None:
            if self.motion_is == "timed" and now < due:
                return
            if frame := self._animation.frame(max(now, due)):
                self._display.show(frame, Moment.MOVING)
                self._drawn = None
        screen, self.outdated = session.screen, False
        drawn = (screen.view(), session.deck)
        if drawn == self._drawn and not force:
            return
        moment = Moment.MID_MOVE
        if not (isinstance(drawn[0], TableView) and drawn[0].lifted and screen.mid_move):
            moment = Moment.SETTLED if screen is self._settled else Moment.FRESH
            self._settled = screen
        self._display.show(self._renderer.draw(*drawn), moment)
        self._drawn = drawn
