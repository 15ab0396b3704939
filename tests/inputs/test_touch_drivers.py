"""What each touch driver makes of its chip's answers, byte by byte, with no thread and no clock."""

import sys
from types import SimpleNamespace

import pytest

from spider_device.inputs.touch import stmpe610
from spider_device.inputs.touch.ft6206 import Ft6206
from spider_device.inputs.touch.stmpe610 import Stmpe610
from spider_device.inputs.touch.xpt2046 import Xpt2046

LIFTED, DOWN = (False, ()), (True, ())


class Bus:
    """What the three have in common, as spidev's device or smbus2's bus."""

    opened = None

    def open(self, *where):
        self.opened = where
        return self

    def close(self):
        self.opened = None


@pytest.fixture
def fit(monkeypatch):
    def fit(bus):
        monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: bus))
        monkeypatch.setitem(sys.modules, "smbus2", SimpleNamespace(SMBus=bus.open))
        return bus

    return fit


class Converter(Bus):
    """An XPT2046 that gives these values in turn on each channel."""

    def __init__(self, x=(100,) * 4, y=(200,) * 4, z1=900, z2=2500):
        self.values, self.messages = {5: x, 1: y, 3: [z1], 4: [z2]}, []

    def xfer2(self, data):
        self.messages.append(data)
        values = {channel: iter(each) for channel, each in self.values.items()}
        reply = []
        for command in data[::3]:
            # Twelve bits follow one clock of being busy, and three more fill the bytes.
            value = next(values[command >> 4 & 7], self.values[1][-1])
            reply += [0, *divmod(0x8007 | value << 3, 256)]
        return reply


@pytest.mark.parametrize(
    ("z1", "z2", "is_firm"),
    [(0, 4095, False), (100, 3796, False), (100, 3795, True), (400, 4095, True), (900, 2500, True)],
)
def test_a_light_touch_on_an_xpt2046_is_down_and_has_no_point(fit, z1, z2, is_firm):
    fit(Converter(z1=z1, z2=z2))
    assert Xpt2046(lambda: True).read() == ((True, ((100, 200),)) if is_firm else DOWN)


@pytest.mark.parametrize(
    ("values", "agreed"),
    [
        ((1001, 1000, 1010, 3000), 1005),
        ((1001, 3000, 1010, 1000), 1005),
        ((1001, 1010, 3, 1000), 1005),
        ((7, 4094, 5, 4095), 4094.5),
    ],
)
def test_an_xpt2046_s_first_reading_and_its_wildest_are_dropped(fit, values, agreed):
    fit(Converter(x=values, y=(50, 40, 60, 62)))
    assert Xpt2046(lambda: True).read().points == ((agreed, 61),)
    fit(Converter(x=(50, 40, 60, 62), y=values))
    assert Xpt2046(lambda: True).read().points == ((61, agreed),)


def test_an_xpt2046_is_read_in_one_message_which_ends_with_its_interrupt_on(fit):
    bus = fit(Converter())
    Xpt2046(lambda: True).read()
    (message,) = bus.messages
    assert [command & 3 for command in message[::3]] == [1] * 10 + [0]
    assert set(message[1::3] + message[2::3]) == {0}


def test_a_finger_that_has_left_an_xpt2046_gives_no_point(fit):
    bus = fit(Converter())
    assert (Xpt2046(lambda: False).read(), bus.messages) == (LIFTED, [])
    assert Xpt2046(lambda: not bus.messages).read() == LIFTED


@pytest.mark.parametrize("level", [0, 4095])
def test_a_stuck_bus_is_no_xpt2046_and_no_hard_press(fit, level):
    fit(Converter([level] * 4, [level] * 4, level, level))
    chip = Xpt2046(lambda: True)
    assert not chip.start()
    with pytest.raises(OSError, match="only zeros, or only ones"):
        chip.read()


class Controller(Bus):
    """An STMPE610 with a queue that a test fills. It answers in one SPI mode at a time."""

    def __init__(self, *modes):
        """It goes on to the next of these modes at a reset."""
        self.modes, self.registers, self.writes = list(modes or [0]), {0: 0x08, 1: 0x11}, []
        self.queue, self.is_touched, self.now = [], False, 100.0
        self.reset_at = None

    def sleep(self, seconds):
        self.now += seconds

    def sample(self, x, y, pressure=60):
        self.queue += (x << 20 | y << 8 | pressure).to_bytes(4)

    def xfer2(self, data):
        register, value = data
        if self.mode != self.modes[0] or self.now == self.reset_at:
            return [0, 0]
        if register & 0x80:
            assert value == 0, "a read is padded with a zero"
            return [0, self.read(register & 0x7F)]
        self.writes.append((register, value))
        self.registers[register] = value
        if (register, value) == (0x03, 0x02):
            self.modes, self.reset_at = self.modes[1:] or self.modes, self.now
        if register == 0x4B and value & 1:
            self.queue = []
        return [0, 0]

    def read(self, register):
        if register == 0x57:
            return self.queue.pop(0)
        flag = 0x80 * (register == 0x40 and self.is_touched)
        return len(self.queue) // 4 if register == 0x4C else self.registers[register] | flag


@pytest.fixture
def started(fit, monkeypatch):
    def start(*modes):
        bus = fit(Controller(*modes))
        clock = SimpleNamespace(monotonic=lambda: bus.now, sleep=bus.sleep)
        monkeypatch.setattr(stmpe610, "time", clock)
        chip = Stmpe610()
        return bus, chip, chip.start()

    return start


@pytest.mark.parametrize(
    ("modes", "answers"),
    [((0,), True), ((1,), True), ((1, 0), True), ((2,), False), ((0, 2), False)],
)
def test_an_stmpe610_is_found_in_either_mode_before_and_after_its_reset(started, modes, answers):
    bus, _, did_answer = started(*modes)
    assert (did_answer, 0x40 in bus.registers, bus.now < 100.1) == (answers, answers, True)


def test_an_stmpe610_is_reset_and_then_set_up(started):
    bus, *_ = started()
    assert (bus.writes[0], bus.writes[-1]) == ((0x03, 0x02), (0x0B, 0xFF))
    assert [value for register, value in bus.writes if register == 0x4B] == [1, 0]
    settings = {
        "SYS_CTRL2": (0x04, 0),
        "INT_CTRL": (0x09, 0b001),
        "INT_EN": (0x0A, 0b11),
        "ADC_CTRL1": (0x20, 6 << 4),
        "ADC_CTRL2": (0x21, 2),
        "TSC_CTRL": (0x40, 1),
        "TSC_CFG": (0x41, 3 << 6 | 4 << 3 | 3),
        "FIFO_TH": (0x4A, 1),
        "TSC_FRACTION_Z": (0x56, 6),
        "TSC_I_DRIVE": (0x58, 1),
    }
    assert [name for name, setting in settings.items() if setting not in bus.writes] == []


def test_an_stmpe610_gives_every_sample_that_has_pressure(started):
    bus, chip, _ = started()
    bus.is_touched = True
    for sample in [(0xABC, 0xDEF), (1, 2, 0), (0x123, 0x456, 1)]:
        bus.sample(*sample)
    bus.writes.clear()
    assert chip.read() == (True, ((0xABC, 0xDEF), (0x123, 0x456)))
    assert bus.writes == [(0x0B, 0xFF)]


@pytest.mark.parametrize(("queued", "is_emptied"), [(32, False), (33, True)])
def test_an_stmpe610_s_queue_is_emptied_when_it_has_run_too_far_ahead(started, queued, is_emptied):
    bus, chip, _ = started()
    bus.is_touched = True
    for index in range(queued):
        bus.sample(index, 5)
    bus.writes.clear()
    assert chip.read().points == tuple((index, 5) for index in range(32))
    assert bus.writes[1:] == [(0x4B, 1), (0x4B, 0)] * is_emptied


def test_an_stmpe610_s_flag_is_believed_only_while_samples_come(started):
    bus, chip, _ = started()

    def is_down(after, *, flag=True, sample=False):
        bus.now, bus.is_touched = bus.now + after, flag
        if sample:
            bus.sample(1, 1)
        return chip.read().is_down

    assert [is_down(0), is_down(0.05), is_down(0.02)] == [True, True, False]
    assert bus.writes[-2:] == [(0x4B, 1), (0x4B, 0)]
    assert [is_down(1, sample=True), is_down(0.05), is_down(0, flag=False)] == [True, True, False]
    # The next touch has its own time to give a sample.
    assert is_down(5)


def test_an_stmpe610_that_has_lost_its_set_up_is_a_fault(started):
    bus, chip, _ = started()
    bus.registers[0x40] = 0
    with pytest.raises(OSError, match="lost its set-up"):
        chip.read()


class Capacitive(Bus):
    """An FT6206 with the registers that a test gives it."""

    def __init__(self, maker=0x11, model=0x06):
        self.registers = [0xFF] * 256
        self.registers[0xA8], self.registers[0xA3] = maker, model

    def feel(self, count, *fingers):
        """Each finger is its number, its event, and where it is."""
        self.registers[2] = count
        for at, (number, event, x, y) in zip((3, 9), fingers, strict=False):
            self.registers[at : at + 4] = (event << 30 | x << 16 | number << 12 | y).to_bytes(4)

    def read_i2c_block_data(self, address, register, length):
        if (self.opened, address) != ((1,), 0x38) or self.registers[0xA8] is None:
            raise OSError(121, "Remote I/O error")
        return self.registers[register : register + length]

    def read_byte_data(self, address, register):
        return self.read_i2c_block_data(address, register, 1)[0]

    def write_byte_data(self, address, register, value):
        self.read_byte_data(address, register)
        self.registers[register] = value


COMES, LIFTS, HELD, NO_EVENT = range(4)


@pytest.mark.parametrize(
    ("maker", "model", "answers"),
    [
        *[(0x11, model, True) for model in (0x06, 0x36, 0x64)],
        *[(0x11, 0x07, False), (0x12, 0x06, False), (None, 0x06, False)],
    ],
)
def test_only_an_ft6206_or_its_like_is_written_to(fit, maker, model, answers):
    bus = fit(Capacitive(maker, model))
    assert Ft6206().start() == answers
    assert (bus.registers[0x80], bus.registers[0xA4]) == ((128, 0) if answers else (0xFF, 0xFF))


@pytest.mark.parametrize(
    ("count", "fingers", "point"),
    [
        (1, [(0, COMES, 0x9AB, 0xCDE)], (0x9AB, 0xCDE)),
        (0x31, [(1, HELD, 0x123, 0x145)], (0x123, 0x145)),
        (2, [(0, HELD, 1, 2), (1, HELD, 3, 4)], (1, 2)),
        (2, [(0, HELD, 1, 2), (0, HELD, 3, 4)], (1, 2)),
        (1, [(0, LIFTS, 1, 2), (1, HELD, 3, 4)], (3, 4)),
        (1, [(0, NO_EVENT, 1, 2)], None),
        (0, [(0, HELD, 1, 2)], None),
        (3, [(0, HELD, 1, 2)], None),
    ],
)
def test_what_an_ft6206_s_slots_say(fit, count, fingers, point):
    fit(Capacitive()).feel(count, *fingers)
    assert Ft6206().read() == ((True, (point,)) if point else LIFTED)


def test_an_ft6206_s_second_finger_is_ignored_until_both_have_lifted(fit):
    bus, chip, seen = fit(Capacitive()), Ft6206(), []
    first, second = (0, HELD, 1, 2), (1, HELD, 3, 4)
    # In the third, the first finger's slot is stale, and the count says so.
    for step in [(1, first), (2, second, first), (1, second, first), (0,), (1, second)]:
        bus.feel(*step)
        seen.append(chip.read().points)
    assert seen == [((1, 2),), ((1, 2),), (), (), ((3, 4),)]


@pytest.mark.parametrize(
    ("driver", "where"), [(lambda: Xpt2046(bool), (0, 1)), (Stmpe610, (0, 1)), (Ft6206, (1,))]
)
def test_a_driver_holds_its_bus_until_it_is_closed_and_is_read_often(fit, driver, where):
    bus = fit(Bus())
    chip = driver()
    assert (bus.opened, chip.name) == (where, type(chip).__name__.upper())
    # Three samples make a tap, and a quick one lasts 40 ms.
    assert 0 < 3 * chip.seconds_apart < 0.04
    chip.close()
    assert bus.opened is None
