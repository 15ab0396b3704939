"""luma's SPI interface, with a panel's control pins."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import spi

from spider_device.boards.board import Board
from spider_device.boards.checks import pins_to_keep_high
from spider_device.errors import HardwareError, cure
from spider_device.pins.devices import Outputs

# The command that resets a TFT with no reset pin.
SOFTWARE_RESET = 0x01
# Seconds from switching the panel's power on to its reset.
_AFTER_POWER = 0.025
# Seconds from a TFT's reset to Sleep Out. The ST7789V needs 0.12.
_AFTER_TFT_RESET = 0.13


def sleep_until(moment: float) -> None:
    """Sleep until this time on the monotonic clock, unless it is past."""
    time.sleep(max(0.0, moment - time.monotonic()))


@contextmanager
def explaining_spi_faults(board: Board) -> Iterator[None]:
    """Make whatever stops the SPI device from opening into a HardwareError that has the cure."""
    node = board.spi_node
    try:
        yield
    except ImportError:
        advice = cure("run `sudo apt install python3-spidev`, or install the `pi` extra")
        raise HardwareError(f"the spidev module is missing; {advice}") from None
    except (DeviceNotFoundError, FileNotFoundError):
        advice = cure(
            "run `sudo raspi-config nonint do_spi 0`, and reboot",
            on_the_card="under [spi] in the config, port must be 0, and device 0 or 1",
        )
        raise HardwareError(f"SPI is not enabled ({node} is missing); {advice}") from None
    except PermissionError:
        advice = cure("run `sudo usermod -aG gpio,spi $USER`, and log in again")
        raise HardwareError(f"no permission to open {node}; {advice}") from None
    except OSError as error:
        raise HardwareError(f"can't set up {node} ({error}); check [spi] in the config") from None


class Bus(spi):  # type: ignore[misc]
    """The wires to a panel: SPI, DC, reset and power."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._pins = Outputs()
        # When the panel's power is steady, and when its reset is over, on the monotonic clock.
        self._powered_at = 0.0
        self._ready_at = 0.0
        try:
            self._open_spi()
            self._claim_pins()
        except BaseException:
            self._pins.cleanup()
            raise

    def _open_spi(self) -> None:
        board = self._board
        with explaining_spi_faults(board):
            super().__init__(
                gpio=self._pins,
                port=board.port,
                device=board.device,
                gpio_DC=board.dc,
                gpio_RST=None,
            )
            # luma takes only a fixed list of speeds, and leaves mode 0 as the last user set it.
            self._spi.max_speed_hz = board.speed
            self._spi.mode = board.mode

    def _claim_pins(self) -> None:
        """Switch the panel's power on, and hold its reset pin and those of `keep_high` high."""
        board = self._board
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
        """Send a command's data.

        luma would cut it into lists of 4096. writebytes2 takes it whole, and frees the GIL.
        """
        self._pins.output(self._DC, True)
        self._spi.writebytes2(data if isinstance(data, bytes) else bytes(data))

    def send(self, command: int, data: bytes = b"") -> None:
        """Send a command, and its data if it has any."""
        self.command(command)
        if data:
            self.data(data)

    def reset(self) -> None:
        """Reset the panel, which takes no command until `await_reset` has returned.

        The wait is apart, so that it can be spent on starting up.
        """
        board = self._board
        sleep_until(self._powered_at)
        if board.reset is None:
            self.command(SOFTWARE_RESET)
        else:
            self._pins.output(board.reset, False)
            time.sleep(board.reset_hold)
            self._pins.output(board.reset, True)
        wait = board.reset_wait if board.eink else max(board.reset_wait, _AFTER_TFT_RESET)
        self._ready_at = time.monotonic() + wait

    @property
    def reset_is_over(self) -> bool:
        return time.monotonic() >= self._ready_at

    def await_reset(self) -> None:
        sleep_until(self._ready_at)

    def close(self) -> None:
        self._spi.close()
        self._pins.cleanup()
