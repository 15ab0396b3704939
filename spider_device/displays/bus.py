"""luma's SPI interface, with a panel's control pins."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import spi

from spider_device.boards.board import Board
from spider_device.boards.checks import pins_to_keep_high
from spider_device.errors import HardwareError
from spider_device.pins.devices import Outputs

_SOFTWARE_RESET = 0x01
# Seconds from power to reset, and from a TFT's reset to Sleep Out, where the ST7789V needs 0.12.
_AFTER_POWER, _AFTER_TFT_RESET = 0.025, 0.13


def sleep_until(moment: float) -> None:
    time.sleep(max(0.0, moment - time.monotonic()))


@contextmanager
def open_errors(board: Board) -> Iterator[str]:
    """Gives the device node's name, and puts the cure to whatever stops it from opening."""
    node = f"/dev/spidev{board.port}.{board.device}"
    try:
        yield node
    except ImportError:
        raise HardwareError(
            "the spidev module is missing; run `sudo apt install python3-spidev`, "
            "or install the `pi` extra"
        ) from None
    except (DeviceNotFoundError, FileNotFoundError):
        raise HardwareError(
            f"SPI is not enabled ({node} is missing); "
            "run `sudo raspi-config nonint do_spi 0`, and reboot"
        ) from None
    except PermissionError:
        raise HardwareError(
            f"no permission to open {node}; run `sudo usermod -aG gpio,spi $USER`, and log in again"
        ) from None
    except OSError as error:
        raise HardwareError(f"can't set up {node} ({error}); check [spi] in the config") from None


class Bus(spi):  # type: ignore[misc]
    def __init__(self, board: Board) -> None:
        self._board, self._pins = board, Outputs()
        self._powered_at = self._ready_at = 0.0
        try:
            self._open()
        except BaseException:
            self._pins.cleanup()
            raise

    def _open(self) -> None:
        board = self._board
        with open_errors(board):
            super().__init__(
                gpio=self._pins,
                port=board.port,
                device=board.device,
                gpio_DC=board.dc,
                gpio_RST=None,
            )
            # luma takes only a fixed list of speeds, and leaves mode 0 as the last user set it.
            self._spi.max_speed_hz, self._spi.mode = board.speed, board.mode
        for pin in (board.power, board.reset):
            if pin is not None:
                self._pins.setup(pin, initial=True)
        if board.power is not None:
            self._powered_at = time.monotonic() + _AFTER_POWER
        for pin in pins_to_keep_high(board):
            # An LED that another program or an overlay has is no reason not to play.
            with suppress(HardwareError):
                self._pins.setup(pin, initial=True)

    def data(self, data: Sequence[int]) -> None:
        """luma would cut it into lists of 4096. writebytes2 takes it whole, and frees the GIL."""
        self._pins.output(self._DC, True)
        self._spi.writebytes2(data if isinstance(data, bytes) else bytes(data))

    def send(self, command: int, data: bytes = b"") -> None:
        self.command(command)
        if data:
            self.data(data)

    def reset(self) -> None:
        """Returns at once, so that the wait can be spent on starting up."""
        board = self._board
        sleep_until(self._powered_at)
        if board.reset is None:
            self.command(_SOFTWARE_RESET)
        else:
            self._pins.output(board.reset, False)
            time.sleep(board.reset_hold)
            self._pins.output(board.reset, True)
        least = 0 if board.eink else _AFTER_TFT_RESET
        self._ready_at = time.monotonic() + max(board.reset_wait, least)

    @property
    def reset_is_over(self) -> bool:
        return time.monotonic() >= self._ready_at

    def await_reset(self) -> None:
        sleep_until(self._ready_at)

    def close(self) -> None:
        self._spi.close()
        self._pins.cleanup()
