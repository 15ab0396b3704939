"""Waveshare's e-paper panels, whose controllers are the SSD1680 and SSD1683.

The controller holds two planes, the old picture and the new. A partial refresh drives the pixels in
which they differ. Here a plane is an image in which each pixel is a byte, of eight on the panel.
"""

import struct
import time
from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image

from spider_device.boards.board import Board
from spider_device.displays.bus import Bus
from spider_device.displays.changes import Edges, changed_boxes, rotated
from spider_device.displays.encoding import BitPacker, bytes_for
from spider_device.errors import HardwareError
from spider_device.pins.devices import Input

# The commands.
GATE_LINES = 0x01
DEEP_SLEEP = 0x10
ENTRY_MODE = 0x11
SOFT_RESET = 0x12
SENSOR, TEMPERATURE = 0x18, 0x1A
ACTIVATE, UPDATE_OPTIONS, SEQUENCE = 0x20, 0x21, 0x22
NEW_PLANE, OLD_PLANE = 0x24, 0x26
BORDER = 0x3C
X_RANGE, Y_RANGE = 0x44, 0x45
X_CURSOR, Y_CURSOR = 0x4E, 0x4F

# The sequences that ACTIVATE can run.
FULL_REFRESH, FAST_REFRESH, PARTIAL_REFRESH = 0xF7, 0xC7, 0xFF
MEASURE_TEMPERATURE, LOAD_WAVEFORM = 0xB1, 0x91

# A window costs about as much as this many bytes of picture.
_WINDOW_BYTES = 40
# Anything but a refresh is over in milliseconds.
_QUICK_TIMEOUT = 1.0
# Seconds that BUSY takes to rise, and between two looks at it.
_BUSY_RISES, _BUSY_POLL = 0.001, 0.005

# Commands in the order that they are sent in, each with its data in hex.
_Commands = Mapping[int, str]


class _Setup(NamedTuple):
    """What one make of panel is sent, and when."""

    after_reset: _Commands
    before_full: _Commands
    before_partial: _Commands
    # The controller is told that it is this hot, and so picks a shorter waveform.
    before_fast: _Commands


_SETUPS = {
    "epd2in7_v2": _Setup(
        after_reset={ENTRY_MODE: "03", SENSOR: "80"},
        before_full={BORDER: "05"},
        before_partial={BORDER: "80"},
        before_fast={TEMPERATURE: "64 00"},
    ),
    "epd2in13_v4": _Setup(
        after_reset={
            GATE_LINES: "F9 00 00",
            ENTRY_MODE: "03",
            UPDATE_OPTIONS: "00 80",
            SENSOR: "80",
        },
        before_full={BORDER: "05"},
        before_partial={BORDER: "80"},
        before_fast={TEMPERATURE: "64 00"},
    ),
    "epd4in2_v2": _Setup(
        after_reset={ENTRY_MODE: "03", SENSOR: "80"},
        before_full={UPDATE_OPTIONS: "40 00", BORDER: "05"},
        before_partial={UPDATE_OPTIONS: "00 00", BORDER: "80"},
        before_fast={TEMPERATURE: "6E"},
    ),
}


class Ssd168x:
    """Drives one panel, and blocks until it is done.

    After each refresh, both planes hold the picture that is shown.
    """

    def __init__(self, board: Board, bus: Bus) -> None:
        assert board.busy is not None
        self._board, self._bus = board, bus
        self._setup = _SETUPS[board.driver]
        self._busy = Input(board.busy, pull_up=False)
        self._packer = BitPacker(board.invert)
        self._whole_plane = (0, 0, bytes_for(board.width), board.height)
        # The plane that the panel shows. None while that is unknown.
        self._shown: Image.Image | None = None
        self._awake = False
        # Reset now, so that the wait is over by the first frame.
        bus.reset()
        self._just_reset = True

    def refresh(self, frame: Image.Image, full: bool) -> None:
        """Show a frame. After a HardwareError or OSError, the next call starts with a reset."""
        plane = self._packer.pack(rotated(frame, self._board.total_rotation))
        old_plane, was_awake = self._shown, self._awake
        boxes = changed_boxes(old_plane, plane, _WINDOW_BYTES)
        if not boxes and not full:
            return
        # This is what holds if anything below fails.
        self._shown, self._awake = None, False
        if not was_awake:
            self._wake()
        if old_plane is None:
            self._refresh_fully(plane, fast=False)
        elif full:
            self._refresh_fully(plane, fast=self._board.fast_refresh)
        else:
            if not was_awake:
                # A partial refresh needs the old picture in the controller, which has been reset.
                self._write_both_planes(old_plane, [self._whole_plane])
            self._refresh_partly(plane, boxes)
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
        """Reset the controller, which is the only way out of deep sleep, and set it up."""
        if not self._just_reset:
            self._bus.reset()
        self._just_reset = False
        self._bus.await_reset()
        self._wait_while_busy(_QUICK_TIMEOUT)
        self._bus.send(SOFT_RESET)
        self._wait_while_busy(_QUICK_TIMEOUT)
        self._send_all(self._setup.after_reset)

    def _refresh_fully(self, plane: Image.Image, *, fast: bool) -> None:
        """Send the whole picture, and show it with the flashing that clears old ink."""
        self._send_all(self._setup.before_full)
        if fast:
            self._run(MEASURE_TEMPERATURE)
            self._send_all(self._setup.before_fast)
            self._run(LOAD_WAVEFORM)
        self._write_both_planes(plane, [self._whole_plane])
        self._run(FAST_REFRESH if fast else FULL_REFRESH)

    def _refresh_partly(self, plane: Image.Image, boxes: list[Edges]) -> None:
        """Send these boxes of the picture, and show them with no flash."""
        self._send_all(self._setup.before_partial)
        self._write_plane(NEW_PLANE, plane, boxes)
        self._set_window(self._whole_plane)
        self._run(PARTIAL_REFRESH)
        # Some controllers swap the planes after a partial refresh, so both are written again.
        self._write_both_planes(plane, boxes)

    def _write_both_planes(self, plane: Image.Image, boxes: list[Edges]) -> None:
        self._write_plane(OLD_PLANE, plane, boxes)
        self._write_plane(NEW_PLANE, plane, boxes)

    def _write_plane(self, command: int, plane: Image.Image, boxes: list[Edges]) -> None:
        for box in boxes:
            self._set_window(box)
            self._bus.send(command, plane.crop(box).tobytes())

    def _set_window(self, box: Edges) -> None:
        """Have the bytes that follow fill this box, from its top left."""
        left, top, right, bottom = box
        self._bus.send(X_RANGE, bytes((left, right - 1)))
        self._bus.send(Y_RANGE, struct.pack("<HH", top, bottom - 1))
        self._bus.send(X_CURSOR, bytes((left,)))
        self._bus.send(Y_CURSOR, struct.pack("<H", top))

    def _send_all(self, commands: _Commands) -> None:
        for command, data in commands.items():
            self._bus.send(command, bytes.fromhex(data))

    def _run(self, sequence: int) -> None:
        """Run one of the controller's sequences, and wait for its end."""
        self._bus.send(SEQUENCE, bytes((sequence,)))
        self._bus.send(ACTIVATE)
        self._wait_while_busy(self._board.busy_timeout)

    def _wait_while_busy(self, timeout: float) -> None:
        """Wait until the controller is ready. Raises HardwareError after `timeout` seconds."""
        give_up = time.monotonic() + min(timeout, self._board.busy_timeout)
        time.sleep(_BUSY_RISES)
        while self._busy.active:
            if time.monotonic() > give_up:
                raise HardwareError(
                    f"the panel's BUSY line (GPIO{self._board.busy}) is stuck high; "
                    "reseat the ribbon cable, and check that the board is the one named"
                )
            time.sleep(_BUSY_POLL)
