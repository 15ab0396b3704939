"""What must be in order before the panel can be used."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from spider_device.boards.board import Board
from spider_device.errors import HardwareError, UserError
from spider_device.system import battery


class Finding(NamedTuple):
    subject: str
    ok: bool
    text: str


def examine(board: Board) -> Iterator[Finding]:
    service = _check("service", _service)
    yield service
    factory = _check("pin factory", _pin_factory)
    yield factory
    yield _check("SPI", lambda: _spi(board))
    if service.ok and factory.ok:
        yield _check("pins", lambda: _pins(board))
    reading = battery.read(board.battery, board.battery_address)
    yield Finding("battery", True, f"{reading.percent}%" if reading else "no gauge; none is needed")


def _check(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except UserError as error:
        return Finding(subject, False, str(error))


def _service() -> str:
    if shutil.which("systemctl"):
        command = ["systemctl", "is-active", "spider-device.service"]
        state = subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
        if state in ("active", "activating"):
            raise HardwareError("it holds the pins; run `sudo systemctl stop spider-device` first")
    return "not running, so the pins are free"


def _pin_factory() -> str:
    from spider_device.pins import factory_name

    return factory_name()


def _spi(board: Board) -> str:
    from spider_device.displays.bus import open_errors

    with open_errors(board) as node:
        import spidev

        with closing(spidev.SpiDev()) as device:
            device.open(board.port, board.device)
    return f"{node} is there, and you have permission to use it"


def _pins(board: Board) -> str:
    from spider_device.boards.checks import used_pins
    from spider_device.pins import Input

    held = []
    for key, pin in used_pins(board):
        button = key.startswith("buttons.")
        with closing(Input(pin, pull_up=button)) as line:
            if button and line.active:
                held.append(f"{key} (GPIO{pin})")
    if held:
        raise HardwareError(
            f"{', '.join(held)} is held down; let go, or look for a short to ground"
        )
    return "all free, and you have permission to use them"
