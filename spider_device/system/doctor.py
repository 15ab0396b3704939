"""What must be in order before the panel can be used."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from spider_device.boards.board import Board
from spider_device.boards.checks import used_pins
from spider_device.coach import form
from spider_device.displays.bus import explaining_spi_faults
from spider_device.errors import HardwareError, UserError
from spider_device.pins.devices import Backlight, Input, factory
from spider_device.system import battery, boot_config, overlays


class Finding(NamedTuple):
    subject: str
    ok: bool
    text: str

    def __str__(self) -> str:
        return f"{'ok' if self.ok else 'FAULT':6}{self.subject}: {self.text}"


def examine_system() -> list[Finding]:
    """The checks that need no board."""
    checks = {"service": _service, "pin factory": _pin_factory, "coach": form.describe}
    return [_check(*each) for each in checks.items()]


def examine(board: Board) -> Iterator[Finding]:
    system = examine_system()
    yield from system
    yield from _overlays(board)
    yield _check("SPI", lambda: _spi(board))
    if all(finding.ok for finding in system):
        yield _check("pins", lambda: _pins(board))
    yield Finding("battery", True, _battery(board))


def examine_in_use(board: Board) -> list[Finding]:
    """The checks that leave the pins to the game."""
    return [
        _check("pin factory", _pin_factory),
        _check("coach", form.describe),
        _check("SPI", lambda: _spi(board)),
        Finding("battery", True, _battery(board)),
    ]


def boot_config_path() -> Path | None:
    return next((path for place in boot_config.PATHS if (path := Path(place)).is_file()), None)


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
    chip = getattr(factory(), "chip", None)
    return type(factory()).__name__ + ("" if chip is None else f", on chip {chip}")


def _overlays(board: Board) -> list[Finding]:
    path = boot_config_path()
    try:
        text = overlays.read_with_includes(path) if path else ""
    except OSError as error:
        return [Finding("overlays", True, f"not checked: can't read {path} ({error.strerror})")]
    found = [Finding("overlays", not c.certain, c.text) for c in overlays.clashes(text, board)]
    fine = f"none in {path} is known to clash" if path else "there is no config.txt"
    return found or [Finding("overlays", True, fine)]


def _battery(board: Board) -> str:
    if board.battery == "none":
        return "turned off in the config"
    if reading := battery.read(board.battery, board.battery_address):
        gauge = "PiSugar 3" if reading.pisugar else "INA219"
        return f"{reading.percent}%, {'charging' if reading.charging else 'draining'} ({gauge})"
    if other := battery.unsupported():
        return (
            f"{other} is not supported, so the battery is not watched; "
            "an INA219 on one or two cells needs only its battery_address"
        )
    return "no gauge; none is needed"


def _spi(board: Board) -> str:
    with explaining_spi_faults(board):
        import spidev

        with closing(spidev.SpiDev()) as device:
            device.open(board.port, board.device)
    return f"{board.spi_node} is there, and you have permission to use it"


def _pins(board: Board) -> str:
    held, dimming = [], "by darkening the picture"
    for key, pin in used_pins(board):
        button = key.startswith("buttons.")
        # Claiming it as an input would take it from the kernel's PWM until the next boot.
        if key == "pins.backlight":
            with closing(Backlight(pin, board.backlight_active_low)) as light:
                dimming = "by PWM" if light.dims else dimming
            continue
        with closing(Input(pin, pull_up=button)) as line:
            if button and line.active:
                held.append(f"{key} (GPIO{pin})")
    if held:
        raise HardwareError(
            f"{', '.join(held)} is held down; let go, or look for a short to ground"
        )
    return "all free, and you have permission to use them" + f"; dims {dimming}" * (not board.eink)
