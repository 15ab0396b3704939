"""Jobs for the worker process that are quick, slow or faulty in one way each."""

import os
import signal
import time
from typing import NamedTuple


class Echo(NamedTuple):
    load: bytes = b""

    def run(self, budget):
        return len(self.load)


class Sleep:
    """Hangs without using the CPU."""

    def run(self, budget):
        time.sleep(600)


class Spin:
    """Hangs in a loop."""

    def run(self, budget):
        while True:
            pass


class Search(NamedTuple):
    """Reports that it has begun, and goes on until it is told to stop."""

    freezes_then: bool = False

    def run(self, budget):
        budget.report("begun")
        while not budget.stop():
            pass
        if self.freezes_then:
            os.kill(os.getpid(), signal.SIGSTOP)


class Stubborn:
    """Asks whether to stop, and goes on reporting whatever it is told."""

    def run(self, budget):
        budget.report("begun")
        while True:
            if budget.stop():
                budget.report("more")


class Work(NamedTuple):
    """Uses this much of the CPU, and then answers."""

    seconds: float
    asks: bool

    def run(self, budget):
        end = time.process_time() + self.seconds
        while time.process_time() < end:
            if self.asks:
                budget.stop()
        return "done"
