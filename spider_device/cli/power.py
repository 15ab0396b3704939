"""`power`: what systemd has a PiSugar 3 told, once the game is gone."""

import time
from argparse import Namespace
from contextlib import suppress

from spider_device.boards.board import Board
from spider_device.cli import setup
from spider_device.errors import HardwareError, UserError
from spider_device.system import battery, calendar
from spider_device.system.pisugar import PiSugar

# The PiSugar misses a transfer now and then, and a missed cut drains the battery.
_TRIES = 5


def power(args: Namespace) -> None:
    board = Board("unknown")
    # A slip in the config file must not leave the power on.
    with suppress(UserError):
        board = setup.choose_board(args, setup.find_config(args.config))
    fault = None
    for _ in range(_TRIES if board.battery in ("auto", "pisugar3") else 0):
        try:
            if battery.read("pisugar3", board.battery_address):
                _tell(PiSugar(board.battery_address), args.event)
                return
        except OSError as error:
            fault = error
        time.sleep(0.05)
    if fault:
        raise HardwareError(f"the PiSugar can't be written to ({fault}); use its own button")


def _tell(pisugar: PiSugar, event: str) -> None:
    pisugar.release_button()
    if calendar.is_from_the_network():
        pisugar.set_clock(time.gmtime())
    if event in ("poweroff", "halt"):
        pisugar.cut_power()
