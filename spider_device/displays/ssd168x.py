"""Waveshare's e-paper panels, whose controllers are the SSD1680 and SSD1683."""

import struct
import time
from typing import NamedTuple

from PIL import Image

from spider_device.boards.board import Board
from spider_device.displays.bus import Bus
from spider_device.displays.changes import Box, changed_boxes, rotated
from spider_device.displays.encoding import BitPacker
from spider_device.errors import HardwareError
from spider_device.pins.devices import Input

DEEP_SLEEP, SOFT_RESET, ACTIVATE, SEQUENCE = 0x10, 0x12, 0x20, 0x22
NEW_PLANE, OLD_PLANE = 0x24, 0x26
X_RANGE, Y_RANGE, X_CURSOR, Y_CURSOR = 0x44, 0x45, 0x4E, 0x4F
FULL, FAST, PARTIAL = 0xF7, 0xC7, 0xFF
# A window costs about as much as this many bytes of picture.
_WINDOW_BYTES = 40
# Anything but a refresh is over in milliseconds.
_QUICK_TIMEOUT = 1.0


class _Setup(NamedTuple):
    """Commands with their data, in hex, separated by commas."""

    start: str
    full: str
    partial: str
    # The controller is told that it is this hot, and so picks a shorter waveform.
    fast: str


_PANELS = {
    "epd2in7_v2": _Setup("11 03, 18 80", "3C 05", "3C 80", "1A 64 00"),
    "epd2in13_v4": _Setup("01 F9 00 00, 11 03, 21 00 80, 18 80", "3C 05", "3C 80", "1A 64 00"),
    "epd4in2_v2": _Setup("11 03, 18 80", "21 40 00, 3C 05", "21 00 00, 3C 80", "1A 6E"),
}


class Ssd168x:
    """Blocks until the panel is done. After each refresh both planes hold the picture shown."""

    def __init__(self, board: Board, bus: Bus) -> None:
        assert board.busy is not None
        self._board, self._bus, self._setup = board, bus, _PANELS[board.driver]
        self._busy = Input(board.busy, pull_up=False)
        self._whole = (0, 0, -(-board.width // 8), board.height)
        # The planes as the controller holds them: one pixel here is a byte of eight.
        self._shown: Image.Image | None = None
        self._packer = BitPacker(board.invert)
        self._awake = False
        # Reset now, so that the wait is over by the first frame.
        bus.reset()
        self._just_reset = True

    def refresh(self, frame: Image.Image, full: bool) -> None:
        """Raises HardwareError or OSError. The next call then starts over with a reset."""
        plane = self._packer.pack(rotated(frame, self._board.total_rotation))
        shown, awake = self._shown, self._awake
        boxes = changed_boxes(shown, plane, _WINDOW_BYTES)
        if not boxes and not full:
            return
        self._shown, self._awake = None, False
        if not awake:
            self._wake()
        if full or shown is None:
            self._full(plane, fast=self._board.fast_refresh and shown is not None)
        else:
            if not awake:
                self._write_both(shown, [self._whole])
            self._partial(plane, boxes)
        self._shown, self._awake = plane, True

    def sleep(self) -> None:
        # BUSY stays high in deep sleep, so there is nothing to wait for.
        if self._awake:
            self._awake = False
            self._bus.send(DEEP_SLEEP, b"\x01")

    def close(self) -> None:
        self._busy.close()
        self._bus.close()

    def _wake(self) -> None:
        if not self._just_reset:
            self._bus.reset()
        self._just_reset = False
        self._bus.await_reset()
        self._wait(_QUICK_TIMEOUT)
        self._bus.send(SOFT_RESET)
        self._wait(_QUICK_TIMEOUT)
        self._send(self._setup.start)

    def _full(self, plane: Image.Image, fast: bool) -> None:
        self._send(self._setup.full)
        if fast:
            self._run(0xB1)
            self._send(self._setup.fast)
            self._run(0x91)
        self._write_both(plane, [self._whole])
        self._run(FAST if fast else FULL)

    def _partial(self, plane: Image.Image, boxes: list[Box]) -> None:
        self._send(self._setup.partial)
        self._write(NEW_PLANE, plane, boxes)
        self._window(self._whole)
        self._run(PARTIAL)
        # Some controllers swap the planes after a partial refresh, so both are written again.
        self._write_both(plane, boxes)

    def _write_both(self, plane: Image.Image, boxes: list[Box]) -> None:
        self._write(OLD_PLANE, plane, boxes)
        self._write(NEW_PLANE, plane, boxes)

    def _write(self, command: int, plane: Image.Image, boxes: list[Box]) -> None:
        for box in boxes:
            self._window(box)
            self._bus.send(command, plane.crop(box).tobytes())

    def _window(self, box: Box) -> None:
        left, top, right, bottom = box
        self._bus.send(X_RANGE, bytes((left, right - 1)))
        self._bus.send(Y_RANGE, struct.pack("<HH", top, bottom - 1))
        self._bus.send(X_CURSOR, bytes((left,)))
        self._bus.send(Y_CURSOR, struct.pack("<H", top))

    def _send(self, commands: str) -> None:
        for command in map(bytes.fromhex, commands.split(",")):
            self._bus.send(command[0], command[1:])

    def _run(self, sequence: int) -> None:
        self._bus.send(SEQUENCE, bytes((sequence,)))
        self._bus.send(ACTIVATE)
        self._wait(self._board.busy_timeout)

    def _wait(self, timeout: float) -> None:
        give_up = time.monotonic() + min(timeout, self._board.busy_timeout)
        # BUSY takes a moment to rise.
        time.sleep(0.001)
        while self._busy.active:
            if time.monotonic() > give_up:
                raise HardwareError(
                    f"the panel's BUSY line (GPIO{self._board.busy}) is stuck high; "
                    "reseat the ribbon cable, and check that the board is the one named"
                )
            time.sleep(0.005)
