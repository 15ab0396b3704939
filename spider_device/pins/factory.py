"""A gpiozero pin factory on the GPIO character device. It sleeps until a line has an edge."""

import os
import selectors
import threading
import time
from typing import Any

from gpiozero import PinPWMUnsupported, PinSetInput
from gpiozero.pins.local import LocalPiFactory, LocalPiPin
from periphery import PWM, CdevGPIO

from spider_device.pins.chips import header_chip
from spider_device.pins.pwm import open_pwm

_BIAS = {"up": "pull_up", "down": "pull_down", "floating": "disable"}
_PI_ZERO_2 = 0x902120
# Too fast to be seen, and slow enough for the kernel's software PWM.
_PWM_PERIOD_NS = 2_500_000
# The kernel keeps this many edges for a line. The limit stops a noisy one from holding the loop.
_EDGES_KEPT = 16


class KernelFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        self.chip = header_chip()
        super().__init__()
        self.pin_class = KernelPin
        self.lock = threading.RLock()
        self.watched = selectors.DefaultSelector()
        self._closed, self._close = os.pipe()
        self.watched.register(self._closed, selectors.EVENT_READ)
        self._thread = threading.Thread(target=self._listen, name="pins", daemon=True)
        self._thread.start()

    def _get_revision(self) -> int:
        """Every 40-pin header is alike, so a model that gpiozero doesn't know works too."""
        return _PI_ZERO_2

    def deliver_edges(self) -> None:
        """Call back for every edge so far, in the order of the kernel's timestamps."""
        with self.lock:
            edges = []
            for _ in range(_EDGES_KEPT):
                ready = [key.data for key, _ in self.watched.select(0) if key.data]
                if not ready:
                    break
                edges += [(pin.line.read_event(), pin) for pin in ready]
            ahead = _calendar_lead()
            for event, pin in sorted(edges, key=lambda edge: edge[0].timestamp):
                pin._call_when_changed((event.timestamp - ahead) / 1e9, event.edge == "rising")

    def close(self) -> None:
        super().close()
        if self._thread.is_alive():
            os.close(self._close)
            self._thread.join()
            self.watched.close()
            os.close(self._closed)

    def _listen(self) -> None:
        while all(key.data for key, _ in self.watched.select()):
            self.deliver_edges()


def _calendar_lead() -> int:
    """periphery asks for timestamps by the calendar, and gpiozero's ticks are monotonic."""
    # A pause between two readings only makes the difference larger.
    return min(-time.monotonic_ns() + time.time_ns() for _ in range(3))


class KernelPin(LocalPiPin):  # type: ignore[misc]
    """An input or an output. One that an overlay has given to PWM is an output through that."""

    def __init__(self, factory: KernelFactory, info: Any) -> None:
        super().__init__(factory, info)
        self.line: Any = None
        self._pwm: PWM | None = None
        self._function, self._pull, self._edges = "input", info.pull or "floating", "both"
        self._watched = False

    def close(self) -> None:
        self._release()
        self._when_changed = None

    def output_with_state(self, state: bool) -> None:
        self._release()
        self._function, self._pwm = "output", open_pwm(self._number)
        if self._pwm:
            self._pwm.period_ns = _PWM_PERIOD_NS
            self._set_state(state)
            self._pwm.enable()
        else:
            self._claim("high" if state else "low")

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        if value == "output":
            self.output_with_state(False)
        else:
            self._claim_input()

    def _get_state(self) -> float:
        return self._pwm.duty_cycle if self._pwm else bool(self.line.read())

    def _set_state(self, value: float) -> None:
        if self._function == "input":
            raise PinSetInput(f"{self!r} is an input")
        if self._pwm:
            self._pwm.duty_cycle = float(value)
        else:
            self.line.write(bool(value))

    def _get_frequency(self) -> float | None:
        return 1e9 / _PWM_PERIOD_NS if self._pwm else None

    def _set_frequency(self, value: float | None) -> None:
        """The period is fixed. The kernel stops pulsing by itself at 0 and 1."""
        if value and not self._pwm:
            raise PinPWMUnsupported(f"no overlay gives {self!r} to the kernel's PWM")

    def _get_pull(self) -> str:
        return str(self._pull)

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._claim_input()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        if self._watched:
            self._enable_event_detect()

    def _enable_event_detect(self) -> None:
        self._claim_input(self._edges)
        with self.factory.lock:
            self.factory.watched.register(self.line.fd, selectors.EVENT_READ, self)
            self._watched = True

    def _disable_event_detect(self) -> None:
        self._claim_input()

    def _claim_input(self, edge: str = "none") -> None:
        self._release()
        self._function = "input"
        self._claim("in", edge=edge, bias=_BIAS[self._pull])

    def _claim(self, direction: str, **settings: Any) -> None:
        chip = str(self.factory.chip)
        self.line = CdevGPIO(chip, self._number, direction, label="spider-device", **settings)

    def _release(self) -> None:
        with self.factory.lock:
            if self._watched:
                self.factory.watched.unregister(self.line.fd)
            for claim in filter(None, (self.line, self._pwm)):
                claim.close()
            self.line, self._pwm, self._watched = None, None, False
