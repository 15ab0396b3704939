"""Battery gauges on I2C bus 1: the PiSugar 3, and UPS HATs with an INA219."""

from collections.abc import Callable
from contextlib import closing
from typing import Any, NamedTuple

# Outside this range it is no lithium cell, or no gauge, that answers.
_MILLIVOLTS = range(2500, 4600)


class Reading(NamedTuple):
    percent: int
    charging: bool


def _pisugar3(bus: Any, address: int) -> Reading | None:
    percent, high, low, flags = (bus.read_byte_data(address, at) for at in (0x2A, 0x22, 0x23, 0x02))
    believable = percent <= 100 and high << 8 | low in _MILLIVOLTS
    return Reading(percent, bool(flags & 0x80)) if believable else None


def _ina219(bus: Any, address: int) -> Reading | None:
    millivolts = (int.from_bytes(bus.read_i2c_block_data(address, 0x02, 2)) >> 3) * 4
    # The shunt's voltage has the current's sign, and needs no calibration.
    shunt = int.from_bytes(bus.read_i2c_block_data(address, 0x01, 2), signed=True)
    percent = min(max(round((millivolts - 3000) / 12), 0), 100)
    return Reading(percent, shunt > 0) if millivolts in _MILLIVOLTS else None


_GAUGES: dict[str, tuple[int, Callable[[Any, int], Reading | None]]] = {
    "pisugar3": (0x57, _pisugar3),
    "ina219": (0x43, _ina219),
}


def read(kind: str, address: int = 0) -> Reading | None:
    """None for a missing gauge, and for a reading that can't be true. Nothing is written."""
    try:
        from smbus2 import SMBus

        bus = SMBus(1)
    except (ImportError, OSError):
        return None
    with closing(bus):
        for name, (usual, gauge) in _GAUGES.items():
            try:
                if kind in (name, "auto") and (reading := gauge(bus, address or usual)):
                    return reading
            except OSError:
                continue
    return None
