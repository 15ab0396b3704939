"""Lines in config.txt that take the board's bus, chip select or pins, and would leave it dead."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from spider_device.boards.board import Board
from spider_device.boards.checks import TOUCH_SPI, used_pins
from spider_device.header import SPI_PINS
from spider_device.system.boot_config import Setting, settings

# In these tables, overlays are named by shell patterns, with spaces between.

# Kernel drivers that take the place of spidev on SPI0, and on which chip selects.
_ON_SPI0 = {
    (0, 1): "pitft* piscreen* waveshare* tft35a mhs[0-9]* mpi3501 hy28* rpi-display tinylcd35 "
    "mz61581 media-center",
    (0,): "fbtft mipi-dbi-spi minipitft* tftbonnet* adafruit18 adafruit-st7735r sainsmart18 "
    "ili9[34]* st77* ssd13*-spi enc28j60 w5500 mcp2515 mcp2515-can0 mcp251xfd mcp3008 mcp3202 "
    "sc16is75?-spi0 anyspi jedec-spi-nor spi-rtc",
    (1,): "ads7846 mcp2515-can1",
}
# Pins that an overlay takes whatever its parameters say.
_FIXED_PINS = {
    "hifiberry* iqaudio* googlevoicehat* max98357a i2s-* justboom* allo-* audioinjector* "
    "adau7002* rpi-dac* wm8960*": (18, 19, 20, 21),
    "dpi18* vga666 vc4-kms-vga666": range(2, 22),
    "dpi24 vc4-kms-dpi* hyperpixel*": range(2, 28),
    "spi1-?cs": (18, 19, 20, 21),
    "disable-bt* miniuart-bt uart0* uart1": (14, 15),
    "uart3 uart2-pi5 i2c3": (4, 5),
    "uart4 uart3-pi5 i2c4": (8, 9),
    "uart5 uart4-pi5 i2c5": (12, 13),
}
# Parameters that name a pin, with the pin that each has when it is left out.
_PIN_PARAMETERS = {
    "w1-gpio* dht11": {"gpiopin": 4},
    "gpio-ir gpio-ir-tx pwm-ir-tx": {"gpio_pin": 18},
    "gpio-poweroff": {"gpiopin": 26},
    "gpio-shutdown": {"gpio_pin": 3},
    "gpio-fan": {"gpiopin": 12},
    "gpio-key gpio-led": {"gpio": 3},
    "pps-gpio": {"gpiopin": 18},
    "pwm": {"pin": 18},
    "pwm-2chan": {"pin": 18, "pin2": 19},
    "pwm-gpio": {"gpio": 4},
    "pwm-gpio-fan": {"fan_gpio": 18},
    "i2c-gpio": {"i2c_gpio_sda": 23, "i2c_gpio_scl": 24},
    "rotary-encoder": {"pin_a": 4, "pin_b": 17},
    "spi1-[23]cs": {"cs1_pin": 17},
    "spi1-3cs": {"cs2_pin": 16},
}
# Any overlay's parameter with such a name is taken to give a pin.
_NAMES_A_PIN = re.compile(r"\w*(pin|gpio)(2|_a|_b|_sda|_scl)?|penirq|interrupt")
# The backlight and the speaker work by one of these, so they may have their pins.
_PWM_OVERLAYS = ("pwm", "pwm-2chan", "pwm-gpio")
# Lines that take the serial port's pins, though they load no overlay.
_UART_SWITCHES = ("enable_uart=1", "dtparam=uart0", "dtparam=uart0=on")


class Clash(NamedTuple):
    """A line in config.txt that takes something from the board."""

    # The line, what it takes, and the cure.
    text: str
    # False if the line stands under a [section] that may not be this Pi's.
    certain: bool


class _Overlay(NamedTuple):
    """An overlay that config.txt loads, or a line that acts like one."""

    setting: Setting
    name: str
    parameters: dict[str, str]

    def is_one_of(self, patterns: str) -> bool:
        return any(fnmatch(self.name, pattern) for pattern in patterns.split())


def read_with_includes(path: Path) -> str:
    """Read config.txt, with each `include` line replaced by the file that it names."""

    def included(match: re.Match[str]) -> str:
        other = path.parent / match["file"]
        return other.read_text("latin-1") if other.is_file() else ""

    return re.sub(r"(?m)^[ \t]*include[ \t]+(?P<file>\S+)", included, path.read_text("latin-1"))


def clashes(text: str, board: Board) -> Iterator[Clash]:
    """Yield each line of this config.txt that is known to clash with the board."""
    for overlay in _overlays(text):
        line, section = overlay.setting
        if section == "[none]":
            continue
        taken = (
            _takes_chip_select(overlay, board)
            or _takes_bus(overlay, board)
            or _takes_pins(overlay, board)
        )
        if taken:
            where = f" under {section}" if section else ""
            cure = "put a # before that line in config.txt, and reboot"
            yield Clash(f"`{line}`{where} takes {taken}; {cure}", certain=not section)


def _overlays(text: str) -> list[_Overlay]:
    """Return the overlays that this config.txt loads, each with its parameters."""
    found = []
    # Those of the latest overlay. A dtparam line goes on setting the overlay above it.
    parameters: dict[str, str] = {}
    for setting in settings(text):
        line = setting.line.replace(" ", "")
        key, _, value = line.partition("=")
        words = re.split("[,:]", value)
        if key == "dtoverlay":
            name, *words = words
            parameters = {}
            found.append(_Overlay(setting, name, parameters))
        elif line in _UART_SWITCHES:
            found.append(_Overlay(setting, "uart0", {}))
        elif key == "dtparam" and ("i2s" in words or "i2s=on" in words):
            found.append(_Overlay(setting, "i2s-bus", {}))
        if key in ("dtoverlay", "dtparam"):
            for word in words:
                parameter, _, given = word.partition("=")
                parameters[parameter] = given
    return found


def _users_of_spi(board: Board) -> Iterator[tuple[str, int, int]]:
    """Yield each chip that the board must reach by SPI, with its port and its chip select."""
    yield "panel", board.port, board.device
    if board.touch_is_on_spi and "touch" in board.asked_for:
        yield "touch chip", *TOUCH_SPI


def _takes_chip_select(overlay: _Overlay, board: Board) -> str | None:
    """Return words for the chip select or the MISO line that the overlay takes away, if any.

    One such as spi0-1cs may drop a chip select, or move it to another pin.
    """
    for chip, port, select in _users_of_spi(board):
        match = re.fullmatch(rf"spi{port}-(?P<count>\d)?cs", overlay.name)
        if not match:
            continue
        role = f"CE{select}"
        usual_pin = next(str(pin) for pin, use in SPI_PINS[port].items() if use == role)
        is_moved = overlay.parameters.get(f"cs{select}_pin", usual_pin) != usual_pin
        # With no count in its name, it has two.
        if is_moved or select >= int(match["count"] or 2):
            return f"away the {chip}'s chip select ({role})"
        # A panel never answers.
        if chip != "panel" and "no_miso" in overlay.parameters:
            return f"away the {chip}'s way to answer (MISO)"
    return None


def _takes_bus(overlay: _Overlay, board: Board) -> str | None:
    """Return words for the board's SPI device, if the overlay puts a kernel driver on it."""
    for chip, port, select in _users_of_spi(board):
        if f"spi{port}-{select}" in _spi_devices_of(overlay):
            return f"the {chip}'s bus (/dev/spidev{port}.{select})"
    return None


def _spi_devices_of(overlay: _Overlay) -> list[str]:
    """Return the SPI devices that the overlay puts a driver on, such as "spi0-1"."""
    for usual_selects, patterns in _ON_SPI0.items():
        if overlay.is_one_of(patterns):
            named = re.findall(r"spi\d-\d", " ".join(overlay.parameters))
            if "cs" in overlay.parameters:
                named.append(f"spi0-{overlay.parameters['cs']}")
            return named or [f"spi0-{select}" for select in usual_selects]
    return []


def _takes_pins(overlay: _Overlay, board: Board) -> str | None:
    """Return words for those of the board's pins that the overlay takes, if there are any."""
    uses = {pin: key for key, pin in used_pins(board)}
    sets_up_our_port = overlay.name.startswith(f"spi{board.port}-")
    if not sets_up_our_port:
        for pin, role in SPI_PINS[board.port].items():
            if role in ("MOSI", "SCLK", f"CE{board.device}"):
                uses[pin] = f"SPI's {role}"
    taken = _pins_of(overlay).intersection(uses)
    if overlay.name in _PWM_OVERLAYS:
        taken -= {board.backlight, board.speaker}
    return ", ".join(f"GPIO{pin} ({uses[pin]})" for pin in sorted(taken)) or None


def _pins_of(overlay: _Overlay) -> set[int]:
    """Return every pin that the overlay is known to take."""
    pins = _pins_by_parameter(overlay)
    for patterns, fixed_pins in _FIXED_PINS.items():
        if overlay.is_one_of(patterns):
            pins.update(fixed_pins)
    if overlay.name == "audremap":
        pins.update((18, 19) if "pins_18_19" in overlay.parameters else (12, 13))
    return pins


def _pins_by_parameter(overlay: _Overlay) -> set[int]:
    """Return the pins that the overlay's parameters give, as they are typed or by default."""
    values: dict[str, str] = {}
    for patterns, defaults in _PIN_PARAMETERS.items():
        if overlay.is_one_of(patterns):
            values |= {parameter: str(pin) for parameter, pin in defaults.items()}
    for parameter, value in overlay.parameters.items():
        if _NAMES_A_PIN.fullmatch(parameter):
            values[parameter] = value
    return {int(value) for value in values.values() if re.fullmatch(r"[0-9]{1,2}", value)}
