"""What a PiSugar 3 does besides being a gauge: its power button, its output and its clock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from spider_device.system.battery import PISUGAR_ADDRESS, i2c

_CONTROL, _BUTTON, _DELAY, _PROTECTION, _CLOCK = 0x02, 0x03, 0x09, 0x0B, 0x31
# Bits of the control register, and of the button's.
_OUTPUT_ON, _START_ON_CHARGER = 0x20, 0x10
_SOFT_BUTTON, _BUTTON_HELD = 0x10, 0x08
_ALLOW_WRITES = 0x29
# The disks are read-only by then, so this is only for the card to finish its own work.
_CUT_SECONDS = 5


class PiSugar:
    """A PiSugar 3's power button, output and clock. Any method may raise OSError.

    Use it only once the gauge has given a true reading: an EEPROM can have this address too.
    """

    def __init__(self, address: int = 0) -> None:
        self._address = address or PISUGAR_ADDRESS

    def take_button(self) -> None:
        """Make a long press of the power button raise a flag, and no longer cut the power."""
        with self._writing() as bus:
            self._change(bus, _BUTTON, on=_SOFT_BUTTON, off=_BUTTON_HELD)

    def release_button(self) -> None:
        """Make a long press of the power button cut the power again."""
        with self._writing() as bus:
            self._change(bus, _BUTTON, off=_SOFT_BUTTON | _BUTTON_HELD)

    def button_held(self) -> bool:
        """Return whether the power button has had a long press since `take_button`."""
        with i2c() as bus:
            flags: int = bus.read_byte_data(self._address, _BUTTON)
            held = _SOFT_BUTTON | _BUTTON_HELD
            # A bus with nothing driving it reads as all ones.
            return flags != 0xFF and flags & held == held and self._read(bus, _BUTTON) == flags

    def cut_power(self) -> None:
        """Switch the output off in a few seconds, and keep it off when a charger is plugged in."""
        with self._writing() as bus:
            bus.write_byte_data(self._address, _DELAY, _CUT_SECONDS)
            self._change(bus, _CONTROL, off=_OUTPUT_ON | _START_ON_CHARGER)

    def set_clock(self, now: time.struct_time) -> None:
        weekday = (now.tm_wday + 1) % 7
        fields = (now.tm_year % 100, now.tm_mon, now.tm_mday, weekday, *now[3:6])
        with self._writing() as bus:
            for register, value in enumerate(fields, _CLOCK):
                # Each decimal digit takes four bits.
                bus.write_byte_data(self._address, register, value // 10 << 4 | value % 10)

    @contextmanager
    def _writing(self) -> Iterator[Any]:
        """Open the bus, with the chip's write protection off for the while."""
        with i2c() as bus:
            bus.write_byte_data(self._address, _PROTECTION, _ALLOW_WRITES)
            try:
                yield bus
            finally:
                bus.write_byte_data(self._address, _PROTECTION, 0)

    def _change(self, bus: Any, register: int, *, on: int = 0, off: int = 0) -> None:
        """Set the bits `on` and clear the bits `off` in a register."""
        bus.write_byte_data(self._address, register, self._read(bus, register) & ~off | on)

    def _read(self, bus: Any, register: int) -> int:
        """Read a register twice, and raise OSError if the readings differ.

        The PiSugar's contacts are springs, so a reading is garbled now and then.
        """
        value: int = bus.read_byte_data(self._address, register)
        if value != bus.read_byte_data(self._address, register):
            raise OSError("two readings differ")
        return value
