"""The three touch chips, register by register. Each refuses a wrong set-up, and is noisy.

A finger's place is in the pixels of a 320x240 picture, as a player of that board sees it.
"""

import random
import threading
import time


class Chip:
    def __init__(self, line):
        self.line, self.finger, self.is_gone, self.reads = line, None, False, 0
        self.chance, self.lock = random.Random(1), threading.RLock()
        self._is_first = False

    def touch(self, point):
        """Put the finger down or move it, or with None, lift it."""
        with self.lock:
            self._is_first = self._is_first or self.finger is None
            was_down, self.finger = self.finger is not None, point
            self.changed(was_down)

    def play(self, *points, rest=0.07):
        """A tap, or with two points, a drag. It bounces as it comes down."""
        (x, y), (to_x, to_y) = points[0], points[-1]
        for point in ((x, y), None, (x, y)):
            self.touch(point)
            time.sleep(0.002)
        self.hold(rest)
        for step in range(1, 6) if len(points) > 1 else ():
            self.touch((x + (to_x - x) * step / 5, y + (to_y - y) * step / 5))
            self.hold(0.01 if step < 5 else rest)
        self.touch(None)

    def hold(self, seconds):
        """So long, and on a busy machine longer, so that it is read as often as on an idle one."""
        reads, until = self.reads, time.monotonic() + seconds
        while time.monotonic() < until + 1 * (self.reads < reads + seconds * 100):
            time.sleep(0.002)

    def place(self):
        """With a millimetre's jitter at most. The first of a touch may be anywhere."""
        self.reads += 1
        if self._is_first:
            self._is_first = False
            return self.chance.uniform(0, 319), self.chance.uniform(0, 239)
        return [value + self.chance.uniform(-3, 3) for value in self.finger]

    def pull(self, low):
        (self.line.drive_low if low else self.line.drive_high)()


class Xpt2046(Chip):
    """Its film lies so that x falls as command 91's reading rises."""

    CALIBRATION = "[0, -0.0886, 345.6, 0.0664, 0, -19.9]"
    is_armed = False

    def changed(self, _was_down):
        if self.is_armed:
            self.pull(self.finger is not None)

    def transfer(self, spi, data):
        assert (spi.mode, spi.max_speed_hz <= 3_250_000) == (0, True)
        with self.lock:
            if self.is_gone:
                return [0] * len(data)
            # A conversion pulls the line low too.
            self.pull(True)
            x, y = self.place() if self.finger else (0, 0)
            values = {5: 300 + y * 3600 / 239, 1: 3900 - x * 3600 / 319, 3: 900, 4: 2500}
            values = values if self.finger else {5: 0, 1: 4095, 3: 0, 4: 4095}
            reply, last = [0] * (len(data) + 2), None
            for index, command in enumerate(data):
                if command & 0x80:
                    assert command & 0x0C == 0, "eight bits, or single-ended"
                    channel = command >> 4 & 7
                    unsettled = 300 * (channel != last and channel in (1, 5))
                    value = min(max(round(values[channel] + unsettled), 0), 4095)
                    reply[index + 1 : index + 3] = divmod(value << 3, 256)
                    last, self.is_armed = channel, not command & 1
            self.pull(self.is_armed and self.finger is not None)
            return reply[: len(data)]


class Stmpe610(Chip):
    """It has woken in SPI mode 1."""

    CALIBRATION = "[0, 0.0909, -17.1, -0.0681, 0, 259]"
    flag_sticks = False

    def __init__(self, line):
        super().__init__(line)
        self._reset()

    def _reset(self):
        self.registers = {0x00: 0x08, 0x01: 0x11, 0x04: 0x0F, 0x0B: 0}
        self.queue = []

    @property
    def is_sampling(self):
        get = self.registers.get
        return get(0x04) & 3 == 0 and get(0x40, 0) & 1 and get(0x4A) and not get(0x4B, 0) & 1

    def changed(self, was_down):
        if self.is_sampling and was_down != (self.finger is not None):
            self._raise(2 if self.flag_sticks else 1)

    def _raise(self, bits):
        self.registers[0x0B] |= bits
        control = self.registers.get(0x09, 0)
        assert not control & 4, "active high, against a pull-up"
        self.pull(control & 1 and self.registers[0x0B] & self.registers.get(0x0A, 0))

    def transfer(self, spi, data):
        assert (len(data), spi.max_speed_hz <= 1_000_000) == (2, True)
        with self.lock:
            if self.is_gone or spi.mode != 1:
                return [0, 0]
            if data[0] & 0x80:
                return [0, self._read(data[0] & 0x7F)]
            self._write(*data)
            return [0, 0]

    def _read(self, register):
        if register == 0x40:
            is_touched = self.is_sampling and (self.finger or self.flag_sticks)
            return self.registers.get(0x40, 0) | 0x80 * bool(is_touched)
        if register == 0x4C and self.finger and self.is_sampling:
            across, down = self.place()
            x, y = round(3803 - down * 3510 / 239), round(188 + across * 3508 / 319)
            self.queue += [x >> 4, (x & 15) << 4 | y >> 8, y & 255, 60]
            if self.chance.random() < 0.1:
                self.queue += [0xFF, 0xFF, 0xFF, 0]
        if register == 0x4C:
            return len(self.queue) // 4
        return self.queue.pop(0) if register == 0x57 else self.registers.get(register, 0)

    def _write(self, register, value):
        assert not 0x10 <= register <= 0x17, "that can darken the backlight"
        if register == 0x03 and value & 2:
            self._reset()
        elif register == 0x0B:
            self.registers[0x0B] &= ~value
            # The fault that Linux's driver describes: the touch is reported again and again.
            self.registers[0x0B] |= self.flag_sticks
        else:
            self.registers[register] = value
        if register == 0x4B and value & 1:
            self.queue = []
        self._raise(0)


class Ft6206(Chip):
    """It feels a second finger too. That one's slot comes first, so only its number tells it."""

    CALIBRATION = "[0, -1, 319, 1, 0, 0]"
    second = None

    def __init__(self, line):
        super().__init__(line)
        self.registers = {0xA8: 0x11, 0xA3: 0x06, 0xA4: 0x01}

    def changed(self, _was_down):
        # In its other mode it only pulses.
        self.pull(bool(self.finger or self.second) and self.registers[0xA4] == 0)

    def touch_again(self, point):
        """Put the second finger down, or with None, lift it."""
        with self.lock:
            self.second = point
            self.changed(True)

    def read(self, register):
        with self.lock:
            if self.is_gone:
                raise OSError(121, "Remote I/O error")
            if register != 0x02:
                return [self.registers[register]]
            self.reads += not self.finger and bool(self.second)
            fingers = {1: self.second, 0: self.finger and self.place()}
            slots = [self._slot(number, *point) for number, point in fingers.items() if point]
            if not slots:
                return [0xFF] * 13
            return [len(slots), *slots[0], *(slots[1] if len(slots) > 1 else [0xFF] * 6)]

    def _slot(self, number, across, down):
        x, y = max(round(down), 0), max(round(319 - across), 0)
        return [0x80 | x >> 8, x & 255, number << 4 | y >> 8, y & 255, 0, 0]

    def write(self, register, value):
        assert register in (0x80, 0xA4), "A5 would put it to sleep for good"
        self.registers[register] = value


MODELS = {"xpt2046": (Xpt2046, 17), "stmpe610": (Stmpe610, 24), "ft6206": (Ft6206, 24)}
