"""Our block in the Pi's config.txt. Every other line keeps its text and its [section]."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spider_device.boards.board import Board, Gauge
from spider_device.boards.checks import used_pins
from spider_device.header import I2C_PINS, PWM_CHANNELS, SPI_PINS

# Since Bookworm, the second only says that the file has moved.
PATHS = ("/boot/firmware/config.txt", "/boot/config.txt")
_START_MARKER, _END_MARKER = "# spider-device: start", "# spider-device: end"
# The header of the section that holds for every model.
_ALL = "[all]"
# Every line that `_wanted` can give.
_OUR_SETTINGS = re.compile(
    r"dtparam=(spi|i2c_arm)=on"
    r"|dtoverlay=(spi1-\dcs|spi0-2cs,no_miso|i2c-rtc,ds3231|pwm,pin=\d+,func=\d)"
    r"|dtoverlay=pwm-2chan,pin=\d+,func=\d,pin2=\d+,func2=\d"
)
# The Pi has one PWM block, which the user's own overlay may have. `pwm-gpio` doesn't use it.
_TAKES_THE_PWM_BLOCK = re.compile(r"dtoverlay=(pwm|pwm-2chan|pwm-ir-tx|audremap[\w-]*)(?![\w-])")
_SOFTWARE_PWM = re.compile(r"dtoverlay=pwm-gpio[,:]gpio=([0-9]{1,2})")
# The function that gives each pin its hardware PWM.
_PWM_FUNCTIONS = {12: 4, 13: 4, 18: 2, 19: 2}


class Setting(NamedTuple):
    """A line of config.txt that sets something, without its comment."""

    line: str
    # The [section] that it stands under, or "" if it holds for every model.
    section: str


def settings(text: str) -> Iterator[Setting]:
    """Yield each line that is not blank, a comment or a section's header."""
    section = ""
    for typed in text.splitlines():
        line = typed.partition("#")[0].strip()
        if line.lower() == _ALL:
            section = ""
        elif line.startswith("["):
            section = line.lower()
        elif line:
            yield Setting(line, section)


def with_block(text: str, board: Board) -> str:
    """Return the text with a block of the lines that the board needs and the user's lack."""
    users_text = without_block(text)
    wanted = _wanted(board, users_text)
    in_force = _in_force(users_text)
    missing = [line for line in wanted if line not in in_force]
    if not missing:
        return users_text
    newline = "\r\n" if "\r\n" in text else "\n"
    # It begins with [all], since the file may end inside a section for another model.
    block = newline.join([_START_MARKER, _ALL, *missing, _END_MARKER]) + newline
    has_just_this_block = block in text and text.count(_START_MARKER) == 1
    if has_just_this_block and _in_force(text).issuperset(wanted):
        return text
    if users_text and not users_text.endswith("\n"):
        users_text += newline
    return users_text + block


def without_block(text: str) -> str:
    """Return the text without our lines.

    What the user wrote below our [all] is for every model, and must stay so. That header is
    therefore kept where those lines would otherwise fall under an earlier section.
    """
    lines = text.splitlines(keepends=True)
    ours = _our_line_numbers([line.strip() for line in lines])
    kept = []
    # The section that the kept lines end in, and our [all] while it may yet be needed.
    section = _ALL
    owed_header = None
    for number, line in enumerate(lines):
        content = line.strip().lower()
        if number in ours:
            if content == _ALL and section != _ALL:
                owed_header = line
            continue
        if owed_header and content:
            if content != _ALL:
                kept.append(owed_header)
            section = _ALL
            owed_header = None
        if content.startswith("["):
            section = content
        kept.append(line)
    return "".join(kept)


def _our_line_numbers(lines: list[str]) -> set[int]:
    """Return the indexes of our markers, and of the lines that we wrote between them."""
    ours = set()
    for number, line in enumerate(lines):
        if line in (_START_MARKER, _END_MARKER):
            ours.add(number)
        if line == _START_MARKER:
            ours.update(_ours_in_block(lines, first=number + 1))
    return ours


def _ours_in_block(lines: list[str], first: int) -> Iterator[int]:
    """Yield the indexes of our lines in the block at `first`, to which the user may have added.

    Where the end marker is gone, the block ends at the first line that we never write.
    """
    end = first
    while end < len(lines) and lines[end] not in (_START_MARKER, _END_MARKER):
        end += 1
    has_end_marker = end < len(lines) and lines[end] == _END_MARKER
    for number in range(first, end):
        is_our_header = number == first and lines[number] == _ALL
        if is_our_header or _OUR_SETTINGS.fullmatch(lines[number]):
            yield number
        elif not has_end_marker:
            return


def _wanted(board: Board, users_text: str) -> list[str]:
    """Return the lines that the board needs, less any overlay that would fight the user's."""
    users_overlays = " ".join(
        setting.line.replace(" ", "")
        for setting in settings(users_text)
        if setting.line.startswith("dtoverlay=")
    )
    wanted = ["dtparam=spi=on"]
    # A button or a wire on an I2C pin can't share it.
    if I2C_PINS.isdisjoint(pin for _, pin in used_pins(board)):
        wanted.append("dtparam=i2c_arm=on")
        # The PiSugar's clock. Where there is none, the driver finds nothing and does no harm.
        if board.battery in (Gauge.AUTO, Gauge.PISUGAR3) and "i2c-rtc" not in users_overlays:
            wanted.append("dtoverlay=i2c-rtc,ds3231")
    if board.port == 1:
        wanted.append(f"dtoverlay=spi1-{board.device + 1}cs")
    elif board.dc is not None and SPI_PINS[0].get(board.dc) == "MISO":
        wanted.append("dtoverlay=spi0-2cs,no_miso")
    if not _TAKES_THE_PWM_BLOCK.search(users_overlays):
        in_software = {int(pin) for pin in _SOFTWARE_PWM.findall(users_overlays)}
        wanted += _pwm_overlay({board.backlight, board.speaker} - in_software)
    return wanted


def _pwm_overlay(wanted: set[int | None]) -> list[str]:
    """Return the line, if any, that gives hardware PWM to those of these pins that can have it."""
    # The first channel's pin comes first.
    pins = sorted((pin for pin in PWM_CHANNELS if pin in wanted), key=PWM_CHANNELS.__getitem__)
    if not pins:
        return []
    first, *second = pins
    line = f"pin={first},func={_PWM_FUNCTIONS[first]}"
    if second:
        return [f"dtoverlay=pwm-2chan,{line},pin2={second[0]},func2={_PWM_FUNCTIONS[second[0]]}"]
    return [f"dtoverlay=pwm,{line}"]


def _in_force(text: str) -> set[str]:
    """Return the lines that hold on every model, with a `dtparam` line for each parameter."""
    lines = set()
    parameters = {}
    for line, section in settings(text):
        if line.startswith("dtparam="):
            for parameter in line.removeprefix("dtparam=").split(","):
                name, _, value = parameter.partition("=")
                value = value or "on"
                # A later parameter outdoes an earlier one. Under a section it may switch a thing
                # off on this Pi, but can't be relied on to switch it on.
                if not section or value != "on":
                    parameters[name] = value
        elif not section:
            lines.add(line)
    return lines | {f"dtparam={name}={value}" for name, value in parameters.items()}
