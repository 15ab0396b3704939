"""Our block in the Pi's config.txt. Every other byte of the file is left as it is."""

import re

from spider_device.boards.board import Board

_START, _END = "# spider-device: start", "# spider-device: end"
_BLOCK = re.compile(rf"^{_START}\r?\n(.*?)^{_END}(?:\r?\n|\Z)", re.MULTILINE | re.DOTALL)


def with_buses(text: str, board: Board) -> str:
    wanted = ["dtparam=spi=on", "dtparam=i2c_arm=on"]
    if board.port == 1:
        wanted.append(f"dtoverlay=spi1-{board.device + 1}cs")
    elif board.dc == 9:
        wanted.append("dtoverlay=spi0-2cs,no_miso")
    # A button on an I2C pin can't share it.
    if {2, 3} & set(board.button_at):
        wanted.remove("dtparam=i2c_arm=on")
    in_force = _in_force(text)
    missing = [line for line in wanted if line not in in_force]
    if not missing:
        return text
    old = _BLOCK.search(text)
    kept = [line for line in old[1].splitlines() if line != "[all]"] if old else []
    rest, newline = without_buses(text), "\r\n" if "\r\n" in text else "\n"
    if rest and not rest.endswith("\n"):
        rest += newline
    # The file may end inside a section for another model.
    lines = [_START, "[all]", *(line for line in kept if line not in missing), *missing, _END, ""]
    return rest + newline.join(lines)


def without_buses(text: str) -> str:
    return _BLOCK.sub("", text)


def _in_force(text: str) -> set[str]:
    """The lines that hold on every model. A later parameter outdoes an earlier one."""
    lines: dict[str, str] = {}
    everywhere = True
    for typed in text.splitlines():
        line = typed.strip()
        if line.startswith("["):
            everywhere = line.lower() == "[all]"
        elif line.startswith("dtparam="):
            for setting in line.removeprefix("dtparam=").split(","):
                name, _, value = setting.partition("=")
                if everywhere or value not in ("on", ""):
                    lines[name] = f"dtparam={name}={value or 'on'}"
        elif everywhere:
            lines[line] = line
    return set(lines.values())
