"""A stand-in for smbus2, and the chips on the bus, from their makers' register descriptions."""

import errno
import sys
from types import SimpleNamespace


class PiSugar3:
    def __init__(self, percent=64, millivolts=3900, plugged=False):
        high, low = divmod(millivolts, 256)
        self.registers = {0x02: 0x7C | 0x80 * plugged, 0x03: 0x40, 0x09: 0, 0x0B: 0}
        self.registers |= {0x22: high, 0x23: low, 0x2A: percent}
        # Seconds until the output goes off, once that has been set going.
        self.cut_in = None

    def read(self, register):
        return [self.registers.get(register, 0)]

    def write(self, register, value):
        if register == 0x0B:
            self.registers[0x0B] = int(value == 0x29)
        elif self.registers[0x0B]:
            allowed = {0x02: 0x30, 0x03: 0x18}.get(register, 0xFF)
            assert (value ^ self.registers.get(register, 0)) & ~allowed == 0, "other bits changed"
            assert register in (0x02, 0x03, 0x09, *range(0x31, 0x38))
            self.registers[register] = value
            if register == 0x02 and not value & 0x20:
                self.cut_in = self.registers[0x09]

    def plug_in_charger(self):
        """Gives whether the output is on afterwards."""
        return bool(self.registers[0x02] & 0x30)

    def hold_button(self):
        if self.registers[0x03] & 0x10:
            self.registers[0x03] |= 0x08
        else:
            self.cut_in = 0


class Chip:
    """One that must only be read."""

    def __init__(self, registers=(), rest=0):
        self.registers, self.rest = dict(registers), rest

    def read(self, register):
        return self.registers.get(register, [self.rest] * 2)


def ina219(millivolts, shunt):
    return Chip({0x01: shunt.to_bytes(2, signed=True), 0x02: (millivolts * 2 & ~7).to_bytes(2)})


def attach(monkeypatch, chips):
    monkeypatch.setitem(sys.modules, "smbus2", smbus2(chips))


def smbus2(chips):
    """`chips` is by address, and may be changed later."""

    def chip(address):
        if address not in chips:
            raise OSError(errno.EIO, "Input/output error")
        return chips[address]

    def block(address, register, length):
        return list(chip(address).read(register))[:length]

    bus = SimpleNamespace(
        read_byte_data=lambda address, register: chip(address).read(register)[0],
        read_i2c_block_data=block,
        write_byte_data=lambda address, register, value: chip(address).write(register, value),
        close=lambda: None,
    )
    return SimpleNamespace(SMBus={1: bus}.__getitem__)
