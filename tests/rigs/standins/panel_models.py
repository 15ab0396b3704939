"""The controllers, from their documented commands. They share no code with the drivers."""

import struct
import time

from PIL import Image, ImageChops

Turn = Image.Transpose


class ProtocolError(AssertionError):
    pass


def require(condition, fault):
    if not condition:
        raise ProtocolError(fault)


class Model:
    """Collects each command's data, and acts on it once it is whole."""

    lengths: dict

    def __init__(self):
        self.code, self.arguments, self.initialised = None, b"", False
        self.clock = time.monotonic

    def command(self, code):
        self.finish()
        require(code in self.lengths, f"unknown command {code:02X}")
        self.code, self.arguments = code, b""
        self.data(b"")

    def data(self, data):
        require(self.code is not None, "data with no command")
        self.arguments += data
        wanted = self.wanted()
        require(len(self.arguments) <= wanted, f"too much data for {self.code:02X}")
        if len(self.arguments) == wanted:
            code, self.code = self.code, None
            self.act(code, self.arguments)

    def finish(self):
        require(self.code is None, f"too little data for command {self.code}")

    def wanted(self):
        return self.lengths[self.code]


_DCS = dict.fromkeys((0x01, 0x10, 0x11, 0x13, 0x20, 0x21, 0x28, 0x29), 0)
_DCS |= {0x2A: 4, 0x2B: 4, 0x2C: None, 0x36: 1, 0x3A: 1}
# Power, timing and gamma: how many parameters each takes.
_TUNING = {
    "st7789": "B2:5 B7:1 BB:1 C0:1 C2:1 C3:1 C4:1 C6:1 D0:2 E0:14 E1:14",
    "ili9341": "EF:3 CF:3 ED:4 E8:3 CB:5 F7:1 EA:2 C0:1 C1:1 C5:2 C7:1 B1:2 B6:3 F2:1 26:1 "
    "E0:15 E1:15",
    "st7735": "B1:3 B2:3 B3:6 B4:1 C0:3 C1:1 C2:2 C3:2 C4:2 C5:1 E0:16 E1:16",
    "ili9488": "E0:15 E1:15 C0:2 C1:1 C5:3 B0:1 B1:1 B4:1 B6:3 B7:1 F7:4",
}
_MEMORY = {"ili9488": (320, 480), "st7735": (132, 162)}
# Values that a panel can't work with, or that its controller doesn't define.
_LIMITS = {
    "st7789": {
        0xB2: lambda data: 0 < min(data[:2]) <= max(data[:2]) < 0x80,
        0xB7: lambda data: not data[0] & 0x88,
        0xBB: lambda data: data[0] <= 0x3F,
        # Other values would mirror the picture, or swap its colours.
        0xC0: lambda data: data[0] == 0x2C,
        0xC3: lambda data: data[0] <= 0x27,
        0xC4: lambda data: data[0] <= 0x3F,
        0xD0: lambda data: data[0] == 0xA4,
    },
    "st7735": {0xC5: lambda data: data[0] <= 0x3F},
    # The last value of B6 is the count of lines that are driven, in eights.
    "ili9341": {0xB6: lambda data: data[2] >= 0x27, 0xC0: lambda data: 3 <= data[0] <= 0x3F},
    "ili9488": {
        0xB6: lambda data: data[2] >= 0x3B,
        0xC0: lambda data: 0 < min(data) <= max(data) < 32,
    },
}


class Tft(Model):
    """`glass` is the part of the portrait memory that shows, and `upright` how it is held."""

    def __init__(self, chip, glass, upright, *, bgr=False, inverting=False):
        super().__init__()
        self.chip, self.glass, self.upright = chip, glass, upright
        self.bgr, self.inverting = bgr, inverting
        tuning = (entry.split(":") for entry in _TUNING[chip].split())
        self.lengths = _DCS | {int(code, 16): int(length) for code, length in tuning}
        self.memory = Image.new("RGB", _MEMORY.get(chip, (240, 320)), "magenta")
        self.resets = 0

    def reset(self):
        self.code, self.initialised, self.asleep, self.on, self.inverted = (
            None,
            True,
            True,
            False,
            False,
        )
        self.madctl, self.depth, self.ranges = 0, None, {}
        self.quiet_until, self.no_sleep_until = self.clock() + 0.005, self.clock() + 0.12
        self.settings = {}
        self.memory.paste("magenta", (0, 0, *self.memory.size))
        self.resets += 1

    def command(self, code):
        require(self.initialised or code == 0x01, "a command before any reset")
        require(not self.initialised or self.clock() >= self.quiet_until, "a command too soon")
        super().command(code)

    def wanted(self):
        if self.code != 0x2C:
            return super().wanted()
        require(self.depth and not self.asleep, "pixels before initialisation")
        (left, right), (top, bottom) = self.ranges[0x2A], self.ranges[0x2B]
        return (right - left + 1) * (bottom - top + 1) * self.depth

    def act(self, code, data):
        if code == 0x01:
            self.reset()
        elif code in (0x10, 0x11):
            require(self.clock() >= self.no_sleep_until, "a sleep command within 120 ms")
            self.asleep = code == 0x10
            self.quiet_until, self.no_sleep_until = self.clock() + 0.005, self.clock() + 0.12
        elif code in (0x20, 0x21):
            self.inverted = code == 0x21
        elif code in (0x28, 0x29):
            self.on = code == 0x29
            settled = self.chip == "st7789" or self.clock() >= self.no_sleep_until
            require(settled or not self.on, "Display On within 120 ms of Sleep Out")
        elif code == 0x36:
            self.madctl = data[0]
        elif code == 0x3A:
            self.depth = {5: 2, 6: 3}.get(data[0] & 7)
            require(self.depth, "an unknown colour depth")
            require(self.depth == 3 or self.chip != "ili9488", "no 16-bit colour over SPI")
        elif code in (0x2A, 0x2B):
            first, last = self.ranges[code] = struct.unpack(">HH", data)
            limit = self.memory.size[(code == 0x2B) != bool(self.madctl & 0x20)]
            require(first <= last < limit, "a window out of range")
        elif code == 0x2C:
            self._write(data)
        else:
            works = _LIMITS[self.chip].get(code, lambda _data: True)
            require(works(data), f"a value of {code:02X} that the panel can't work with")
            self.settings[code] = data.hex(" ").upper()

    def _write(self, data):
        (left, right), (top, bottom) = self.ranges[0x2A], self.ranges[0x2B]
        size = (right - left + 1, bottom - top + 1)
        if self.depth == 2:
            swapped = bytearray(len(data))
            swapped[0::2], swapped[1::2] = data[1::2], data[0::2]
            patch = Image.frombytes("RGB", size, bytes(swapped), "raw", "BGR;16")
        else:
            patch = Image.frombytes("RGB", size, data)
        if self.madctl & 0x20:
            patch, left, top = patch.transpose(Turn.TRANSPOSE), top, left
        if self.madctl & 0x40:
            patch, left = (
                patch.transpose(Turn.FLIP_LEFT_RIGHT),
                self.memory.width - left - patch.width,
            )
        if self.madctl & 0x80:
            patch, top = (
                patch.transpose(Turn.FLIP_TOP_BOTTOM),
                self.memory.height - top - patch.height,
            )
        self.memory.paste(patch, (left, top))

    def picture(self):
        self.finish()
        image = self.memory.crop(self.glass)
        if self.asleep or not self.on:
            return Image.new("RGB", image.size)
        if bool(self.madctl & 0x08) != self.bgr:
            image = Image.merge("RGB", image.split()[::-1])
        if self.inverted != self.inverting:
            image = ImageChops.invert(image)
        return image if self.upright is None else image.transpose(self.upright)


class Epaper(Model):
    """The worst case: it swaps its planes after a partial refresh, and forgets them asleep."""

    lengths = {0x01: 3, 0x10: 1, 0x11: 1, 0x12: 0, 0x18: 1, 0x20: 0, 0x21: 2, 0x22: 1}  # noqa: RUF012
    lengths |= {0x24: None, 0x26: None, 0x3C: 1, 0x44: 2, 0x45: 4, 0x4E: 1, 0x4F: 2}

    def __init__(self, size, upright, *, temperature_bytes=2, sources=0x00):
        super().__init__()
        self.size, self.upright, self.sources = size, upright, sources
        self.lengths = self.lengths | {0x1A: temperature_bytes}
        self.bytes_size = (-(-size[0] // 8), size[1])
        self.ink = Image.new("L", self.bytes_size, 0x55)
        self.awake = self.asleep = self.busy = False
        self.refreshes, self.resets = [], 0

    def reset(self):
        self.code, self.awake, self.asleep, self.busy, self.initialised = (
            None,
            True,
            False,
            False,
            False,
        )
        self.resets += 1
        self.planes = {code: Image.new("L", self.bytes_size, code) for code in (0x24, 0x26)}

    def command(self, code):
        require(not self.asleep, "a command in deep sleep")
        require(self.awake, "a command before any reset")
        require(self.initialised or code == 0x12, "a command before the software reset")
        super().command(code)

    def data(self, data):
        require(not self.busy, "data while BUSY")
        super().data(data)

    def wanted(self):
        if self.code not in self.planes:
            return super().wanted()
        require(self.settings.get(0x11) == b"\x03", "pixels before initialisation")
        left, top, right, bottom = self._window()
        cursor = (self.settings.pop(0x4E, None), self.settings.pop(0x4F, None))
        if not self.arguments:
            require(cursor == (bytes([left]), struct.pack("<H", top)), "the cursor is astray")
        return (right - left) * (bottom - top)

    def _window(self):
        left, right = self.settings[0x44]
        top, bottom = struct.unpack("<HH", self.settings[0x45])
        inside = left <= right < self.bytes_size[0] and top <= bottom < self.bytes_size[1]
        require(inside, "a window out of range")
        return left, top, right + 1, bottom + 1

    def act(self, code, data):
        if code == 0x12:
            self.initialised, self.settings, self.waveform = True, {}, False
            self.busy = True
        elif code == 0x10:
            require(data[0] in (1, 3), "an unknown sleep mode")
            self.asleep = True
        elif code in self.planes:
            left, top, right, bottom = self._window()
            self.planes[code].paste(
                Image.frombytes("L", (right - left, bottom - top), data), (left, top)
            )
        elif code == 0x20:
            self._activate(self.settings[0x22][0])
            self.busy = True
        else:
            require(
                self._works(code, data), f"a value of {code:02X} that the panel can't work with"
            )
            self.settings[code] = data

    def _works(self, code, data):
        if code == 0x01:
            gates, scanning = struct.unpack("<HB", data)
            return (gates + 1, scanning) == (self.size[1], 0)
        if code == 0x21:
            # Only the previous plane may be bypassed, and neither inverted.
            return data[0] in (0x00, 0x40) and data[1] == self.sources
        # No outside sensor is fitted, and the border is to be white or left alone.
        allowed = {0x11: [3], 0x18: [0x80], 0x1A: range(0x80), 0x3C: [0x01, 0x05, 0x80, 0xC0]}
        return data[0] in allowed.get(code, range(256))

    def _activate(self, sequence):
        partial = bool(sequence & 0x08)
        if sequence & 0x10:
            self.waveform = "partial" if partial else "full"
        if not sequence & 0x04:
            return
        require(self.waveform == ("partial" if partial else "full"), "the wrong waveform")
        require(sequence & 0xC0 == 0xC0, "a refresh without its clock and voltages")
        require(self.settings.get(0x21, b"\0\0")[1] == self.sources, "the wrong source lines")
        new, old = self.planes[0x24], self.planes[0x26]
        if partial:
            require(old.tobytes() == self.ink.tobytes(), "a stale previous plane")
            require(not self.settings.get(0x21, b"\0")[0] & 0x40, "the previous plane is bypassed")
            self.planes = {0x24: old, 0x26: new}
        self.ink = new.copy()
        self.refreshes.append("partial" if partial else "full")

    def picture(self):
        image = Image.frombytes("1", self.size, self.ink.tobytes())
        return (image if self.upright is None else image.transpose(self.upright)).convert("RGB")
