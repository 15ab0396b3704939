"""Battery gauges on I2C bus 1: the PiSugar 3, and UPS HATs with an INA219. Nothing is written."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, NamedTuple

from spider_device.boards.board import Gauge

_BUS = 1
# Outside this range it is no lithium cell, or no gauge, that answers.
_CELL_MILLIVOLTS = range(2500, 4600)

PISUGAR_ADDRESS = 0x57
_PISUGAR_2_ADDRESS = 0x75
# The PiSugar 3's registers, and one of the flags.
_PISUGAR_FLAGS, _PLUGGED_IN = 0x02, 0x80
_PISUGAR_MILLIVOLTS_HIGH, _PISUGAR_MILLIVOLTS_LOW = 0x22, 0x23
_PISUGAR_PERCENT = 0x2A

# The addresses of the HATs with one cell, and with two.
_USUAL_INA219_ADDRESSES = (0x43, 0x42)
_OTHER_HATS_ADDRESSES = range(0x40, 0x46)
# Waveshare's UPS HAT (D) has a controller here, and its shunt the other way round.
_UPS_D_ADDRESS = 0x2D
# The INA219's registers. The second has three bits of flags, under a count of steps.
_INA219_SHUNT_VOLTAGE, _INA219_PACK_VOLTAGE = 0x01, 0x02
_FLAG_BITS, _MILLIVOLTS_A_STEP = 3, 4
# An INA219 gives only a voltage, so the charge is taken to rise evenly from 3.0 V to 4.2 V.
_EMPTY_MILLIVOLTS, _MILLIVOLTS_A_PERCENT = 3000, 12
# Two cells give this or more, which a 5 V supply never does.
_TWO_CELLS_MILLIVOLTS = 5600


class Reading(NamedTuple):
    """What a gauge says of the battery."""

    percent: int
    charging: bool
    # It came from a PiSugar 3, which has a power button and a clock too.
    pisugar: bool = False


# A function that reads one kind of gauge, given the bus and an address. It may raise OSError.
_Reader = Callable[[Any, int], Reading | None]


@contextmanager
def i2c() -> Iterator[Any]:
    """Open the header's I2C bus. Raises OSError where there is none."""
    try:
        from smbus2 import SMBus
    except ImportError as error:
        raise OSError(str(error)) from None
    with closing(SMBus(_BUS)) as bus:
        yield bus


def read(kind: str, address: int = 0) -> Reading | None:
    """Read the first gauge that answers. None if none does, or with a reading that can't be true.

    `kind` is one of Gauge's words. An address of 0 stands for the usual ones.
    """
    with suppress(OSError), i2c() as bus:
        for read_gauge, gauge_address in _candidates(kind, address):
            with suppress(OSError):
                if reading := read_gauge(bus, gauge_address):
                    return reading
    return None


def unsupported() -> str | None:
    """Describe what answers on the bus like a gauge that `read` can't use, if anything does."""
    with suppress(OSError), i2c() as bus:
        if _answers(bus, _PISUGAR_2_ADDRESS):
            return f"a PiSugar 2 at {_PISUGAR_2_ADDRESS:#x}"
        for address in _OTHER_HATS_ADDRESSES:
            with suppress(OSError):
                volts = _pack_millivolts(bus, address) / 1000
                return f"a chip at {address:#x} that reads {volts:.1f} V"
    return None


def _candidates(kind: str, address: int) -> Iterator[tuple[_Reader, int]]:
    """Yield each gauge to try, as its reader and its address."""
    if kind in (Gauge.AUTO, Gauge.PISUGAR3):
        yield _read_pisugar3, address or PISUGAR_ADDRESS
    if kind in (Gauge.AUTO, Gauge.INA219):
        for candidate in [address] if address else _USUAL_INA219_ADDRESSES:
            yield _read_ina219, candidate


def _read_pisugar3(bus: Any, address: int) -> Reading | None:
    """Read a PiSugar 3. None if the reading can't be true."""
    percent = bus.read_byte_data(address, _PISUGAR_PERCENT)
    high_byte = bus.read_byte_data(address, _PISUGAR_MILLIVOLTS_HIGH)
    low_byte = bus.read_byte_data(address, _PISUGAR_MILLIVOLTS_LOW)
    flags = bus.read_byte_data(address, _PISUGAR_FLAGS)
    millivolts = 256 * high_byte + low_byte
    if percent > 100 or millivolts not in _CELL_MILLIVOLTS:
        return None
    return Reading(percent, charging=bool(flags & _PLUGGED_IN), pisugar=True)


def _read_ina219(bus: Any, address: int) -> Reading | None:
    """Read an INA219, and estimate the charge from the voltage. None if that is no cell's."""
    pack_millivolts = _pack_millivolts(bus, address)
    cells = 2 if pack_millivolts >= _TWO_CELLS_MILLIVOLTS else 1
    cell_millivolts = pack_millivolts // cells
    if cell_millivolts not in _CELL_MILLIVOLTS:
        return None
    # The shunt's voltage has the current's sign, and needs no calibration.
    shunt = int.from_bytes(bus.read_i2c_block_data(address, _INA219_SHUNT_VOLTAGE, 2), signed=True)
    if _answers(bus, _UPS_D_ADDRESS):
        shunt = -shunt
    percent = round((cell_millivolts - _EMPTY_MILLIVOLTS) / _MILLIVOLTS_A_PERCENT)
    return Reading(min(max(percent, 0), 100), charging=shunt > 0)


def _pack_millivolts(bus: Any, address: int) -> int:
    """Return the voltage of all the cells together, by an INA219."""
    register = int.from_bytes(bus.read_i2c_block_data(address, _INA219_PACK_VOLTAGE, 2))
    return (register >> _FLAG_BITS) * _MILLIVOLTS_A_STEP


def _answers(bus: Any, address: int) -> bool:
    """Return whether there is a chip at this address."""
    try:
        bus.read_byte_data(address, 0)
    except OSError:
        return False
    return True
