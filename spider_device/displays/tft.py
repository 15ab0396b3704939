"""Colour panels: luma.lcd initialises them, and we send only what changed."""

import struct
import time
from contextlib import suppress
from typing import Any

from luma.lcd import device as lcd
from PIL import Image

from spider_device.boards.board import Board
from spider_device.displays import encoding
from spider_device.displays.bus import Bus, sleep_until
from spider_device.displays.changes import changed_boxes, rotated
from spider_device.displays.display import Moment
from spider_device.errors import HardwareError, log
from spider_device.pins.devices import Backlight

RESET, SLEEP_IN, SLEEP_OUT, INVERT_OFF, INVERT_ON = 0x01, 0x10, 0x11, 0x20, 0x21
DISPLAY_OFF, DISPLAY_ON, COLUMNS, ROWS, WRITE = 0x28, 0x29, 0x2A, 0x2B, 0x2C
MADCTL, COLMOD, BGR = 0x36, 0x3A, 0x08
# Seconds that the controllers need after a sleep command, and between two of them.
_AFTER_SLEEP, _BETWEEN_SLEEPS = 0.005, 0.125
# A window costs eleven bytes and six system calls, which is about this many pixels.
_WINDOW_PIXELS = 80


def _luma_device(board: Board, bus: Bus) -> Any:
    """Sends luma's start-up commands, as the profile changes them. The panel is left asleep."""
    own = dict(board.startup)

    class Device(getattr(lcd, board.driver)):  # type: ignore[misc]
        def command(self, code: int, *arguments: int) -> None:
            if code == MADCTL:
                arguments = (arguments[0] & ~BGR | BGR * (board.colour_order == "bgr"),)
            elif code == COLMOD and board.pixel_bytes == 2:
                arguments = (0x05 if board.driver == "st7735" else 0x55,)
            data = own.pop(code, bytes(arguments))
            # The panel has been reset already, and comes on only once there is a picture.
            if data is not None and code not in (RESET, SLEEP_OUT, DISPLAY_ON, INVERT_ON):
                bus.send(code, data)

        def clear(self) -> None:
            """The first frame covers everything."""

        def cleanup(self) -> None:
            """luma calls this at exit, when the bus is closed already."""

    # luma pauses after Sleep Out. We keep that wait ourselves, and work in it.
    pause, lcd.sleep = lcd.sleep, lambda _seconds: None
    try:
        device = Device(bus, width=board.width, height=board.height, backlight=lambda _on: None)
    finally:
        lcd.sleep = pause
    for code, data in own.items():
        if data is not None:
            bus.send(code, data)
    bus.send(INVERT_ON if board.invert else INVERT_OFF)
    return device


class TftDisplay:
    """Takes a bus that has just been reset."""

    def __init__(self, board: Board, bus: Bus) -> None:
        self._board, self._bus = board, bus
        self._encode = encoding.rgb666 if board.pixel_bytes == 3 else encoding.rgb565
        self._backlight = None
        if board.backlight is not None:
            self._backlight = Backlight(board.backlight, board.backlight_active_low)
        self._device: Any = None
        self._frame: Image.Image | None = None
        self._shown: Image.Image | None = None
        # The light that is wanted, that of the backlight, and that drawn into the picture.
        self._level = self._lit = self._shade = 0.0
        self._asleep = self._on = self._has_worked = self.stale = False
        self._sleep_changed = 0.0
        # On a Pi the imports have outlasted the reset, and the rest of them cover the next wait.
        if bus.reset_is_over:
            try:
                self._start()
            except OSError:
                self.stale = True

    def show(self, frame: Image.Image, moment: Moment) -> None:
        self._frame = rotated(frame, self._board.total_rotation)
        self._persist()

    def light(self, level: float) -> None:
        self._level = level
        # Waking waits for the next frame, so that an old picture is never lit.
        if self._on:
            self._persist()

    def close(self) -> None:
        self._level = 0
        with suppress(OSError):
            if self._device:
                self._update()
        if self._backlight:
            self._backlight.close()
        self._bus.close()

    def _persist(self) -> None:
        """A failed transfer leaves the panel in an unknown state, so it starts over."""
        failed_before, fault = self.stale and self._has_worked, None
        for _ in range(1 if failed_before else 3):
            try:
                if self.stale:
                    self._bus.reset()
                self._update()
            except OSError as error:
                fault, self.stale = error, True
                self._device, self._shown, self._asleep, self._on = None, None, False, False
                self._set_backlight(0)
            else:
                self.stale, self._has_worked = False, True
                return
        message = f"the SPI transfer failed ({fault}); check the wiring, or lower spi.speed"
        if not self._has_worked:
            raise HardwareError(message)
        if not failed_before:
            log(message)

    def _start(self) -> None:
        self._bus.await_reset()
        device, self._asleep = _luma_device(self._board, self._bus), True
        self._set_asleep(False)
        self._device = device

    def _update(self) -> None:
        bus = self._bus
        if self._device is None:
            self._start()
        if not self._level:
            self._set_backlight(0)
            if self._on:
                bus.send(DISPLAY_OFF)
                self._on = False
            self._set_asleep(True)
            return
        self._set_asleep(False)
        shade = 1 if self._backlight and self._backlight.dims else self._level
        if shade != self._shade:
            self._shade, self._shown = shade, None
        if self._frame is not None and self._frame is not self._shown:
            self._send_changes(self._frame)
        if not self._on:
            # The other controllers' supplies are still rising until then.
            if self._board.driver != "st7789":
                sleep_until(self._sleep_changed + _BETWEEN_SLEEPS)
            bus.send(DISPLAY_ON)
            self._on = True
        self._set_backlight(self._level)

    def _send_changes(self, frame: Image.Image) -> None:
        bus, x, y = self._bus, self._board.x_offset, self._board.y_offset
        picture = frame if self._shade == 1 else encoding.darkened(frame, self._shade)
        for box in changed_boxes(self._shown, frame, _WINDOW_PIXELS):
            left, top, right, bottom = box
            bus.send(COLUMNS, struct.pack(">HH", x + left, x + right - 1))
            bus.send(ROWS, struct.pack(">HH", y + top, y + bottom - 1))
            bus.send(WRITE, self._encode(picture.crop(box)))
        self._shown = frame

    def _set_asleep(self, asleep: bool) -> None:
        if asleep != self._asleep:
            sleep_until(self._sleep_changed + _BETWEEN_SLEEPS)
            self._bus.send(SLEEP_IN if asleep else SLEEP_OUT)
            self._asleep, self._sleep_changed = asleep, time.monotonic()
            time.sleep(_AFTER_SLEEP)

    def _set_backlight(self, level: float) -> None:
        if self._backlight and level != self._lit:
            self._backlight.set(level)
        self._lit = level
