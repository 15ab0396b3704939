"""The FT6206 of the capacitive PiTFT. It is never put to sleep: only a reset would wake it."""

from spider_device.inputs.touch.chip import Sensed
from spider_device.plane import Point

_BUS, _ADDRESS = 1, 0x38
_MAKER, _FOCALTECH = 0xA8, 0x11
# The last two are the FT6236's, which is alike.
_MODEL, _MODELS = 0xA3, (0x06, 0x36, 0x64)
_THRESHOLD, _USUAL_THRESHOLD = 0x80, 0x80
_INTERRUPT_MODE, _LOW_WHILE_TOUCHED = 0xA4, 0x00
# The count of fingers, and then a slot for each of two: X and Y, and two bytes of no use here.
_FINGERS, _LENGTH = 0x02, 11
_SLOTS = (slice(1, 5), slice(7, 11))
# The top two bits of X.
_COMES_DOWN, _IS_HELD = 0, 2


class Ft6206:
    """The `Chip` driver for an FT6206 or FT6236, on I2C."""

    name = "FT6206"
    seconds_apart = 0.01
    span = 320

    def __init__(self) -> None:
        from smbus2 import SMBus

        self._bus = SMBus(_BUS)
        # The chip's number for the finger that began the stroke. None while no finger is down.
        self._followed: int | None = None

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

    def read(self) -> Sensed:
        """Read the finger that came first. Any other is ignored until all have lifted."""
        fingers = _fingers(self._bus.read_i2c_block_data(_ADDRESS, _FINGERS, _LENGTH))
        if self._followed is None or not fingers:
            self._followed = next(iter(fingers), None)
        if self._followed not in fingers:
            return Sensed(is_down=False)
        return Sensed(True, (fingers[self._followed],))

    def close(self) -> None:
        self._bus.close()


def _fingers(registers: list[int]) -> dict[int, Point]:
    """Return where each finger is, by its number. A finger keeps its number, but not its slot."""
    count = registers[0] & 0x0F
    fingers: dict[int, Point] = {}
    if count not in (1, 2):
        return fingers
    for slot in _SLOTS:
        # A slot can tell of a finger that has just lifted, which is not counted.
        if len(fingers) < count and len(values := registers[slot]) == 4:
            x_high, x_low, y_high, y_low = values
            if x_high >> 6 in (_COMES_DOWN, _IS_HELD):
                point = (x_high & 0x0F) << 8 | x_low, (y_high & 0x0F) << 8 | y_low
                fingers.setdefault(y_high >> 4, point)
    return fingers
