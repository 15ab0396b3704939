"""What must be in order before the panel can be used."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spider_device.boards.board import Board, Gauge
from spider_device.boards.checks import used_pins
from spider_device.coach import form
from spider_device.displays.bus import explaining_spi_faults
from spider_device.errors import HardwareError, UserError
from spider_device.inputs.touch.panel import TouchPanel, describe_silence
from spider_device.pins.devices import Backlight, Beeper, Input, factory
from spider_device.system import battery, boot_config, overlays


class Finding(NamedTuple):
    """The outcome of one check. A fault's text has the cure."""

    subject: str
    ok: bool
    text: str

    def __str__(self) -> str:
        verdict = "ok" if self.ok else "FAULT"
        return f"{verdict:6}{self.subject}: {self.text}"


def examine_system() -> list[Finding]:
    """Run the checks that need no board."""
    return [
        _check("service", _service),
        _check("pin factory", _pin_factory),
        _check("coach", form.describe),
    ]


def examine(board: Board) -> Iterator[Finding]:
    """Run every check. The pins are tried only if the game is not running, and can be reached."""
    system = examine_system()
    yield from system
    yield from _overlays(board)
    yield _check("SPI", lambda: _spi(board))
    if all(finding.ok for finding in system):
        yield _check("pins", lambda: _pins(board))
        yield from _sound_and_touch(board)
    yield Finding("battery", True, _battery(board))


def examine_in_use(board: Board) -> list[Finding]:
    """Run the checks that leave the pins to the game."""
    return [
        _check("pin factory", _pin_factory),
        _check("coach", form.describe),
        _check("SPI", lambda: _spi(board)),
        Finding("battery", True, _battery(board)),
    ]


def boot_config_path() -> Path | None:
    """Return the path of this Pi's config.txt, or None if it has none."""
    return next((path for path in map(Path, boot_config.PATHS) if path.is_file()), None)


def _check(subject: str, check: Callable[[], str]) -> Finding:
    """Run a check, which returns words for what is in order, or raises UserError."""
    try:
        return Finding(subject, True, check())
    except UserError as error:
        return Finding(subject, False, str(error))


def _service() -> str:
    """Check that the service is not running, since it would hold the pins."""
    if shutil.which("systemctl"):
        command = ["systemctl", "is-active", "spider-device.service"]
        state = subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
        if state in ("active", "activating"):
            raise HardwareError("it holds the pins; run `sudo systemctl stop spider-device` first")
    return "not running, so the pins are free"


def _pin_factory() -> str:
    """Check that a pin factory starts, and name it."""
    pin_factory = factory()
    name = type(pin_factory).__name__
    chip = getattr(pin_factory, "chip", None)
    return name if chip is None else f"{name}, on chip {chip}"


def _overlays(board: Board) -> list[Finding]:
    """Return a finding for each line of config.txt that clashes, or one that says none does."""
    path = boot_config_path()
    if path is None:
        return [Finding("overlays", True, "there is no config.txt")]
    try:
        text = overlays.read_with_includes(path)
    except OSError as error:
        return [Finding("overlays", True, f"not checked: can't read {path} ({error.strerror})")]
    clashes = list(overlays.clashes(text, board))
    if not clashes:
        return [Finding("overlays", True, f"none in {path} is known to clash")]
    return [Finding("overlays", ok=not clash.certain, text=clash.text) for clash in clashes]


def _battery(board: Board) -> str:
    """Describe the battery. It is never a fault, since the game plays without a gauge."""
    if board.battery == Gauge.NONE:
        return "turned off in the config"
    if reading := battery.read(board.battery, board.battery_address):
        gauge = "PiSugar 3" if reading.pisugar else "INA219"
        flow = "charging" if reading.charging else "draining"
        return f"{reading.percent}%, {flow} ({gauge})"
    if other := battery.unsupported():
        return (
            f"{other} is not supported, so the battery is not watched; "
            "an INA219 on one or two cells needs only its battery_address"
        )
    return "no gauge; none is needed"


def _spi(board: Board) -> str:
    """Check that the panel's SPI device can be opened."""
    with explaining_spi_faults(board):
        import spidev

        with closing(spidev.SpiDev()) as device:
            device.open(board.port, board.device)
    return f"{board.spi_node} is there, and you have permission to use it"


def _pins(board: Board) -> str:
    """Claim each of the board's pins for a moment, and see that no button is down."""
    held = []
    dims_by_pwm = False
    for key, pin in used_pins(board):
        if key == "pins.backlight":
            # Claiming it as an input would take it from the kernel's PWM until the next boot.
            with closing(Backlight(pin, board.backlight_active_low)) as light:
                dims_by_pwm = light.dims
        elif key != "sound.pin":
            is_button = key.startswith("buttons.")
            with closing(Input(pin, pull_up=is_button)) as claimed:
                if is_button and claimed.active:
                    held.append(f"{key} (GPIO{pin})")
    if held:
        raise HardwareError(
            f"{', '.join(held)} is held down; let go, or look for a short to ground"
        )
    all_free = "all free, and you have permission to use them"
    if board.eink:
        return all_free
    dimming = "by PWM" if dims_by_pwm else "by darkening the picture"
    return f"{all_free}; dims {dimming}"


def _sound_and_touch(board: Board) -> Iterator[Finding]:
    """Check the speaker and the touch chip, if the board has them.

    One that the config doesn't ask for may not be fitted, so its failure is no fault.
    """
    checks = []
    if board.speaker is not None:
        checks.append(_check("sound", partial(_sound, board.speaker)))
    if board.has_touch:
        checks.append(_check("touch", partial(_touch, board)))
    for finding in checks:
        if finding.ok or finding.subject in board.asked_for:
            yield finding
        else:
            yield Finding(finding.subject, True, f"not in use: {finding.text}")


def _sound(pin: int) -> str:
    """Check that the speaker's pin has PWM."""
    Beeper(pin).close()
    return f"GPIO{pin} has PWM; each press on the test pattern should be heard"


def _touch(board: Board) -> str:
    """Check that the touch chip answers, and that nothing presses on the panel."""
    with closing(TouchPanel(board)) as panel:
        if not panel.answers:
            raise HardwareError(describe_silence(board.chip))
        if panel.is_touched:
            raise HardwareError(
                f"GPIO{board.interrupt} says that the panel is touched; let go, "
                "or look for a case that presses on it"
            )
        return f"the {panel.chip.name} answers; a cross on the test pattern should mark each touch"
