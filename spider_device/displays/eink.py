"""E-ink is slow, so it refreshes in a thread of its own, and always to the newest frame.

A partial refresh is quick and quiet, but leaves ghosts. A full one clears them, and flashes.
"""

import threading
from contextlib import suppress
from typing import Protocol

from PIL import Image

from spider_device.boards.board import Board
from spider_device.displays.display import Moment
from spider_device.errors import HardwareError, log

_RETRY_SECONDS = 2.0


class Paper(Protocol):
    """An e-ink panel, real or simulated."""

    def refresh(self, frame: Image.Image, full: bool) -> None:
        """Show the frame, and return once it is there. Raises HardwareError or OSError."""

    def sleep(self) -> None:
        """Go into deep sleep until the next refresh. The picture stays."""

    def close(self) -> None: ...


class EinkDisplay:
    """Takes frames without waiting, and chooses between a full refresh and a partial one."""

    # The thread tries again by itself.
    stale = False

    def __init__(self, board: Board, paper: Paper) -> None:
        self._board, self._paper = board, paper
        self._partials_in_a_row = 0
        self._thread = threading.Thread(target=self._work, name="e-ink", daemon=True)

        # This lock guards the fields below it, which both threads use.
        self._change = threading.Condition()
        self._waiting_frame: Image.Image | None = None
        self._full_is_owed = False
        self._mid_move = False
        self._refreshing = False
        self._closing = False
        # Counts of frames: all that the thread was given, and up to the one that the panel has.
        self._given = self._shown = 0

    @property
    def behind(self) -> int:
        with self._change:
            return self._given - self._shown

    def show(self, frame: Image.Image, moment: Moment) -> None:
        """Hand a frame to the thread, in place of any that is still waiting."""
        if not self._thread_has_started():
            # The first frame is waited for, so that a faulty panel is reported at start.
            self._refresh(frame, full=True)
            self._thread.start()
            return
        with self._change:
            self._waiting_frame = frame
            self._given += 1
            if moment is Moment.FRESH:
                self._full_is_owed = True
            self._mid_move = moment is Moment.MID_MOVE
            self._change.notify_all()

    def light(self, level: float) -> None:
        """Do nothing, since e-ink has no light."""

    def settle(self) -> None:
        """Wait until the newest frame is on the panel."""
        with self._change:
            self._change.wait_for(lambda: self._waiting_frame is None and not self._refreshing)

    def close(self) -> None:
        """Show a frame that is still waiting, and put the panel to sleep."""
        with self._change:
            self._closing = True
            self._change.notify_all()
        if self._thread_has_started():
            self._thread.join()
        self._sleep()
        self._paper.close()

    def _thread_has_started(self) -> bool:
        return self._thread.ident is not None

    def _work(self) -> None:
        """Show each frame that comes, until closing. A lasting fault is logged only once."""
        failing = False
        while True:
            with self._change:
                frame = self._await_frame()
                if frame is None:
                    return
                full, number = self._choose_full(), self._given
            try:
                self._refresh(frame, full)
                failing = False
                with self._change:
                    self._shown = number
            except HardwareError as error:
                if not failing:
                    log(error)
                failing = True
                if not self._queue_again_after_a_pause(frame):
                    return

    def _await_frame(self) -> Image.Image | None:
        """Take the next frame, or None at closing. In a long wait, the panel is put to sleep."""

        def has_work() -> bool:
            return self._waiting_frame is not None or self._closing

        self._refreshing = False
        self._change.notify_all()
        if not self._change.wait_for(has_work, self._board.deep_sleep_after):
            self._sleep()
            self._change.wait_for(has_work)
        frame, self._waiting_frame = self._waiting_frame, None
        self._refreshing = frame is not None
        return frame

    def _choose_full(self) -> bool:
        """Return whether this refresh is to be full. One that falls due in mid-move is put off."""
        is_due = self._full_is_owed or self._partials_in_a_row >= self._board.full_refresh_after
        if self._mid_move:
            self._full_is_owed = is_due
            return False
        self._full_is_owed = False
        return is_due

    def _queue_again_after_a_pause(self, frame: Image.Image) -> bool:
        """Have a failed frame tried again, unless a newer one comes. False if it is closing."""
        with self._change:
            if self._change.wait_for(lambda: self._closing, _RETRY_SECONDS):
                return False
            if self._waiting_frame is None:
                self._waiting_frame = frame
            return True

    def _refresh(self, frame: Image.Image, full: bool) -> None:
        """Refresh the panel. If that fails, try once more, in full. Raises HardwareError."""
        try:
            self._paper.refresh(frame, full)
        except (HardwareError, OSError):
            full = True
            try:
                self._paper.refresh(frame, full)
            except OSError as error:
                message = f"the SPI transfer failed ({error}); check the wiring"
                raise HardwareError(message) from None
        self._partials_in_a_row = 0 if full else self._partials_in_a_row + 1

    def _sleep(self) -> None:
        # The next refresh begins with a reset either way.
        with suppress(OSError):
            self._paper.sleep()
