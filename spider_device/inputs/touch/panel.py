"""A board's touch panel, read in a thread that sleeps until the chip's interrupt."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from enum import StrEnum
from queue import SimpleQueue
from typing import Any, NamedTuple

from spider_device.boards.board import Board, TouchChip
from spider_device.errors import HardwareError, cure
from spider_device.inputs.touch.chip import Chip
from spider_device.inputs.touch.ft6206 import Ft6206
from spider_device.inputs.touch.stmpe610 import Stmpe610
from spider_device.inputs.touch.xpt2046 import Xpt2046
from spider_device.pins.devices import Input
from spider_device.plane import Point

# A finger that is back this soon has never left.
_BOUNCE_SECONDS = 0.045
# A finger that the chip has not felt for this long has gone, whatever its interrupt says.
_GONE_SECONDS = 2 * _BOUNCE_SECONDS
# A touch that lasts longer is no finger, but something that presses on the panel.
_STUCK_SECONDS = 15
# The loop is told no more often while a finger is down.
_FRAME_SECONDS = 1 / 30
# After a fault, the chip is tried again after so long, and then ever more seldom.
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 1, 600
# The longest wait while the chip holds its line low, since that can give no edge.
_LATCHED_RETRY_SECONDS = 10


class Sample(NamedTuple):
    """Where the finger is, by the chip's reading, at a time on the monotonic clock."""

    at: float
    reading: Point


class Lift:
    """The finger has gone."""


class Trouble(StrEnum):
    """Why the panel is not read for now."""

    STUCK = "stuck"
    GONE = "gone"


News = Sample | Lift | Trouble


class TouchPanel:
    """A board's touch chip and its interrupt pin, which put what a finger does in `news`.

    Making one raises HardwareError if the pin or the bus can't be had.
    """

    def __init__(self, board: Board, touched: Callable[[], None] = lambda: None) -> None:
        """Claim the pin and find the chip. Another thread calls `touched` at each interrupt."""
        assert board.interrupt is not None
        self._touched = touched
        self.news: SimpleQueue[News] = SimpleQueue()
        self._interrupt, self._closing = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None
        self._line = Input(board.interrupt, pull_up=True, changed=self._edge)
        try:
            self.chip, self.answers = _find_chip(board.chip, lambda: self._line.active)
        except BaseException:
            self._line.close()
            raise

    @property
    def is_touched(self) -> bool:
        return self._line.active

    def listen(self, wake: Callable[[], None]) -> None:
        """Start reading. `wake` is called, in another thread, when there is news."""
        self._thread = threading.Thread(target=self._run, args=(wake,), name="touch", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._interrupt.set()
        if self._thread:
            self._thread.join()
        self._line.close()
        self.chip.close()

    def _edge(self, _pin: int, active: bool, _ticks: Any) -> None:
        if active:
            self._interrupt.set()
            self._touched()

    def _run(self, wake: Callable[[], None]) -> None:
        """Wait for each touch and report it, until the panel is closed. This is the thread."""
        while not self._closing.is_set():
            # A line that is low already will give no edge.
            if not self._line.active:
                self._interrupt.wait()
            try:
                ending = self._follow(wake)
            except OSError:
                ending = Trouble.GONE
            self.news.put(ending)
            wake()
            if isinstance(ending, Trouble):
                self._await_recovery()

    def _follow(self, wake: Callable[[], None]) -> Lift | Trouble:
        """Queue samples until the finger has gone, and return how the touch ended."""
        began = told_at = time.monotonic()
        # When the chip last had a finger, unless that finger's lift has been reported.
        down_at: float | None = None
        while not self._closing.is_set():
            # A wild first sample comes while the panel's two layers are still closing.
            time.sleep(self.chip.seconds_apart)
            self._interrupt.clear()
            reading, now = self.chip.read(), time.monotonic()
            if now - began > _STUCK_SECONDS:
                return Trouble.STUCK
            for point in reading.points:
                self.news.put(Sample(now, point))
            if reading.points and now - told_at >= _FRAME_SECONDS:
                told_at = now
                wake()
            if reading.is_down:
                down_at = now
            elif down_at and now - down_at > _GONE_SECONDS:
                # An STMPE610 can keep its interrupt up, so the lift can't wait for the loop's end.
                self.news.put(Lift())
                wake()
                down_at = None
            is_down = reading.is_down or self._line.active
            if not (is_down or self._interrupt.wait(_BOUNCE_SECONDS)):
                break
        return Lift()

    def _await_recovery(self) -> None:
        """Wait until the chip answers again, and what pressed on it has let go."""
        seconds = _FIRST_RETRY_SECONDS
        while not self._closing.wait(_FIRST_RETRY_SECONDS):
            self._interrupt.clear()
            patience = min(seconds, _LATCHED_RETRY_SECONDS) if self._line.active else seconds
            is_a_new_touch = not self._closing.is_set() and self._interrupt.wait(patience)
            with suppress(OSError):
                if self.chip.start() and (is_a_new_touch or not self._is_pressed()):
                    return
            seconds = min(2 * seconds, _LONGEST_RETRY_SECONDS)

    def _is_pressed(self) -> bool:
        # The chip needs a moment after its set-up to notice a finger.
        time.sleep(self.chip.seconds_apart)
        return self.chip.read().is_down or self._line.active


def describe_silence(kind: TouchChip) -> str:
    """Return the message for a chip that doesn't answer."""
    cures = {
        TouchChip.XPT2046: "check T_CS on GPIO7, T_DO on GPIO9, T_DIN and T_CLK",
        TouchChip.FT6206: "check that it is the capacitive model, at 0x38 on I2C bus 1",
    }
    advice = cures.get(kind, "check that the panel is seated on the header")
    return f'the touch chip ({kind}) does not answer; {advice}, or set chip = "none" under [touch]'


def _find_chip(kind: TouchChip, is_touched: Callable[[], bool]) -> tuple[Chip, bool]:
    """Return a chip of this kind, and whether it answers.

    It is the first that answers, or else any whose bus is there. With no bus, HardwareError is
    raised.
    """
    drivers: dict[TouchChip, list[Callable[[], Chip]]] = {
        TouchChip.XPT2046: [lambda: Xpt2046(is_touched)],
        TouchChip.STMPE610: [Stmpe610],
        TouchChip.FT6206: [Ft6206],
        TouchChip.AUTO: [Stmpe610, Ft6206],
    }
    silent: Chip | None = None
    reason = ""
    for driver in drivers[kind]:
        # Whatever goes wrong here, the game can still be played by its buttons.
        try:
            with ExitStack() as on_a_fault:
                chip = on_a_fault.enter_context(closing(driver()))
                answers = chip.start()
                on_a_fault.pop_all()
        except Exception as error:
            reason = getattr(error, "strerror", None) or str(error)
            continue
        if silent:
            silent.close()
        if answers:
            return chip, True
        silent = chip
    if silent:
        return silent, False
    advice = cure(
        "run `sudo spider-device install` again, remove any touch overlay from config.txt, "
        "and reboot",
        on_the_card="check [touch] in the config",
    )
    raise HardwareError(f"the touch chip's bus can't be opened ({reason}); {advice}")
