"""Getting the newest state onto the display, and nothing that is there already."""

from enum import StrEnum
from typing import TYPE_CHECKING

from PIL import Image

from spider_device.app.painter import Painter, view_of
from spider_device.boards.board import Board
from spider_device.displays.display import Display, Moment
from spider_device.engine import DEAL
from spider_device.render.renderer import Renderer
from spider_device.ui.events import Turned
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import DesktopView, Style, TableView, View

if TYPE_CHECKING:
    from spider_device.app.animation import Animation
    from spider_device.render.carrying import Carry

# A frame on the wire holds up the next press, so an animation with larger ones is left out.
_MOST_SECONDS_ON_THE_WIRE = 0.02
_FILM_SECONDS = 1 / 30


class Motion(StrEnum):
    """How the frames of an animation are shown."""

    OFF = "off"
    # Each when it is due.
    TIMED = "timed"
    # All at once, for the film of a script, whose presses take no time.
    FILMED = "filmed"


class Drawing:
    """Decides when the display gets a frame, and which: an animation's, or the screen's own."""

    def __init__(self, board: Board, display: Display, renderer: Painter) -> None:
        self._board = board
        self._display = display
        self._renderer = renderer
        self.motion_is = Motion.OFF
        # True when something other than the clock has changed since the last frame.
        self.outdated = True
        # If the last input was a drag: how far it has carried the cards, across and down.
        self.dragged: tuple[int, int] | None = None
        self.frames_sent = 0
        self._animation: Animation | None = None
        self._carry: Carry | None = None
        # The view and the style that are on the display, or None in mid-animation.
        self._drawn: tuple[View | DesktopView, Style] | None = None
        # The screen whose picture e-ink was last cleaned for.
        self._cleaned_for: Screen | None = None

    @property
    def due(self) -> float | None:
        """When the animation's next frame is due, if there is one."""
        return self._animation.due if self._animation else None

    @property
    def is_carrying(self) -> bool:
        """Whether a finger is dragging cards."""
        return self._carry is not None

    def is_on_the_panel(self, frame: int) -> bool:
        """Whether the panel shows the frame with this count, or a later one."""
        return not self._display.stale and frame <= self.frames_sent - self._display.behind

    def interrupt(self) -> None:
        """End the animation or the drag, so that the next frame is the screen's own."""
        self._animation = self._carry = None

    def carry(self, carry: "Carry | None") -> None:
        """Show these cards under a finger, or no longer."""
        if carry:
            self.interrupt()
        self._carry = carry

    def start_afresh(self) -> None:
        """Give e-ink a full refresh with the next frame, since all the cards have changed."""
        self._cleaned_for = None

    def turned(self, turned: Turned, session: Session, now: float) -> None:
        """Start the animation of a turn that was made or taken back, if motion is wanted."""
        if DEAL in turned.turn:
            self.start_afresh()
        if not self._wants_motion(session):
            return
        if not isinstance(session.screen.view(), TableView):
            return
        # Not at the top, since the first frame has no use for them.
        from spider_device.app.animation import Animation
        from spider_device.render.film import ShownTurn

        most_pixels = _MOST_SECONDS_ON_THE_WIRE * self._board.speed / 8 / self._board.pixel_bytes
        turn = ShownTurn(turned.before, turned.turn, turned.back, self.dragged, most_pixels)
        parts = self._renderer.motion(turn, view_of(session), session.style)
        is_filmed = self.motion_is == Motion.FILMED
        self._animation = Animation(
            parts, _FILM_SECONDS if is_filmed else self._renderer.frame_seconds, now
        )

    def redraw(self) -> None:
        """The frame's size has changed, so nothing that was drawn is of any use."""
        self._animation = self._drawn = None

    def draw(self, session: Session, now: float, *, force: bool = False) -> None:
        """Show the frames that are due. `force` shows the view even if it hasn't changed."""
        # On e-ink nothing is drawn for the clock alone.
        if self._board.eink and not self.outdated:
            return
        self._animate(now)
        # E-ink is too slow to follow a finger.
        if self._carry and session.screen.hand and not self._board.eink:
            self._show_carried(session, self._carry)
        elif self.due is None:
            self._show_view(session, force)

    def _send(self, frame: Image.Image, moment: Moment) -> None:
        self._display.show(frame, moment)
        self.frames_sent += 1

    def _wants_motion(self, session: Session) -> bool:
        if self.motion_is == Motion.OFF:
            return False
        return session.device.animates and session.player.options.motion

    def _animate(self, now: float) -> None:
        """Show the animation's frame if it is due, or for a film, all of its frames."""
        animation = self._animation
        while animation and animation.due is not None:
            if self.motion_is == Motion.TIMED and now < animation.due:
                return
            if frame := animation.frame(max(now, animation.due)):
                self._send(frame, Moment.MOVING)
                self._drawn = None

    def _show_carried(self, session: Session, carry: "Carry") -> None:
        from spider_device.render.carrying import draw_carried

        hand, view = session.screen.hand, view_of(session)
        assert hand and isinstance(view, TableView) and isinstance(self._renderer, Renderer)
        targets = tuple(hand.targets_for(carry.card))
        frame = draw_carried(self._renderer, view, session.style, carry, targets)
        self._send(frame, Moment.MOVING)
        self._drawn = None

    def _show_view(self, session: Session, force: bool) -> None:
        self.outdated = False
        screen, style = session.screen, session.style
        view = view_of(session)
        if (view, style) == self._drawn and not force:
            return
        moment = self._moment(screen, view)
        if moment is Moment.FRESH:
            self._cleaned_for = screen
        self._send(self._renderer.draw(view, style), moment)
        self._drawn = (view, style)

    def _moment(self, screen: Screen, view: View | DesktopView) -> Moment:
        """How good a time this is for e-ink to flash."""
        if isinstance(view, TableView) and view.lifted and screen.mid_move:
            return Moment.MID_MOVE
        return Moment.SETTLED if screen is self._cleaned_for else Moment.FRESH
