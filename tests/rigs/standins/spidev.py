"""A stand-in for the spidev module, with a panel model wired to gpiozero's mock pins.

In another process, STANDIN_BOARD names the panel, and STANDIN_FOLDER gets `panel.png`. Pin
numbers written to the pipe `keys` in that folder are pressed. STANDIN_TOUCH names a touch chip,
on which X,Y in that pipe is a tap, and X,Y,X,Y a drag.
"""

import os
import sys
import threading
import time
from pathlib import Path

import i2c_models
from gpiozero import Device
from panel_models import Epaper, Tft, Turn
from touch_models import MODELS, Ft6206

SQUARE, WIDE = (0, 0, 240, 240), (0, 0, 240, 320)


def _st7789(glass, upright, bgr=False):
    return lambda: Tft("st7789", glass, upright, bgr=bgr, inverting=True)


def _ili(chip, glass, upright=Turn.TRANSPOSE):
    return lambda: Tft(chip, glass, upright, bgr=True)


# Written down apart from the profiles: the panel, then chip select, DC, reset and backlight.
BOARDS = {
    "waveshare-1.3": (_st7789(SQUARE, Turn.ROTATE_90), 0, 25, 27, 24),
    "gamepi20": (_st7789(WIDE, Turn.ROTATE_270, bgr=True), 0, 25, 27, 24),
    "adafruit-bonnet": (_st7789(SQUARE, None), 0, 25, None, 26),
    "display-hat-mini": (_st7789(WIDE, Turn.ROTATE_270), 1, 9, None, 13),
    "waveshare-1.44": (
        lambda: Tft("st7735", (2, 1, 130, 129), Turn.ROTATE_90, bgr=True),
        0,
        25,
        27,
        24,
    ),
    "pirate-audio": (_st7789(SQUARE, None), 1, 9, None, 13),
    "gamepi15": (_st7789(SQUARE, Turn.ROTATE_180), 0, 25, 27, 24),
    "pitft-2.8": (_ili("ili9341", WIDE, Turn.TRANSVERSE), 0, 25, None, 18),
    "ili9341": (_ili("ili9341", WIDE), 0, 25, 27, 18),
    "ili9488": (_ili("ili9488", (0, 0, 320, 480)), 0, 25, 27, 18),
    "epaper-2.7": (lambda: Epaper((176, 264), Turn.ROTATE_270), 0, 25, 17, None),
    "epaper-2.13": (lambda: Epaper((122, 250), Turn.ROTATE_270, sources=0x80), 0, 25, 17, None),
    "epaper-4.2": (lambda: Epaper((400, 300), None, temperature_bytes=1), 0, 25, 17, None),
}
BUSY, POWER = 24, 18


def pin(number):
    Device.ensure_pin_factory()
    return Device.pin_factory.pin(number)


class Wiring:
    def __init__(self, board):
        make, self.select, self.dc, self.reset, self.backlight = BOARDS[board]
        self.panel, self.sent = make(), 0
        self.open_error = self.touch = None
        self.failures = self.stuck = 0
        self.refresh_done = None
        self.lit_in_vain = False
        if self.reset:
            self._watch_reset(pin(self.reset))
        if isinstance(self.panel, Epaper):
            self._watch_busy(pin(BUSY))

    def fit_touch(self, name):
        """Gives a stand-in for smbus2, which has the chip if that is on I2C."""
        model, interrupt = MODELS[name]
        self.touch = model(pin(interrupt))
        return i2c_models.smbus2({0x38: self.touch} if model is Ft6206 else {})

    def _watch_reset(self, line):
        change = line._change_state

        def changed(value):
            rose = change(value) and value and fell
            if rose and isinstance(self.panel, Epaper):
                assert time.monotonic() >= pin(POWER)._last_change + 0.02, "a reset too soon"
            if rose:
                self.panel.reset()
            fell[:] = [True] * (not value and line.function == "output")
            return True

        fell = []
        line._change_state = changed

    def _watch_busy(self, line):
        def state():
            """BUSY stays high until it is read, so a driver that doesn't look is caught."""
            if self.stuck > self.panel.resets or self.panel.asleep:
                return True
            if self.refresh_done and self.panel.busy and not self.refresh_done.is_set():
                return True
            self.panel.busy = False
            return False

        line._get_state = state

    def write(self, data):
        if self.failures:
            self.failures -= 1
            self.panel.code = None
            raise OSError(5, "Input/output error")
        self.sent += len(data)
        if isinstance(self.panel, Epaper):
            assert pin(POWER).state, "the panel has no power"
        elif self.backlight and pin(self.backlight).state and not getattr(self.panel, "on", False):
            self.lit_in_vain = True
        if pin(self.dc).state:
            self.panel.data(bytes(data))
        else:
            for code in data:
                self.panel.command(code)


wiring = None


class SpiDev:
    mode, max_speed_hz = 0, 0

    def open(self, port, device):
        global wiring
        if wiring is None:
            wiring = Wiring(os.environ["STANDIN_BOARD"])
            if chip := os.environ.get("STANDIN_TOUCH"):
                sys.modules["smbus2"] = wiring.fit_touch(chip)
            _serve(Path(os.environ["STANDIN_FOLDER"]))
        if wiring.open_error:
            raise wiring.open_error
        assert (port, device) in ((0, wiring.select), (0, 1))
        self.is_the_panels = device == wiring.select
        if self.is_the_panels:
            wiring.spi = self

    def xfer2(self, data):
        assert not self.is_the_panels
        is_fitted = hasattr(wiring.touch, "transfer")
        return wiring.touch.transfer(self, data) if is_fitted else [0] * len(data)

    def writebytes(self, data):
        assert isinstance(data, list)
        assert len(data) <= 4096
        self.writebytes2(bytes(data))

    def writebytes2(self, data):
        assert isinstance(data, bytes)
        assert self.is_the_panels
        with _bus:
            wiring.write(data)

    def close(self):
        if "STANDIN_FOLDER" in os.environ:
            _photograph(Path(os.environ["STANDIN_FOLDER"]))


_bus = threading.Lock()


def _photograph(folder):
    with _bus:
        panel = wiring.panel
        if panel.code is None and panel.resets:
            panel.picture().save(folder / "next.png")
            (folder / "next.png").replace(folder / "panel.png")
            # In one step, since the program's exit can cut this thread off anywhere.
            (folder / "next").write_text(str(panel.asleep))
            (folder / "next").replace(folder / "asleep")


def _serve(folder):
    def photograph():
        sent = 0
        while True:
            time.sleep(0.05)
            if sent != wiring.sent:
                sent = wiring.sent
                _photograph(folder)

    def press():
        while True:
            for number in (folder / "keys").read_text().split():
                if "," in number:
                    places = list(map(int, number.split(",")))
                    wiring.touch.play(*zip(places[::2], places[1::2], strict=True))
                    time.sleep(0.08)
                    continue
                pin(int(number)).drive_low()
                time.sleep(0.03)
                pin(int(number)).drive_high()
                time.sleep(0.08)

    if not (folder / "keys").exists():
        os.mkfifo(folder / "keys")
    for job in (photograph, press):
        threading.Thread(target=job, daemon=True).start()
