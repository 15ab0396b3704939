"""The Pi's pins, through gpiozero's default pin factory."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import gpiozero

from spider_device.errors import HardwareError

_NO_PERMISSION = (
    "no permission to use the pins; run `sudo usermod -aG gpio,spi $USER`, and log in again"
)
_PWM_HZ = 400
_DEVICES = Path("/dev")


def factory_name() -> str:
    """Start the pin factory, and bring out the real error if there is none."""
    with warnings.catch_warnings(record=True) as fallbacks:
        warnings.simplefilter("always")
        try:
            if gpiozero.Device.pin_factory is None:
                _open_renumbered_chip()
            gpiozero.Device.ensure_pin_factory()
        except Exception as error:
            raise HardwareError(_no_factory(fallbacks[0].message if fallbacks else error)) from None
    name: str = type(gpiozero.Device.pin_factory).__name__
    # The last fallback needs sysfs for its edges, which current kernels have dropped.
    if fallbacks and name == "NativeFactory":
        raise HardwareError(_no_factory(fallbacks[0].message))
    return name


def _open_renumbered_chip() -> None:
    """gpiozero tries only chips 0 and 4, and some kernels give a Pi 5's header another number."""
    if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") != "lgpio":
        return
    for node in sorted(_DEVICES.glob("gpiochip*")):
        # Whatever goes wrong here, gpiozero's own attempt reports it.
        with suppress(Exception):
            import lgpio

            chip = int(node.name.removeprefix("gpiochip"))
            handle = lgpio.gpiochip_open(chip)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label == "pinctrl-rp1":
                from gpiozero.pins.lgpio import LGPIOFactory

                gpiozero.Device.pin_factory = LGPIOFactory(chip=chip)
                return


def _no_factory(cause: object) -> str:
    reason = " ".join(str(cause).split())
    if "No module named" in reason and "lgpio" in reason:
        return (
            "lgpio is missing; on a Pi run `sudo apt install python3-lgpio` and use a venv with "
            "--system-site-packages, and elsewhere use `spider-device sim`"
        )
    if ".lgd-nfy" in reason:
        return "lgpio can't write in the working directory; start from a folder that you own"
    closed = [node for node in _DEVICES.glob("gpiochip*") if not os.access(node, os.W_OK)]
    if closed or "Permission denied" in reason:
        return f"{_NO_PERMISSION} ({reason})"
    return f"the pins can't be reached ({reason}); off a Pi, use `spider-device sim`"


@contextmanager
def _claiming(pin: int) -> Iterator[None]:
    factory_name()
    try:
        yield
    except PermissionError:
        raise HardwareError(_NO_PERMISSION) from None
    except Exception as error:
        # lgpio's errors have no type of their own that gpiozero passes on.
        if isinstance(error, gpiozero.GPIOPinInUse) or "busy" in str(error).lower():
            raise HardwareError(
                f"GPIO{pin} is in use; stop what holds it (`sudo systemctl stop spider-device`), "
                "or remove the overlay that claims it"
            ) from None
        raise HardwareError(f"GPIO{pin} can't be used ({error}); check the config file") from None


class Outputs:
    """Has the shape of RPi.GPIO, as far as luma needs it."""

    LOW, HIGH, OUT = False, True, "out"

    def __init__(self) -> None:
        self._devices: dict[int, Any] = {}
        self._levels: dict[int, bool] = {}

    def setup(self, pin: int, _direction: str = OUT, initial: bool = LOW) -> None:
        with _claiming(pin):
            self._devices[pin] = gpiozero.OutputDevice(pin, initial_value=initial)
        self._levels[pin] = initial

    def output(self, pin: int, level: bool) -> None:
        if self._levels[pin] != level:
            self._devices[pin].pin.state = self._levels[pin] = level

    def cleanup(self, _pins: object = None) -> None:
        while self._devices:
            self._devices.popitem()[1].close()


class Backlight:
    """Starts dark. A pin without PWM is simply on or off."""

    def __init__(self, pin: int, active_low: bool) -> None:
        self._active_low = active_low
        with _claiming(pin):
            self._device = gpiozero.OutputDevice(pin, active_high=not active_low)

    def set(self, level: float) -> None:
        pin = self._device.pin
        # lgpio's PWM wakes a thread at every pulse, even at 0% and 100%.
        wanted = _PWM_HZ if 0 < level < 1 else None
        with suppress(gpiozero.PinPWMError):
            if pin.frequency != wanted:
                pin.frequency = wanted
        if pin.frequency:
            pin.state = 1 - level if self._active_low else level
        else:
            pin.state = bool(level) != self._active_low

    def close(self) -> None:
        self._device.close()


class Input:
    """`pull_up` makes low the active level. `changed` is called in another thread."""

    def __init__(
        self, pin: int, *, pull_up: bool, changed: Callable[[int, bool], None] | None = None
    ) -> None:
        self._number, self._pull_up, self._changed = pin, pull_up, changed
        with _claiming(pin):
            # Button would add a thread that polls, and drop an edge that follows a missed one.
            self._device = gpiozero.InputDevice(pin, pull_up=pull_up)
            if changed:
                self._device.pin.edges = "both"
                self._device.pin.when_changed = self._edge

    def _edge(self, _ticks: float, state: int) -> None:
        if self._changed:
            self._changed(self._number, bool(state) != self._pull_up)

    @property
    def active(self) -> bool:
        return bool(self._device.is_active)

    def close(self) -> None:
        self._device.close()
