"""Our block in the Pi's config.txt. Every other line keeps its text and its [section]."""

import re
from collections.abc import Iterator

from spider_device.boards.board import Board

# Since Bookworm, the second only says that the file has moved.
PLACES = ("/boot/firmware/config.txt", "/boot/config.txt")
_START, _END, _ALL = "# spider-device: start", "# spider-device: end", "[all]"
_OURS = re.compile(
    r"dtparam=(spi|i2c_arm)=on"
    r"|dtoverlay=(spi1-\dcs|spi0-2cs,no_miso|i2c-rtc,ds3231|pwm,pin=\d+,func=\d)"
)
# The pins with hardware PWM, and the function that selects it.
_PWM_FUNCTIONS = {12: 4, 13: 4, 18: 2, 19: 2}


def with_block(text: str, board: Board) -> str:
    rest = without_block(text)
    wanted, in_force = _wanted(board, rest), _in_force(rest)
    missing = [line for line in wanted if line not in in_force]
    if not missing:
        return rest
    newline = "\r\n" if "\r\n" in text else "\n"
    # The file may end inside a section for another model.
    block = newline.join([_START, _ALL, *missing, _END, ""])
    if block in text and text.count(_START) == 1 and _in_force(text).issuperset(wanted):
        return text
    return rest + newline * (rest[-1:] not in ("", "\n")) + block


def without_block(text: str) -> str:
    lines = text.splitlines(keepends=True)
    ours = set(_our_lines([line.strip() for line in lines]))
    kept: list[str] = []
    section, owed = _ALL, ""
    for number, line in enumerate(lines):
        word = line.strip().lower()
        if number in ours:
            # What follows our [all] is for every model, and must stay so.
            owed = line if word == _ALL and section != _ALL else owed
            continue
        if owed and word:
            kept += [owed] * (word != _ALL)
            section, owed = _ALL, ""
        section = word if word.startswith("[") else section
        kept.append(line)
    return "".join(kept)


def settings(text: str) -> Iterator[tuple[str, str]]:
    """Each line that isn't a comment, and the [section] that it stands under: "" for all models."""
    section = ""
    for typed in text.splitlines():
        line = typed.partition("#")[0].strip()
        if line.startswith("["):
            section = "" if line.lower() == _ALL else line.lower()
        elif line:
            yield line, section


def _our_lines(lines: list[str]) -> Iterator[int]:
    """Where the end marker is gone, the block ends at the first line that we never write."""
    for start in (number for number, line in enumerate(lines) if line == _START):
        after = range(start + 1, len(lines))
        end = next((number for number in after if lines[number] in (_START, _END)), None)
        whole = end is not None and lines[end] == _END
        yield start
        for number in after[: end and end - start - 1]:
            if _OURS.fullmatch(lines[number]) or (number, lines[number]) == (start + 1, _ALL):
                yield number
            elif not whole:
                break
    yield from (number for number, line in enumerate(lines) if line == _END)


def _wanted(board: Board, users_text: str) -> list[str]:
    overlays = " ".join(line for line, _ in settings(users_text) if line.startswith("dtoverlay="))
    wanted = ["dtparam=spi=on"]
    # A button on an I2C pin can't share it.
    if not {2, 3} & set(board.button_at):
        wanted.append("dtparam=i2c_arm=on")
        # The PiSugar's clock. Where there is none, the driver finds nothing and does no harm.
        if board.battery in ("auto", "pisugar3") and "i2c-rtc" not in overlays:
            wanted.append("dtoverlay=i2c-rtc,ds3231")
    if board.port == 1:
        wanted.append(f"dtoverlay=spi1-{board.device + 1}cs")
    elif board.dc == 9:
        wanted.append("dtoverlay=spi0-2cs,no_miso")
    # The Pi has one PWM block, which the user's own overlay may have.
    if board.backlight in _PWM_FUNCTIONS and not re.search("=pwm|=audremap", overlays):
        wanted.append(f"dtoverlay=pwm,pin={board.backlight},func={_PWM_FUNCTIONS[board.backlight]}")
    return wanted


def _in_force(text: str) -> set[str]:
    """The lines that hold on every model. A later parameter outdoes an earlier one."""
    lines: dict[str, str] = {}
    for line, section in settings(text):
        if line.startswith("dtparam="):
            for setting in line.removeprefix("dtparam=").split(","):
                name, _, value = setting.partition("=")
                if not section or value not in ("on", ""):
                    lines[name] = f"dtparam={name}={value or 'on'}"
        elif not section:
            lines[line] = line
    return set(lines.values())
