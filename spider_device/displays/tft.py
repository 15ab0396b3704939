"""Colour panels: luma.lcd initialises them, and we send only what changed."""

import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from luma.lcd import device as lcd
from PIL import Image

from spider_device.boards.board import Board
from spider_device.displays import encoding
from spider_device.displays.bus import SOFTWARE_RESET, Bus, sleep_until
from spider_device.displays.changes import changed_boxes, rotated
from spider_device.displays.display import Moment
from spider_device.errors import HardwareError, log
from spider_device.pins.devices import Backlight

# The commands, which all these controllers share.
SLEEP_IN, SLEEP_OUT = 0x10, 0x11
INVERT_OFF, INVERT_ON = 0x20, 0x21
DISPLAY_OFF, DISPLAY_ON = 0x28, 0x29
COLUMN_RANGE, ROW_RANGE, WRITE_PIXELS = 0x2A, 0x2B, 0x2C
# MADCTL sets the order in which the memory is read, and by one bit, that of the colours.
MADCTL, _BGR_BIT = 0x36, 0x08
# COLMOD sets the bits that a pixel has.
COLMOD, _16_BITS, _16_BITS_ON_ST7735 = 0x3A, 0x55, 0x05
# Of luma's start-up commands, these are left out. The panel has been reset already, inverts as the
# board says, and comes on only once there is a picture.
_SENT_BY_US = (SOFTWARE_RESET, SLEEP_OUT, DISPLAY_ON, INVERT_ON)

# Seconds that the controllers need after a sleep command, and between two of them.
_AFTER_SLEEP, _BETWEEN_SLEEPS = 0.005, 0.125
# A window costs eleven bytes and six system calls, which is about this many pixels.
_WINDOW_PIXELS = 80
_TRIES = 3


class TftDisplay:
    """Keeps a colour panel at the newest frame and brightness. Its bus has just been reset."""

    # `show` returns once the frame is there.
    behind = 0

    def __init__(self, board: Board, bus: Bus) -> None:
        self._board, self._bus = board, bus
        self._encode = encoding.rgb666 if board.pixel_bytes == 3 else encoding.rgb565
        self._backlight = None
        if board.backlight is not None:
            self._backlight = Backlight(board.backlight, board.backlight_active_low)

        # What is wanted.
        self._frame: Image.Image | None = None
        self._brightness = 0.0

        # What the panel has. Where the backlight can't dim, the picture is darkened instead.
        self._shown: Image.Image | None = None
        self._backlight_level = 0.0
        self._picture_level = 0.0
        self._started = False
        self._display_on = False
        self._asleep = False
        self._last_sleep_command_at = 0.0

        self._has_worked = False
        self.stale = False
        # On a Pi the imports have outlasted the reset, and the rest of them cover the next wait.
        if bus.reset_is_over:
            try:
                self._start()
            except OSError:
                self.stale = True

    def show(self, frame: Image.Image, moment: Moment) -> None:
        self._frame = rotated(frame, self._board.total_rotation)
        self._update_with_retries()

    def light(self, level: float) -> None:
        self._brightness = level
        # Waking waits for the next frame, so that an old picture is never lit.
        if self._display_on:
            self._update_with_retries()

    def close(self) -> None:
        if self._started:
            with suppress(OSError):
                self._go_dark()
        if self._backlight:
            self._backlight.close()
        self._bus.close()

    def _update_with_retries(self) -> None:
        """Update the panel, and start it afresh if a transfer fails.

        A panel that has never worked raises HardwareError. One that has is left stale, so that
        play goes on: its fault is logged once, and each later call gives it one more try.
        """
        fault_is_known = self.stale and self._has_worked
        fault = None
        for _ in range(1 if fault_is_known else _TRIES):
            try:
                if self.stale:
                    self._bus.reset()
                self._update()
            except OSError as error:
                fault = error
                self._mark_stale()
            else:
                self.stale = False
                self._has_worked = True
                return
        message = f"the SPI transfer failed ({fault}); check the wiring, or lower spi.speed"
        if not self._has_worked:
            raise HardwareError(message)
        if not fault_is_known:
            log(message)

    def _mark_stale(self) -> None:
        """Forget what the panel has, since a failed transfer leaves it in an unknown state."""
        self.stale = True
        self._shown = None
        self._started = self._display_on = self._asleep = False
        self._set_backlight(0)

    def _update(self) -> None:
        """Send whatever makes the panel as it is wanted. Raises OSError."""
        if not self._started:
            self._start()
        if self._brightness == 0:
            self._go_dark()
            return
        self._set_asleep(False)
        self._send_changes()
        self._switch_display_on()
        self._set_backlight(self._brightness)

    def _start(self) -> None:
        """Set the controller up after a reset, and wake it. Its display stays off."""
        self._bus.await_reset()
        _send_start_up(self._board, self._bus)
        self._asleep = True
        self._set_asleep(False)
        self._started = True

    def _go_dark(self) -> None:
        self._set_backlight(0)
        if self._display_on:
            self._bus.send(DISPLAY_OFF)
            self._display_on = False
        self._set_asleep(True)

    def _send_changes(self) -> None:
        """Send the boxes in which the frame differs from what the panel shows."""
        backlight_dims = self._backlight is not None and self._backlight.dims
        picture_level = 1 if backlight_dims else self._brightness
        if picture_level != self._picture_level:
            # Every pixel changes with it.
            self._picture_level = picture_level
            self._shown = None
        frame = self._frame
        if frame is None or frame is self._shown:
            return
        picture = frame if picture_level == 1 else encoding.darkened(frame, picture_level)
        bus, x_offset, y_offset = self._bus, self._board.x_offset, self._board.y_offset
        for box in changed_boxes(self._shown, frame, _WINDOW_PIXELS):
            left, top, right, bottom = box
            bus.send(COLUMN_RANGE, struct.pack(">HH", x_offset + left, x_offset + right - 1))
            bus.send(ROW_RANGE, struct.pack(">HH", y_offset + top, y_offset + bottom - 1))
            bus.send(WRITE_PIXELS, self._encode(picture.crop(box)))
        self._shown = frame

    def _switch_display_on(self) -> None:
        if self._display_on:
            return
        # The other controllers' supplies are still rising for this long after Sleep Out.
        if self._board.driver != "st7789":
            sleep_until(self._last_sleep_command_at + _BETWEEN_SLEEPS)
        self._bus.send(DISPLAY_ON)
        self._display_on = True

    def _set_asleep(self, asleep: bool) -> None:
        """Send Sleep In or Sleep Out if need be, with the pauses that the controller needs."""
        if asleep == self._asleep:
            return
        sleep_until(self._last_sleep_command_at + _BETWEEN_SLEEPS)
        self._bus.send(SLEEP_IN if asleep else SLEEP_OUT)
        self._asleep = asleep
        self._last_sleep_command_at = time.monotonic()
        time.sleep(_AFTER_SLEEP)

    def _set_backlight(self, level: float) -> None:
        if self._backlight and level != self._backlight_level:
            self._backlight.set(level)
        self._backlight_level = level


def _send_start_up(board: Board, bus: Bus) -> None:
    """Send luma's start-up commands, as the profile changes them. The panel is left asleep."""
    unsent_overrides = dict(board.startup)

    class Device(getattr(lcd, board.driver)):  # type: ignore[misc]
        """luma's driver, which sends its start-up commands as it is made. That is its only use."""

        def command(self, code: int, *arguments: int) -> None:
            data = unsent_overrides.pop(code, _fitted_to_board(board, code, bytes(arguments)))
            if data is not None and code not in _SENT_BY_US:
                bus.send(code, data)

        def clear(self) -> None:
            """Do nothing, since the first frame covers everything."""

        def cleanup(self) -> None:
            """Do nothing, since luma calls this at exit, when the bus is closed already."""

    with _without_lumas_pauses():
        Device(bus, width=board.width, height=board.height, backlight=lambda _on: None)
    # The profile may have commands that luma doesn't send at all.
    for code, data in unsent_overrides.items():
        if data is not None:
            bus.send(code, data)
    bus.send(INVERT_ON if board.invert else INVERT_OFF)


def _fitted_to_board(board: Board, code: int, lumas_data: bytes) -> bytes:
    """Return the data of one of luma's commands, with the board's colour order and depth."""
    if code == MADCTL:
        flags = lumas_data[0]
        return bytes([flags | _BGR_BIT if board.colour_order == "bgr" else flags & ~_BGR_BIT])
    if code == COLMOD and board.pixel_bytes == 2:
        return bytes([_16_BITS_ON_ST7735 if board.driver == "st7735" else _16_BITS])
    return lumas_data


@contextmanager
def _without_lumas_pauses() -> Iterator[None]:
    """Stop luma from pausing after Sleep Out. We keep that wait ourselves, and work in it."""
    real_sleep = lcd.sleep
    lcd.sleep = lambda _seconds: None
    try:
        yield
    finally:
        lcd.sleep = real_sleep
