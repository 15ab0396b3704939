"""Everything that differs from one handheld to the next."""

from collections.abc import Mapping
from typing import NamedTuple

from spider_device.buttons import BUTTONS, Pad


class Driver(NamedTuple):
    eink: bool
    # The most that the controller addresses, as (width, height).
    memory: tuple[int, int]
    most_mhz: int
    # The only sizes that the driver takes. Empty for any that fits the memory.
    sizes: tuple[tuple[int, int], ...] = ()


DRIVERS = {
    "st7789": Driver(False, (320, 240), 80),
    "st7735": Driver(False, (162, 132), 32, ((128, 128), (160, 128))),
    "ili9341": Driver(False, (320, 240), 80, ((320, 240), (240, 240), (320, 180))),
    "ili9488": Driver(False, (480, 320), 80, ((480, 320),)),
    "epd2in7_v2": Driver(True, (176, 264), 20, ((176, 264),)),
    "epd2in13_v4": Driver(True, (122, 250), 20, ((122, 250),)),
    "epd4in2_v2": Driver(True, (400, 300), 20, ((400, 300),)),
}
_CLOCKWISE = ("up", "right", "down", "left")
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class Board(NamedTuple):
    """docs/configuration.md describes each field. Pins are BCM numbers, and times are seconds."""

    name: str
    title: str = ""
    driver: str = ""
    width: int = 0
    height: int = 0
    width_mm: float = 0
    height_mm: float = 0
    mounted: int = 0
    rotate: int = 0
    rotate_pad: bool = True
    x_offset: int = 0
    y_offset: int = 0
    invert: bool = False
    colour_order: str = "rgb"
    backlight_active_low: bool = False
    motion: bool = True
    reset_hold: float = 0.002
    reset_wait: float = 0.02
    full_refresh_after: int = 40
    fast_refresh: bool = True
    busy_timeout: float = 10
    deep_sleep_after: float = 20
    port: int = 0
    device: int = 0
    speed: int = 4_000_000
    mode: int = 0
    dc: int | None = None
    reset: int | None = None
    backlight: int | None = None
    busy: int | None = None
    power: int | None = None
    keep_high: tuple[int, ...] = ()
    click: int | None = None
    dim_after: float = 120
    sleep_after: float = 300
    # None leaves it to whether there is a battery.
    off_after: float | None = None
    battery: str = "auto"
    battery_address: int = 0
    buttons: Mapping[str, tuple[int, ...]] = {}
    labels: Mapping[int, str] = {}
    # A TFT's commands, in place of luma's or besides them. None leaves one out.
    startup: Mapping[int, bytes | None] = {}
    # About values in the config file that may not be what was meant.
    warnings: tuple[str, ...] = ()

    @property
    def eink(self) -> bool:
        return DRIVERS[self.driver].eink

    @property
    def pixel_mm(self) -> float:
        """Without a size, it is taken for a panel of about 2.5 inches."""
        return self.height_mm / self.height or self.width_mm / self.width or 0.15

    @property
    def pixel_bytes(self) -> int:
        """On a TFT's wire. The ILI9488 takes no 16-bit colour over SPI."""
        return 3 if self.driver == "ili9488" else 2

    @property
    def turn(self) -> int:
        """Degrees clockwise from the picture to the controller's memory."""
        return (self.mounted + self.rotate) % 360

    @property
    def size(self) -> tuple[int, int]:
        """Of the picture, as the player sees it."""
        return (self.height, self.width) if self.turn % 180 else (self.width, self.height)

    @property
    def button_at(self) -> dict[int, str]:
        """What each pin does, once the pad has turned with the screen."""
        quarters = self.rotate // 90 * self.rotate_pad
        if quarters % 2 and not ("up" in self.buttons and "down" in self.buttons):
            quarters = 0
        turned = {name: _CLOCKWISE[(at - quarters) % 4] for at, name in enumerate(_CLOCKWISE)}
        return {pin: turned.get(name, name) for name, pins in self.buttons.items() for pin in pins}

    @property
    def pad(self) -> Pad:
        labels: dict[str, str] = {}
        for pin, button in self.button_at.items():
            labels.setdefault(button, self.labels.get(pin) or _ARROWS.get(button, button.title()))
        return Pad({button: labels[button] for button in BUTTONS if button in labels})
