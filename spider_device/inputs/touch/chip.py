"""What every touch chip's driver does."""

from typing import Any, NamedTuple, Protocol

from spider_device.boards.checks import TOUCH_SPI
from spider_device.plane import Point


class Sensed(NamedTuple):
    """What a chip says of the finger: whether it is down, and where it has been.

    It may be down and give no point, if it presses lightly or has only just come.
    """

    is_down: bool
    points: tuple[Point, ...] = ()


class Chip(Protocol):
    """A driver for a touch chip. Its methods raise OSError if the bus fails."""

    name: str
    # From one reading to the next, while a finger is down.
    seconds_apart: float
    # About how much its readings differ from one end of the panel's long side to the other.
    span: int

    def start(self) -> bool:
        """Set the chip up to pull its interrupt low at a touch, and return whether it answers."""

    def read(self) -> Sensed:
        """Ask the chip about the finger.

        Raises OSError for an answer that no working chip gives.
        """

    def close(self) -> None: ...


def open_spi(hertz: int) -> Any:
    """Open the touch chip's SPI device, which is the second chip select of the panel's bus.

    The kernel keeps its transfers apart from the panel's.
    """
    import spidev

    spi = spidev.SpiDev()
    spi.open(*TOUCH_SPI)
    spi.max_speed_hz, spi.mode = hertz, 0
    return spi
