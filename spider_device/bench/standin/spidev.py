"""Stands in for the spidev module, and counts what it is sent."""

import os
import time
from collections.abc import Sized


class SpiDev:
    sent = 0

    def open(self, port: int, device: int) -> None:
        pass

    def writebytes(self, data: Sized) -> None:
        SpiDev.sent += len(data)
        # Only a whole picture is this long.
        if len(data) > 3000 and "SPIDER_BENCH_FIRST_FRAME" in os.environ:
            print(time.monotonic(), flush=True)
            os._exit(0)

    writebytes2 = writebytes

    def close(self) -> None:
        pass
