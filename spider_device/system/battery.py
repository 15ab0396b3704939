"""Battery gauges on I2C bus 1: the PiSugar 3, and UPS HATs with an INA219. Nothing is written."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, NamedTuple

PISUGAR_ADDRESS = 0x57
# One cell, and two.
_INA219_ADDRESSES = (0x43, 0x42)
# Waveshare's UPS HAT (D) has a controller here, and its shunt the other way round.
_UPS_D_ADDRESS = 0x2D
# Outside this range it is no lithium cell, or no gauge, that answers.
_MILLIVOLTS = range(2500, 4600)


class Reading(NamedTuple):
    percent: int
    charging: bool
    pisugar: bool = False


@contextmanager
def i2c() -> Iterator[Any]:
    """Raises OSError where there is no bus."""
    try:
        from smbus2 import SMBus
    except ImportError as error:
        raise OSError(str(error)) from None
    with closing(SMBus(1)) as bus:
        yield bus


def read(kind: str, address: int = 0) -> Reading | None:
    """None for a missing gauge, and for a reading that can't be true."""
    places = [(_pisugar3, address or PISUGAR_ADDRESS)] * (kind in ("auto", "pisugar3"))
    if kind in ("auto", "ina219"):
        places += [(_ina219, each) for each in ((address,) if address else _INA219_ADDRESSES)]
    with suppress(OSError), i2c() as bus:
        for gauge, place in places:
            with suppress(OSError):
                if reading := gauge(bus, place):
                    return reading
    return None


def unsupported() -> str | None:
    """What answers on the bus like a gauge that `read` can't use."""
    with suppress(OSError), i2c() as bus:
        if _answers(bus, 0x75):
            return "a PiSugar 2 at 0x75"
        for address in range(0x40, 0x46):
            with suppress(OSError):
                return f"a chip at {address:#x} that reads {_millivolts(bus, address) / 1000:.1f} V"
    return None


def _pisugar3(bus: Any, address: int) -> Reading | None:
    percent, high, low, flags = (bus.read_byte_data(address, at) for at in (0x2A, 0x22, 0x23, 0x02))
    believable = percent <= 100 and high << 8 | low in _MILLIVOLTS
    return Reading(percent, bool(flags & 0x80), pisugar=True) if believable else None


def _ina219(bus: Any, address: int) -> Reading | None:
    pack = _millivolts(bus, address)
    # Two cells give 5.6 V or more, which a 5 V supply never does.
    cell = pack // 2 if pack >= 5600 else pack
    if cell not in _MILLIVOLTS:
        return None
    # The shunt's voltage has the current's sign, and needs no calibration.
    shunt = int.from_bytes(bus.read_i2c_block_data(address, 0x01, 2), signed=True)
    if _answers(bus, _UPS_D_ADDRESS):
        shunt = -shunt
    return Reading(min(max(round((cell - 3000) / 12), 0), 100), shunt > 0)


def _millivolts(bus: Any, address: int) -> int:
    return (int.from_bytes(bus.read_i2c_block_data(address, 0x02, 2)) >> 3) * 4


def _answers(bus: Any, address: int) -> bool:
    try:
        bus.read_byte_data(address, 0)
    except OSError:
        return False
    return True
