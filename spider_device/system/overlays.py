"""Lines in config.txt that take the board's bus, chip select or pins, and would leave it dead."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from spider_device.boards.board import Board
from spider_device.boards.checks import SPI_PINS, used_pins
from spider_device.system.boot_config import settings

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
_NAMES_A_PIN = re.compile(r"\w*(pin|gpio)(2|_a|_b|_sda|_scl)?|penirq|interrupt")


class Clash(NamedTuple):
    text: str
    # False if the line stands under a [section] that may not be this Pi's.
    certain: bool


def read_with_includes(path: Path) -> str:
    def included(match: re.Match[str]) -> str:
        other = path.parent / match[1]
        return other.read_text("latin-1") if other.is_file() else ""

    return re.sub(r"(?m)^[ \t]*include[ \t]+(\S+)", included, path.read_text("latin-1"))


def clashes(text: str, board: Board) -> Iterator[Clash]:
    for line, section, name, parameters in _overlays(text):
        taken = _takes_bus(name, parameters, board) or _takes_pins(name, parameters, board)
        if taken and section != "[none]":
            where = f" under {section}" * bool(section)
            cure = "put a # before that line in config.txt, and reboot"
            yield Clash(f"`{line}`{where} takes {taken}; {cure}", not section)


def _overlays(text: str) -> list[tuple[str, str, str, dict[str, str]]]:
    """Each overlay's line, section, name and parameters."""
    found = []
    latest: dict[str, str] = {}
    for line, section in settings(text):
        key, _, value = line.replace(" ", "").partition("=")
        words = re.split("[,:]", value)
        if key == "dtoverlay":
            latest = {}
            found.append((line, section, words.pop(0), latest))
        elif (key, value) in (("enable_uart", "1"), ("dtparam", "uart0"), ("dtparam", "uart0=on")):
            found.append((line, section, "uart0", {}))
        elif key == "dtparam" and {"i2s", "i2s=on"} & set(words):
            found.append((line, section, "i2s-bus", {}))
        # A dtparam line goes on setting the overlay above it.
        if key in ("dtoverlay", "dtparam"):
            latest |= dict(word.partition("=")[::2] for word in words)
    return found


def _takes_bus(name: str, parameters: dict[str, str], board: Board) -> str | None:
    port, device = board.port, board.device
    node = f"/dev/spidev{port}.{device}"
    if selects := re.fullmatch(rf"spi{port}-(\d)?cs", name):
        usual = next(pin for pin, role in SPI_PINS[port].items() if role == f"CE{device}")
        moved = parameters.get(f"cs{device}_pin", str(usual)) != str(usual)
        gone = int(selects[1] or 2) <= device
        return f"away the panel's chip select (CE{device})" if gone or moved else None
    for usual_selects, names in _ON_SPI0.items():
        if _is_one_of(name, names):
            asked = re.findall(r"spi(\d)-(\d)", " ".join(parameters))
            asked += [("0", parameters["cs"])] if "cs" in parameters else []
            places = asked or [("0", str(select)) for select in usual_selects]
            return f"the panel's bus ({node})" if (str(port), str(device)) in places else None
    return None


def _takes_pins(name: str, parameters: dict[str, str], board: Board) -> str | None:
    named: dict[str, object] = {}
    for names, defaults in _PIN_PARAMETERS.items():
        named |= defaults if _is_one_of(name, names) else {}
    named |= {key: value for key, value in parameters.items() if _NAMES_A_PIN.fullmatch(key)}
    taken = {int(str(pin)) for pin in named.values() if re.fullmatch(r"[0-9]{1,2}", str(pin))}
    taken.update(*(pins for names, pins in _FIXED_PINS.items() if _is_one_of(name, names)))
    if name == "audremap":
        taken |= {18, 19} if "pins_18_19" in parameters else {12, 13}
    uses = {pin: key for key, pin in used_pins(board)}
    if not name.startswith(f"spi{board.port}-"):
        needed = ("MOSI", "SCLK", f"CE{board.device}")
        uses |= {
            pin: f"SPI's {role}" for pin, role in SPI_PINS[board.port].items() if role in needed
        }
    # That is how the backlight dims.
    if name in ("pwm", "pwm-2chan", "pwm-gpio"):
        taken.discard(board.backlight or 0)
    return ", ".join(f"GPIO{pin} ({uses[pin]})" for pin in sorted(taken & set(uses))) or None


def _is_one_of(name: str, patterns: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns.split())
