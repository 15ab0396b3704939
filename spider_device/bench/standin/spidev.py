"""Stands in for the spidev module, and counts what it is sent."""

import os
import time
from collections.abc import Callable, Sized

_waits: list[float] = []
if "SPIDER_BENCH_FIRST_FRAME" in os.environ:
    # Only a panel is ever waited for at start.
    def _timed_sleep(seconds: float, sleep: Callable[[float], None] = time.sleep) -> None:
        _waits.append(seconds)
        sleep(seconds)

    vars(time)["sleep"] = _timed_sleep


class SpiDev:
    sent = 0

    def open(self, port: int, device: int) -> None:
        pass

    def writebytes(self, data: Sized) -> None:
        SpiDev.sent += len(data)
        # Only a whole picture is this long.
        if len(data) > 3000 and "SPIDER_BENCH_FIRST_FRAME" in os.environ:
            print(time.monotonic(), sum(_waits), flush=True)
            os._exit(0)

    writebytes2 = writebytes

    def close(self) -> None:
        pass
