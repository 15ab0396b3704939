"""E-ink is slow, so it refreshes in a thread of its own, and always to the newest frame."""

import threading
from contextlib import suppress
from typing import Protocol

from PIL import Image

from spider_device.boards.board import Board
from spider_device.displays.display import Moment
from spider_device.errors import HardwareError, log

_RETRY_SECONDS = 2.0


class Paper(Protocol):
    def refresh(self, frame: Image.Image, full: bool) -> None: ...
    def sleep(self) -> None: ...
    def close(self) -> None: ...


class EinkDisplay:
    stale = False

    def __init__(self, board: Board, paper: Paper) -> None:
        self._board, self._paper = board, paper
        self._change = threading.Condition()
        self._waiting: Image.Image | None = None
        self._partials = 0
        self._full_owed = self._mid_move = self._closing = self._working = False
        self._thread = threading.Thread(target=self._work, name="e-ink", daemon=True)

    def show(self, frame: Image.Image, moment: Moment) -> None:
        if self._thread.ident is None:
            # The first frame is waited for, so that a faulty panel is reported at start.
            self._refresh(frame, full=True)
            self._thread.start()
            return
        with self._change:
            self._waiting = frame
            self._full_owed |= moment is Moment.FRESH
            self._mid_move = moment is Moment.MID_MOVE
            self._change.notify_all()

    def light(self, level: float) -> None:
        pass

    def settle(self) -> None:
        """Wait until the newest frame is on the panel."""
        with self._change:
            self._change.wait_for(lambda: self._waiting is None and not self._working)

    def close(self) -> None:
        with self._change:
            self._closing = True
            self._change.notify_all()
        if self._thread.ident:
            self._thread.join()
        self._sleep()
        self._paper.close()

    def _work(self) -> None:
        failing = False
        while job := self._next():
            frame, full = job
            try:
                self._refresh(frame, full)
                failing = False
            except HardwareError as error:
                if not failing:
                    log(error)
                failing = True
                with self._change:
                    if self._change.wait_for(lambda: self._closing, _RETRY_SECONDS):
                        return
                    self._waiting = self._waiting or frame

    def _next(self) -> tuple[Image.Image, bool] | None:
        def called() -> bool:
            return self._waiting is not None or self._closing

        with self._change:
            self._working = False
            self._change.notify_all()
            if not self._change.wait_for(called, self._board.deep_sleep_after):
                self._sleep()
                self._change.wait_for(called)
            frame, self._waiting = self._waiting, None
            if frame is None:
                return None
            self._working = True
            owed = self._full_owed or self._partials >= self._board.full_refresh_after
            self._full_owed = owed and self._mid_move
            return frame, owed and not self._mid_move

    def _refresh(self, frame: Image.Image, full: bool) -> None:
        try:
            try:
                self._paper.refresh(frame, full)
            except (HardwareError, OSError):
                full = True
                self._paper.refresh(frame, full)
        except OSError as error:
            raise HardwareError(f"the SPI transfer failed ({error}); check the wiring") from None
        self._partials = 0 if full else self._partials + 1

    def _sleep(self) -> None:
        # The next refresh begins with a reset either way.
        with suppress(OSError):
            self._paper.sleep()
