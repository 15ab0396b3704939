"""What every touch chip's driver does."""

from typing import Any, NamedTuple, Protocol

from spider_device.boards.calibration import Point
from spider_device.boards.checks import TOUCH_SPI


class Reading(NamedTuple):
    """A finger may be down and give no point, if it presses lightly or has only just come."""

    is_down: bool
    points: tuple[Point, ...] = ()


class Chip(Protocol):
    """Its methods raise OSError if the bus fails."""

    name: str
    # From one reading to the next, while a finger is down.
    seconds_apart: float
    # About how much its readings differ from one end of the panel's long side to the other.
    span: int

    def start(self) -> bool:
        """Set it up to pull its interrupt low at a touch. False if it doesn't answer."""

    def read(self) -> Reading:
        """Also raises OSError for an answer that no working chip gives."""

    def close(self) -> None: ...


def open_spi(hertz: int) -> Any:
    """The second chip select of the panel's bus. The kernel keeps their transfers apart."""
    import spidev

    spi = spidev.SpiDev()
    spi.open(*TOUCH_SPI)
    spi.max_speed_hz, spi.mode = hertz, 0
    return spi
