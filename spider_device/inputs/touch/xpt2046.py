"""The XPT2046 or ADS7846 of the ILI modules: a converter, with no registers and no ID."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from spider_device.inputs.touch.chip import Sensed, open_spi

_HERTZ = 2_000_000
# Each of these leaves the converter on, and so the interrupt off.
_READ_X, _READ_Y, _READ_Z1, _READ_Z2 = 0xD1, 0x91, 0xB1, 0xC1
_POWER_DOWN = 0x90
_FULL_SCALE = 4095
# A lighter touch gives a point that drifts.
_LEAST_PRESSURE = 400
# How often each coordinate is read. The first reading is noisy, and is dropped.
_TRIES = 4
_COMMANDS = (_READ_Z1, _READ_Z2, *[_READ_X] * _TRIES, *[_READ_Y] * _TRIES, _POWER_DOWN)


class Xpt2046:
    """The `Chip` driver for an XPT2046 or ADS7846, on SPI."""

    name = "XPT2046"
    seconds_apart = 0.005
    span = 3600

    def __init__(self, is_touched: Callable[[], bool]) -> None:
        """Open the bus. `is_touched` reads the interrupt line, which alone tells of a lift."""
        self._is_touched = is_touched
        self._spi = open_spi(_HERTZ)

    def start(self) -> bool:
        return self._convert() is not None

    def read(self) -> Sensed:
        """Measure the pressure, and the finger's place if it presses hard enough."""
        if not self._is_touched():
            return Sensed(is_down=False)
        values = self._convert()
        # The finger may have left in the middle of it.
        if not self._is_touched():
            return Sensed(is_down=False)
        if values is None:
            raise OSError("it gives only zeros, or only ones")
        z1, z2, *coordinates = values
        if z1 + _FULL_SCALE - z2 < _LEAST_PRESSURE:
            return Sensed(is_down=True)
        across, down = coordinates[1:_TRIES], coordinates[_TRIES + 1 : 2 * _TRIES]
        return Sensed(True, ((_agreed(across), _agreed(down)),))

    def close(self) -> None:
        self._spi.close()

    def _convert(self) -> list[int] | None:
        """Send all the commands, and return the answer to each.

        A stuck bus gives None, since its answers would pass for a hard press.
        """
        # The commands go as one message, so that no frame comes in between.
        reply = self._spi.xfer2([byte for command in _COMMANDS for byte in (command, 0, 0)])
        words = zip(reply[1::3], reply[2::3], strict=True)
        values = [(high << 8 | low) >> 3 & _FULL_SCALE for high, low in words]
        return None if set(values) in ({0}, {_FULL_SCALE}) else values


def _agreed(values: Sequence[int]) -> float:
    """Return the mean of the two values that are closest, which leaves a wild one out."""
    low, high = min(pairwise(sorted(values)), key=lambda pair: pair[1] - pair[0])
    return (low + high) / 2
