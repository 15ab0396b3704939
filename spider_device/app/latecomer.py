"""Opening a device that may not be there yet, without holding up the loop."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from itertools import chain, repeat
from queue import SimpleQueue
from typing import Generic, TypeVar

from spider_device.app.idle import Idle
from spider_device.errors import HardwareError
from spider_device.ui.events import Effects

Device = TypeVar("Device")

# After a try there is a rest, and then a wait that a press or a touch cuts short. In seconds.
_REST_SECONDS = 0.5
_WAITS = (0, 0, 0.5, 0.5, 1.5, 1.5, 3.5, 7.5, 15.5, 31.5)
# A press brings a try only if this long has passed since the last that did.
_SECONDS_BETWEEN_PRESSES = 10
_MOST_SECONDS_TO_CLOSE = 0.5


class Latecomer(Generic[Device]):
    """A timer whose thread tries to open a device until it can.

    udev may hand a device over some seconds after the game has started, so it is tried for a
    minute. After that only a press has it tried, so one that isn't fitted wakes nothing.
    """

    def __init__(
        self,
        open_device: Callable[[ExitStack, Callable[[], None]], Device],
        report: Callable[[Device | HardwareError], Effects],
        idle: Idle,
        wake: Callable[[], None],
    ) -> None:
        """Start trying. `report` is called in the loop, with the first fault and the device.

        `open_device` is called in the thread. It is given a stack for what must be closed, before
        the next try or at the end, and a function that asks for another try.
        """
        self._open_device, self._report, self._idle, self._wake = open_device, report, idle, wake
        self._news: SimpleQueue[Device | HardwareError] = SimpleQueue()
        self._asked, self._closing = threading.Event(), threading.Event()
        self._asked_at = idle.now
        self._is_open = False
        self._thread = threading.Thread(target=self._run, name="latecomer", daemon=True)
        self._thread.start()

    def due(self) -> float | None:
        return self._idle.now if self._has_a_new_press or not self._news.empty() else None

    def do(self) -> Effects:
        """Ask for another try after a new press, and report what the thread has found."""
        if self._has_a_new_press:
            self._asked_at = self._idle.now
            self._asked.set()
        effects: Effects = []
        while not self._news.empty():
            effects += self._report(self._news.get())
        return effects

    def close(self) -> None:
        """Have the device closed. One that hangs is not waited for."""
        self._closing.set()
        self._asked.set()
        self._thread.join(_MOST_SECONDS_TO_CLOSE)

    @property
    def _has_a_new_press(self) -> bool:
        is_new = self._idle.last_press >= self._asked_at + _SECONDS_BETWEEN_PRESSES
        return is_new and not self._is_open

    def _run(self) -> None:
        """Try to open the device, with longer and longer waits, and keep it open until closing."""
        for tries, seconds in enumerate(chain(_WAITS, repeat(None))):
            with ExitStack() as stack:
                try:
                    device = self._open_device(stack, self._asked.set)
                except HardwareError as error:
                    if tries == 0:
                        self._tell(error)
                else:
                    self._is_open = True
                    self._tell(device)
                    self._closing.wait()
                # The try itself can stir a touch chip's interrupt, which must not bring another.
                self._closing.wait(_REST_SECONDS)
                self._asked.clear()
                if not self._closing.is_set():
                    self._asked.wait(seconds)
            if self._closing.is_set():
                return

    def _tell(self, news: Device | HardwareError) -> None:
        self._news.put(news)
        self._wake()
