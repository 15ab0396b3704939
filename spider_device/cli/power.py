"""`power`: what systemd has done once the game is gone, for a PiSugar 3 and for the speaker."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress

from spider_device.boards.board import Board, Gauge
from spider_device.cli import setup
from spider_device.errors import HardwareError, UserError
from spider_device.system import battery, calendar
from spider_device.system.pisugar import PiSugar

# The PiSugar misses a transfer now and then, and a missed cut drains the battery.
_TRIES = 100


def power(args: Namespace) -> None:
    """Stop a tone after a crash, and hand a PiSugar its button, the time and the power cut."""
    board = Board("unknown")
    # A slip in the config file must not leave the power on.
    with suppress(UserError):
        board = setup.choose_board(args, setup.find_config(args.config))
    if args.event == "crash" and board.speaker is not None:
        from spider_device.pins.devices import Beeper

        # The game may have died in mid-tone.
        with suppress(HardwareError):
            Beeper(board.speaker).close()
    if board.battery not in (Gauge.AUTO, Gauge.PISUGAR3):
        return
    if not any(battery.read(Gauge.PISUGAR3, board.battery_address) for _ in range(_TRIES)):
        return
    pisugar = PiSugar(board.battery_address)
    _persist(pisugar.release_button)
    if calendar.is_from_the_network():
        _persist(lambda: pisugar.set_clock(time.gmtime()))
    if args.event in ("poweroff", "halt") and not _persist(pisugar.cut_power):
        raise HardwareError("the PiSugar can't be written to; switch it off by its own button")


def _persist(action: Callable[[], None]) -> bool:
    """Try an I2C action up to a hundred times. Return whether it worked."""
    for _ in range(_TRIES):
        with suppress(OSError):
            action()
            return True
    return False
