"""Real buttons. Each pulls its pin to ground."""

import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from spider_device.boards.board import Board
from spider_device.buttons import Press
from spider_device.inputs.debounce import Debouncer
from spider_device.pins import devices


class GpioButtons:
    def __init__(self, board: Board, clock: Callable[[], float] = time.monotonic) -> None:
        self.now = clock
        # Each edge has a pin, a level and a time in the factory's ticks. None only wakes.
        self._edges: SimpleQueue[tuple[int, bool, Any] | None] = SimpleQueue()
        self._pins: dict[int, devices.Input] = {}
        self._debouncer = Debouncer(
            board.button_at,
            board.pad.long,
            self._is_down,
            eink=board.eink,
            stick_click=board.click,
        )
        try:
            for pin in board.button_at:
                self._pins[pin] = devices.Input(pin, pull_up=True, changed=self._enqueue)
        except BaseException:
            self.close()
            raise

    def wait(self, until: float | None) -> list[Press]:
        times = [time for time in (until, self._debouncer.deadline()) if time is not None]
        edges = []
        with suppress(Empty):
            timeout = max(0.0, min(times) - self.now()) if times else None
            edges.append(self._edges.get(timeout=timeout))
        factory = devices.factory()
        ticks, now = factory.ticks(), self.now()
        # After a busy spell the factory's thread is behind, and a press must be judged whole.
        devices.deliver_edges()
        while not self._edges.empty():
            edges.append(self._edges.get())
        for pin, down, stamp in filter(None, edges):
            age = factory.ticks_diff(ticks, stamp)
            # An edge from the future has been stamped by another clock.
            self._debouncer.edge(pin, down, now - age if age > -1 else now)
        return self._debouncer.presses(now)

    def wake(self) -> None:
        self._edges.put(None)

    def close(self) -> None:
        for pin in self._pins.values():
            pin.close()

    def _enqueue(self, pin: int, down: bool, ticks: Any) -> None:
        # One error in the factory's thread would end all input, so nothing else is done here.
        self._edges.put((pin, down, ticks))

    def _is_down(self, pin: int) -> bool | None:
        down = self._pins[pin].active
        devices.deliver_edges()
        return down if self._edges.empty() else None
