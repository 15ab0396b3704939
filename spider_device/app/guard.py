"""Which real input is a slip: made for a screen that is gone, or half of a double click.

Real input says when it was made. A script's does not, and is never held back.
"""

from math import inf
from typing import NamedTuple

from spider_device.app.drawing import Drawing
from spider_device.app.pointer import Gesture
from spider_device.buttons import Press
from spider_device.ui.events import Drag, Hover, Input, Tap, Touched
from spider_device.ui.session import Screen

# A press that comes sooner after a screen has appeared was decided on before it.
REACTION_SECONDS = 0.4
# A slow panel is asked so often whether it is done, and one that has failed for no longer than so.
_LOOK_EVERY, _LOOK_FOR = 0.05, 15


class _Click(NamedTuple):
    """What a click or a tap meant, and on which screen. One that did nothing has neither."""

    meant: Input | None = None
    screen: Screen | None = None


class Guard:
    """Holds input back from a screen that came unasked, until the player has seen it.

    A screen that the player has opened takes input at once, so quick play loses nothing.
    """

    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing
        # Input from before this time is for an earlier screen. Infinite while a screen is unseen.
        self._open_from = -inf
        # For the unseen screen: the time to react, and once it is drawn, its frame and the time.
        self._reaction = 0.0
        self._awaited: tuple[int, float] | None = None
        self._mutes_repeats = False
        # None if a key has been pressed since.
        self._last_click: _Click | None = None
        # When `advance` should next be called, if that matters.
        self.due: float | None = None

    def surprised(self) -> None:
        """Note that the screen in front has come, or has changed its use, by itself."""
        self._await_the_screen()
        self._reaction = REACTION_SECONDS

    def woken(self) -> None:
        """Note that an input has only lit the panel."""
        self._await_the_screen()
        self._last_click = _Click()

    def started(self, at: float) -> None:
        """Note when the very first frame was on the panel."""
        self._open_from = max(self._open_from, at)

    def mute_repeats(self) -> None:
        """Have the key that is held now do no more."""
        self._mutes_repeats = True

    def drawn(self, now: float) -> None:
        """Note that the display has been given what was due."""
        if self._open_from == inf and not self._awaited and not self._drawing.outdated:
            self._awaited, self.due = (self._drawing.frames_sent, now), now

    def advance(self, now: float) -> None:
        """Look whether the unseen screen has reached the panel."""
        if not self._awaited:
            return
        frame, sent_at = self._awaited
        if self._drawing.is_on_the_panel(frame):
            self._open_from, self._reaction = now + self._reaction, 0.0
            self._awaited = self.due = None
        else:
            self.due = now + _LOOK_EVERY if now < sent_at + _LOOK_FOR else None

    def is_too_early(self, event: Input | Gesture) -> bool:
        """Return whether an input, or its key's first press, came before the screen was seen."""
        at: float | None = getattr(event, "at", None)
        if at is None:
            return False
        if at < self._open_from:
            if isinstance(event, Gesture):
                self._last_click = _Click()
            return True
        if isinstance(event, Press):
            self._mutes_repeats = self._mutes_repeats and event.repeat
            return self._mutes_repeats
        return False

    def is_echo(self, event: Input | Gesture, meant: Input, screen: Screen) -> bool:
        """Return whether this is a double click's second half, aimed at what the first uncovered.

        A key or a row may be clicked twice, as long as it stays where it is.
        """
        if not isinstance(event, Gesture) or isinstance(meant, Drag):
            if not isinstance(meant, Hover):
                self._last_click = None
            return False
        click = _Click(meant._replace(at=None) if isinstance(meant, Press) else meant, screen)
        is_on_the_same_key = click == self._last_click and not isinstance(meant, Tap | Touched)
        if event.clicks > 1 and self._last_click and not is_on_the_same_key:
            return True
        self._last_click = click
        return False

    def _await_the_screen(self) -> None:
        """Hold all real input back, until the screen in front has reached the panel."""
        self._open_from, self._awaited, self.due = inf, None, None
        self.mute_repeats()
