"""Outputs, the backlight, the speaker and inputs, as gpiozero devices."""

import errno
import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import gpiozero

from spider_device.errors import HardwareError, cure
from spider_device.header import PWM_HZ


def factory() -> Any:
    """Return the pin factory: the one that GPIOZERO_PIN_FACTORY names, or else our own."""
    if gpiozero.Device.pin_factory is None:
        named = os.environ.get("GPIOZERO_PIN_FACTORY")
        try:
            if named:
                gpiozero.Device.ensure_pin_factory()
            else:
                from spider_device.pins.factory import KernelFactory

                gpiozero.Device.pin_factory = KernelFactory()
        except Exception as error:
            raise HardwareError(_no_factory_message(named, error)) from None
    return gpiozero.Device.pin_factory


def _no_factory_message(named: str | None, error: Exception) -> str:
    reason = getattr(error, "strerror", None) or error
    if named:
        advice = cure(
            "install it (`sudo apt install python3-lgpio` for lgpio), or unset GPIOZERO_PIN_FACTORY"
        )
        return f"the pin factory {named} can't start ({reason}); {advice}"
    if isinstance(error, PermissionError):
        return _no_permission_message()
    advice = cure("off a Pi, use `spider-device sim`", "the image is for the Pi Zero 2 W, 3 and 4")
    return f"the pins can't be reached ({reason}); {advice}"


def _no_permission_message() -> str:
    advice = cure("run `sudo usermod -aG gpio,spi $USER`, and log in again")
    return f"no permission to use the pins; {advice}"


def deliver_edges() -> None:
    """Call back now for the edges that the factory's thread has not yet got to."""
    if deliver := getattr(gpiozero.Device.pin_factory, "deliver_edges", None):
        deliver()


@contextmanager
def _claiming(pin: int) -> Iterator[None]:
    """Have the factory ready, and make any failure to claim the pin into a HardwareError."""
    factory()
    try:
        yield
    except Exception as error:
        # gpiozero keeps the pin for the half-made device, which lives on in these frames.
        traceback.clear_frames(error.__traceback__)
        raise HardwareError(_no_pin_message(pin, error)) from None


def _no_pin_message(pin: int, error: Exception) -> str:
    if getattr(error, "errno", None) == errno.EACCES:
        return _no_permission_message()
    # lgpio's errors have no type of their own that gpiozero passes on.
    if isinstance(error, gpiozero.GPIOPinInUse) or "busy" in str(error).lower():
        advice = cure(
            "stop what holds it (`sudo systemctl stop spider-device`), "
            "or remove the overlay that claims it",
            on_the_card="name another pin in the config; 2, 3, 7, 8, 10 and 11 are the buses'",
        )
        return f"GPIO{pin} is in use; {advice}"
    advice = cure("check the config file and config.txt", on_the_card="check the config file")
    return f"GPIO{pin} can't be used ({error}); {advice}"


class Outputs:
    """A set of output pins. It has the shape of RPi.GPIO, as far as luma needs it."""

    LOW, HIGH, OUT = False, True, "out"

    def __init__(self) -> None:
        self._devices: dict[int, Any] = {}
        self._levels: dict[int, bool] = {}

    def setup(self, pin: int, _direction: str = OUT, initial: bool = LOW) -> None:
        """Claim a pin, which has the level `initial` from the start."""
        with _claiming(pin):
            self._devices[pin] = gpiozero.OutputDevice(pin, initial_value=initial)
        self._levels[pin] = initial

    def output(self, pin: int, level: bool) -> None:
        """Set a pin's level, unless it has that level already."""
        if self._levels[pin] != level:
            self._devices[pin].pin.state = level
            self._levels[pin] = level

    def cleanup(self, _pins: object = None) -> None:
        """Let go of every pin."""
        while self._devices:
            _, device = self._devices.popitem()
            device.close()


class Backlight:
    """A TFT's backlight, which starts dark. `dims` says whether its pin has PWM."""

    def __init__(self, pin: int, active_low: bool) -> None:
        self._active_low = active_low
        with _claiming(pin):
            self._device = gpiozero.OutputDevice(pin, active_high=not active_low)
        # Without PWM it is simply on or off.
        self.dims = False
        with suppress(gpiozero.PinPWMError):
            self._device.pin.frequency = PWM_HZ
            self.dims = True
        self.set(0)

    def set(self, level: float) -> None:
        """Set the brightness, from 0 to 1. Without PWM, anything above 0 is full."""
        pin = self._device.pin
        # lgpio's PWM wakes a thread at every pulse, even at 0% and 100%, so it is off for those.
        pulsed = self.dims and 0 < level < 1
        frequency = PWM_HZ if pulsed else None
        if pin.frequency != frequency:
            pin.frequency = frequency
        if pulsed:
            pin.state = 1 - level if self._active_low else level
        else:
            lit = level > 0
            pin.state = not lit if self._active_low else lit

    def close(self) -> None:
        self._device.close()


class Beeper:
    """A speaker's pin, which starts silent. Raises HardwareError if it has no PWM."""

    def __init__(self, pin: int) -> None:
        with _claiming(pin):
            self._device = gpiozero.OutputDevice(pin)
        try:
            self._device.pin.frequency = PWM_HZ
            self.silence()
            # Only the kernel's PWM goes on without us.
            if guard := getattr(self._device.pin, "stop_pulses_at_exit", None):
                guard()
        except (gpiozero.PinPWMError, OSError):
            self._device.close()
            advice = cure(
                "run `sudo spider-device install` again, remove any `audremap` or other `pwm` "
                "overlay from config.txt, and reboot",
                on_the_card="the card image has PWM on 13 and 18 only",
            )
            raise HardwareError(f"GPIO{pin} has no PWM, so there is no sound; {advice}") from None

    def tone(self, hertz: float, duty: float) -> None:
        """Sound until told otherwise. `duty` is the share of each period that the pin is high."""
        self._device.pin.frequency = hertz
        self._device.pin.state = duty

    def silence(self) -> None:
        self._device.pin.state = 0
        # lgpio's PWM wakes a thread at every pulse, even at 0%.
        self._device.pin.frequency = None

    def close(self) -> None:
        with suppress(OSError):
            self.silence()
        self._device.close()


class Input:
    """An input pin. `pull_up` makes low the active level.

    `changed` is called in another thread, with the pin, whether it is active, and the edge's time
    in the factory's ticks.
    """

    def __init__(
        self, pin: int, *, pull_up: bool, changed: Callable[[int, bool, Any], None] | None = None
    ) -> None:
        self._number, self._pull_up, self._changed = pin, pull_up, changed
        with _claiming(pin):
            # Button would add a thread that polls, and drop an edge that follows a missed one.
            self._device = gpiozero.InputDevice(pin, pull_up=pull_up)
            if changed:
                self._device.pin.edges = "both"
                self._device.pin.when_changed = self._edge

    def _edge(self, ticks: Any, state: int) -> None:
        if self._changed:
            active = not state if self._pull_up else bool(state)
            self._changed(self._number, active, ticks)

    @property
    def active(self) -> bool:
        return bool(self._device.is_active)

    def close(self) -> None:
        self._device.close()
