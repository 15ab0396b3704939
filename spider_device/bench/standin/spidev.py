"""Stands in for the spidev module, and counts what it is sent.

With SPIDER_BENCH_FIRST_FRAME set, it ends the process at the first frame. It then prints the time,
and the seconds that were spent asleep.
"""

import os
import time
from collections.abc import Callable, Sized

# Only a whole picture is sent in longer pieces than this.
_LONGEST_COMMAND = 3000

_waits: list[float] = []
if "SPIDER_BENCH_FIRST_FRAME" in os.environ:
    # Only a panel is ever waited for at start.
    def _timed_sleep(seconds: float, sleep: Callable[[float], None] = time.sleep) -> None:
        _waits.append(seconds)
        sleep(seconds)

    vars(time)["sleep"] = _timed_sleep


class SpiDev:
    """A bus that leads nowhere. `sent` is the bytes written to all of them."""

    sent = 0
    last_sent_at = 0.0

    def open(self, port: int, device: int) -> None:
        pass

    def writebytes(self, data: Sized) -> None:
        SpiDev.sent += len(data)
        SpiDev.last_sent_at = time.perf_counter()
        if len(data) > _LONGEST_COMMAND and "SPIDER_BENCH_FIRST_FRAME" in os.environ:
            print(time.monotonic(), sum(_waits), flush=True)
            os._exit(0)

    writebytes2 = writebytes

    def xfer2(self, data: Sized) -> list[int]:
        """No touch chip answers."""
        return [0] * len(data)

    def close(self) -> None:
        pass
