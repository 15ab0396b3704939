"""The STMPE610 of the resistive PiTFT, which queues its own samples."""

import time

from spider_device.inputs.touch.chip import Sensed, open_spi
from spider_device.plane import Point

_HERTZ = 500_000
_READ_BIT = 0x80
_ID, _ITS_ID = (0x00, 0x01), [0x08, 0x11]
_SYSTEM, _RESET, _RESET_SECONDS = 0x03, 0x02, 0.01
_INTERRUPTS_SEEN, _ALL = 0x0B, 0xFF
_TOUCH, _ENABLED, _TOUCHED = 0x40, 0x01, 0x80
_QUEUE_STATE, _QUEUE_LENGTH, _QUEUE_DATA = 0x4B, 0x4C, 0x57
# Its own pins, 0x10 to 0x17, are left alone: one of them can darken the backlight.
_SET_UP = (
    (0x04, 0x00),  # All clocks run.
    (_TOUCH, _ENABLED),
    (0x20, 0x60),  # The converter's sample time,
    (0x21, 0x02),  # and its clock.
    (0x41, 0xE3),  # Eight readings to a sample, and a millisecond to settle.
    (0x56, 0x06),  # The scale of the pressure.
    (0x4A, 0x01),  # One sample in the queue is "ready".
    (_QUEUE_STATE, 0x01),
    (_QUEUE_STATE, 0x00),
    (0x58, 0x01),  # 50 mA through the touch panel.
    (0x09, 0x01),  # The interrupt stays low until it is cleared, so none can be missed.
    (0x0A, 0x03),  # It comes at a touch, and at a sample, since the touch flag can stick.
    (_INTERRUPTS_SEEN, _ALL),
)
# Enough for all that it queues while a whole frame has the bus.
_MOST_SAMPLES = 32
# With no sample for so long, the finger has gone, whatever the flag says.
_SILENT_SECONDS = 0.06


class Stmpe610:
    """The `Chip` driver for an STMPE610, on SPI."""

    name = "STMPE610"
    seconds_apart = 0.01
    span = 3600

    def __init__(self) -> None:
        self._spi = open_spi(_HERTZ)
        # When the touch began, or last gave a sample. None between touches.
        self._heard_at: float | None = None

    def start(self) -> bool:
        if not self._find_mode():
            return False
        self._write(_SYSTEM, _RESET)
        time.sleep(_RESET_SECONDS)
        # The reset may have it choose its mode again.
        if not self._find_mode():
            return False
        for register, value in _SET_UP:
            self._write(register, value)
        return True

    def read(self) -> Sensed:
        """Take the samples that the chip has queued, and tell whether the finger is still down."""
        # Clear the interrupt first, so that whatever happens next raises it anew.
        self._write(_INTERRUPTS_SEEN, _ALL)
        state = self._read(_TOUCH)
        if state & ~_TOUCHED != _ENABLED:
            raise OSError("it has lost its set-up")
        queued, now = self._read(_QUEUE_LENGTH), time.monotonic()
        points = [self._sample() for _ in range(min(queued, _MOST_SAMPLES))]
        if points or self._heard_at is None:
            self._heard_at = now
        is_down = bool(state & _TOUCHED) and now - self._heard_at < _SILENT_SECONDS
        if not state & _TOUCHED:
            self._heard_at = None
        # Empty the queue, which also frees one that has hung.
        if not is_down or queued > _MOST_SAMPLES:
            self._write(_QUEUE_STATE, 0x01)
            self._write(_QUEUE_STATE, 0x00)
        return Sensed(is_down, tuple(filter(None, points)))

    def close(self) -> None:
        self._spi.close()

    def _find_mode(self) -> bool:
        """Switch to the SPI mode, 0 or 1, that the chip has woken in. False if neither works."""
        for mode in (0, 1):
            self._spi.mode = mode
            if [self._read(register) for register in _ID] == _ITS_ID:
                return True
        return False

    def _sample(self) -> Point | None:
        """Take one point from the chip's queue, or None if that sample has no pressure.

        A sample is twelve bits of X, twelve of Y and eight of pressure.
        """
        first, second, third, pressure = (self._read(_QUEUE_DATA) for _ in range(4))
        return (first << 4 | second >> 4, (second & 0x0F) << 8 | third) if pressure else None

    def _read(self, register: int) -> int:
        return int(self._spi.xfer2([_READ_BIT | register, 0])[1])

    def _write(self, register: int, value: int) -> None:
        self._spi.xfer2([register, value])
