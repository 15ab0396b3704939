"""Real buttons. Each pulls its pin to ground."""

import time
from collections.abc import Callable
from queue import Empty, SimpleQueue

from spider_device.boards.board import Board
from spider_device.buttons import Press
from spider_device.inputs.debounce import Debouncer
from spider_device.pins import Input


class GpioButtons:
    def __init__(self, board: Board, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._edges: SimpleQueue[tuple[int, bool, float] | None] = SimpleQueue()
        self._pins: dict[int, Input] = {}
        self._debouncer = Debouncer(
            board.button_at, board.pad.long, lambda pin: self._pins[pin].active, eink=board.eink
        )
        try:
            for pin in board.button_at:
                self._pins[pin] = Input(pin, pull_up=True, changed=self._enqueue)
        except BaseException:
            self.close()
            raise

    def _enqueue(self, pin: int, down: bool) -> None:
        # One error in lgpio's thread would end all input, so nothing else is done here.
        self._edges.put((pin, down, self._clock()))

    def now(self) -> float:
        return self._clock()

    def wait(self, until: float | None) -> list[Press]:
        times = [time for time in (until, self._debouncer.deadline()) if time is not None]
        timeout = max(0.0, min(times) - self._clock()) if times else None
        try:
            while True:
                if edge := self._edges.get(timeout=timeout):
                    self._debouncer.edge(*edge)
                timeout = 0
        except Empty:
            return self._debouncer.presses(self._clock())

    def wake(self) -> None:
        self._edges.put(None)

    def close(self) -> None:
        for pin in self._pins.values():
            pin.close()
