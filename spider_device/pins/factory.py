"""A gpiozero pin factory on the GPIO character device. It sleeps until a line has an edge."""

import os
import selectors
import threading
import time
from operator import attrgetter
from typing import Any

from gpiozero import PinPWMUnsupported, PinSetInput
from gpiozero.pins.local import LocalPiFactory, LocalPiPin
from periphery import CdevGPIO

from spider_device.header import PWM_HZ
from spider_device.pins.chips import header_chip
from spider_device.pins.pwm import Channel, open_pwm

# periphery's word for each of gpiozero's pulls.
_BIAS = {"up": "pull_up", "down": "pull_down", "floating": "disable"}
_PI_ZERO_2_REVISION = 0x902120
_PWM_PERIOD_NS = 1_000_000_000 // PWM_HZ
# The kernel keeps this many edges for a line. The limit stops a noisy one from holding the loop.
_EDGES_KEPT = 16
_NS_A_SECOND = 1e9


class _Edge:
    """One change of a pin's level, as the kernel stamped it."""

    def __init__(self, pin: "KernelPin", rising: bool, calendar_ns: int) -> None:
        self.pin, self.rising, self.calendar_ns = pin, rising, calendar_ns


class KernelFactory(LocalPiFactory):  # type: ignore[misc]
    """Makes the pins, and has one thread that calls back for the edges of them all."""

    def __init__(self) -> None:
        self.chip = header_chip()
        super().__init__()
        self.pin_class = KernelPin
        # It is held while edges are read, so that no line is closed meanwhile.
        self.lock = threading.RLock()
        # The lines whose edges are wanted, each with its pin as its data.
        self.watched = selectors.DefaultSelector()
        # Closing this pipe's write end wakes the thread, and tells it to stop.
        self._stop_reader, self._stop_writer = os.pipe()
        self.watched.register(self._stop_reader, selectors.EVENT_READ)
        self._thread = threading.Thread(target=self._listen, name="pins", daemon=True)
        self._thread.start()

    def _get_revision(self) -> int:
        """Return a Zero 2's revision code, on any Pi.

        Every 40-pin header is alike, so a model that gpiozero doesn't know works too.
        """
        return _PI_ZERO_2_REVISION

    def deliver_edges(self) -> None:
        """Call back for every edge so far, in the order of the kernel's timestamps."""
        with self.lock:
            edges = sorted(self._read_edges(), key=attrgetter("calendar_ns"))
            lead_ns = _calendar_lead_ns()
            for edge in edges:
                ticks = (edge.calendar_ns - lead_ns) / _NS_A_SECOND
                edge.pin._call_when_changed(ticks, edge.rising)

    def close(self) -> None:
        super().close()
        if self._thread.is_alive():
            os.close(self._stop_writer)
            self._thread.join()
            self.watched.close()
            os.close(self._stop_reader)

    def _read_edges(self) -> list[_Edge]:
        """Take the edges that the kernel has kept, without waiting for any."""
        edges = []
        for _ in range(_EDGES_KEPT):
            ready = self.watched.select(timeout=0)
            pins = [key.data for key, _ in ready if key.fd != self._stop_reader]
            if not pins:
                break
            for pin in pins:
                event = pin.line.read_event()
                edges.append(_Edge(pin, event.edge == "rising", event.timestamp))
        return edges

    def _listen(self) -> None:
        """Deliver edges as they come, until the factory is closed."""
        while True:
            ready = self.watched.select()
            if any(key.fd == self._stop_reader for key, _ in ready):
                return
            self.deliver_edges()


def _calendar_lead_ns() -> int:
    """Return how far the calendar's clock is ahead of the monotonic one.

    periphery asks for timestamps by the calendar, and gpiozero's ticks are monotonic.
    """
    leads = []
    for _ in range(3):
        monotonic = time.monotonic_ns()
        leads.append(time.time_ns() - monotonic)
    # A pause between the two readings only makes the lead larger.
    return min(leads)


class KernelPin(LocalPiPin):  # type: ignore[misc]
    """One pin, as an input or an output. If an overlay has given it PWM, that is its output.

    gpiozero calls the `_get` and `_set` methods for the pin's properties. A line's settings are
    fixed as it is claimed, so each change lets go of it and claims it again.
    """

    def __init__(self, factory: KernelFactory, info: Any) -> None:
        super().__init__(factory, info)
        # A pin has at most one of these two at a time.
        self.line: Any = None
        self._pwm: Channel | None = None
        self._period_ns = _PWM_PERIOD_NS
        self._function = "input"
        self._pull = info.pull or "floating"
        self._edges = "both"
        self._watched = False

    def close(self) -> None:
        self._release()
        self._when_changed = None

    def output_with_state(self, state: bool) -> None:
        """Claim the pin as an output, which has this level from the start."""
        self._release()
        self._pwm = open_pwm(self._number)
        self._function = "output"
        if self._pwm:
            self._pwm.period_ns = self._period_ns = _PWM_PERIOD_NS
            self._set_state(state)
            self._pwm.enable()
        else:
            self._claim("high" if state else "low")

    def stop_pulses_at_exit(self) -> None:
        if self._pwm:
            self._pwm.stop_at_exit()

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
        return _NS_A_SECOND / self._period_ns if self._pwm else None

    def _set_frequency(self, value: float | None) -> None:
        """Set the PWM's frequency, and keep its duty cycle.

        None needs no work, since the kernel stops pulsing by itself at a duty cycle of 0 or 1.
        """
        if not value:
            return
        if not self._pwm:
            raise PinPWMUnsupported(f"no overlay gives {self!r} to the kernel's PWM")
        period_ns = round(_NS_A_SECOND / value)
        if period_ns != self._period_ns:
            # The kernel refuses a period that is shorter than the present pulse.
            share, self._pwm.duty_cycle = self._pwm.duty_cycle, 0.0
            self._pwm.period_ns = self._period_ns = period_ns
            self._pwm.duty_cycle = share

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
        """Give the line or the PWM channel back to the kernel."""
        with self.factory.lock:
            if self._watched:
                self.factory.watched.unregister(self.line.fd)
            if self.line:
                self.line.close()
            if self._pwm:
                self._pwm.close()
            self.line = self._pwm = None
            self._watched = False
