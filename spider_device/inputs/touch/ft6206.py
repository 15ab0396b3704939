"""The FT6206 of the capacitive PiTFT. It is never put to sleep: only a reset would wake it."""

from spider_device.boards.calibration import Calibration
from spider_device.inputs.touch.chip import Reading

_BUS, _ADDRESS = 1, 0x38
_MAKER, _FOCALTECH = 0xA8, 0x11
# The last two are the FT6236's, which is alike.
_MODEL, _MODELS = 0xA3, (0x06, 0x36, 0x64)
_THRESHOLD, _USUAL_THRESHOLD = 0x80, 0x80
_INTERRUPT_MODE, _LOW_WHILE_TOUCHED = 0xA4, 0x00
# The count of fingers, and then the first one's X and Y.
_FINGERS, _LENGTH = 0x02, 5
# The top two bits of X.
_COMES_DOWN, _IS_HELD = 0, 2


class Ft6206:
    name = "FT6206"
    seconds_apart = 0.01

    def __init__(self) -> None:
        from smbus2 import SMBus

        self._bus = SMBus(_BUS)

    def start(self) -> bool:
        try:
            maker, model = (self._bus.read_byte_data(_ADDRESS, at) for at in (_MAKER, _MODEL))
        except OSError:
            return False
        if maker != _FOCALTECH or model not in _MODELS:
            return False
        self._bus.write_byte_data(_ADDRESS, _THRESHOLD, _USUAL_THRESHOLD)
        self._bus.write_byte_data(_ADDRESS, _INTERRUPT_MODE, _LOW_WHILE_TOUCHED)
        return True

    def read(self) -> Reading:
        data = self._bus.read_i2c_block_data(_ADDRESS, _FINGERS, _LENGTH)
        fingers, x_high, x_low, y_high, y_low = data
        if fingers & 0x0F not in (1, 2) or x_high >> 6 not in (_COMES_DOWN, _IS_HELD):
            return Reading(is_down=False)
        # With two fingers on it, the point jumps between them.
        if fingers & 0x0F == 2:
            return Reading(is_down=True)
        return Reading(True, (((x_high & 0x0F) << 8 | x_low, (y_high & 0x0F) << 8 | y_low),))

    def usual_calibration(self, width: int, height: int) -> Calibration:
        """It gives pixels, of a portrait picture."""
        return Calibration(0, -1, width - 1, 1, 0, 0)

    def close(self) -> None:
        self._bus.close()
