"""Setting a Pi up to boot into the game, and undoing that.

It needs only the standard library, so it runs from a bare clone.
"""

import json
import re
from pathlib import Path

from spider_device.boards import config, forgiving_toml
from spider_device.boards.board import Board
from spider_device.errors import UserError
from spider_device.files import shipped
from spider_device.system import boot_config, overlays, program
from spider_device.system.target import EXECUTABLE, READABLE, Target

CONFIG = "/etc/spider-device/config.toml"
DATA = "/var/lib/spider-device"
USER = "spider-device"

_UNITS = "/etc/systemd/system"
_SYSUSERS = "/etc/sysusers.d/spider-device.conf"
_POWER_HOOK = "/usr/lib/systemd/system-shutdown/spider-device"
# Each file that is installed, and its source in the `systemd` folder.
_FILES = {
    f"{_UNITS}/spider-device.service": "spider-device.service",
    f"{_UNITS}/spider-device-off.path": "spider-device-off.path",
    f"{_UNITS}/spider-device-off.service": "spider-device-off.service",
    _SYSUSERS: "sysusers.conf",
    "/etc/modules-load.d/spider-device.conf": "modules.conf",
    "/etc/udev/rules.d/60-spider-device.rules": "udev.rules",
    _POWER_HOOK: "power-hook",
}
# Each link that is made, and what it points to.
_LINKS = {
    f"{_UNITS}/multi-user.target.wants/spider-device.service": "../spider-device.service",
    f"{_UNITS}/paths.target.wants/spider-device-off.path": "../spider-device-off.path",
    "/usr/local/bin/spider-device": program.LAUNCHER,
}
_NEW_CONFIG = """# docs/configuration.md lists every key. After a change:
#   sudo systemctl restart spider-device
{board_line}

[display]
# rotate = 180

[power]
# off_after = "1 h"
"""
# A config file's `board = ...`, as far as any comment after it.
_BOARD_LINE = re.compile(r"""(?im)^[ \t]*["']?board["']?[ \t]*=[^#\n]*?(?=[ \t]*(#|$))""")
# What Raspberry Pi OS leaves in the old config.txt.
_MOVED_NOTICE = re.compile(r"(?ai)\A\W*do not edit|moved to /boot/firmware")
# In this encoding, any byte of config.txt is written back as it was.
_ANY_BYTES = "latin-1"


def install(target: Target, name: str | None) -> list[str]:
    """Install or upgrade the game, and return the warnings.

    `name` is the board's. Without it, the board is the one that the installed config file names.
    """
    # Whatever can be refused is refused before anything is changed.
    config_content, board = _plan_config(target, name)
    config_txt = _find_config_txt(target)
    _check_config_txt(target, config_txt)

    warnings = list(board.warnings)
    if not target.root.exists():
        warnings.append(f"{target.root} is a new folder; is --root the place where the card is?")
    program.install_libraries(target)
    program.copy(target)
    warnings += program.compile_coach(target)
    add_units(target)
    target.run("systemd-sysusers", _SYSUSERS, cure="see its message")
    target.write(CONFIG, config_content)
    if config_txt:
        warnings += _add_our_block(target, config_txt, board)
    else:
        print("found no config.txt, so turn on SPI and I2C yourself")
    add_links(target)
    _systemctl(target, "daemon-reload")
    _systemctl(target, "start", "spider-device-off.path")
    _systemctl(target, "try-restart", "spider-device.service")
    target.run("sync")
    return warnings


def uninstall(target: Target) -> None:
    """Remove all that `install` made, except the config file. The player's data stays too."""
    _systemctl(target, "stop", "spider-device.service", "spider-device-off.path")
    _remove_links(target)
    for name in _FILES:
        target.withdraw(name)
    if config_txt := _find_config_txt(target):
        text = boot_config.without_block(_read_config_txt(target, config_txt))
        target.write(config_txt, text.encode(_ANY_BYTES))
    target.remove(program.HOME)
    if not target.runs_commands or target.succeeds("id", USER):
        target.run("userdel", USER)
    _systemctl(target, "daemon-reload")


def add_units(target: Target) -> None:
    """Write systemd's units, and the other files of the `systemd` folder."""
    for name, source in _FILES.items():
        mode = EXECUTABLE if name == _POWER_HOOK else READABLE
        target.provide(name, (shipped("systemd") / source).read_bytes(), mode)


def add_links(target: Target) -> None:
    """Enable the units, and put the command on the path."""
    for name, to in _LINKS.items():
        target.link(name, to)


def _remove_links(target: Target) -> None:
    """Remove our links, but nothing that the user has put in their stead."""
    for name, to in _LINKS.items():
        link = target.path(name)
        if link.is_symlink() and link.readlink().name == Path(to).name:
            target.remove(name)


def _plan_config(target: Target, name: str | None) -> tuple[bytes, Board]:
    """Return the config file as it is to be, and its board. Nothing is written yet.

    It is the user's own, with at most its board line changed.
    """
    path = target.path(CONFIG)
    content = target.read(CONFIG)
    old_name = None if content is None else config.read_config(path).board
    name = config.plain(name) if name else old_name
    if not name:
        raise UserError("no board is named; give --board (`spider-device boards` lists them)")
    if content is None or name != old_name:
        # An unknown name is refused here, so that the message doesn't blame the file.
        config.load_board(name)
        content = _naming_board(content, name).encode()
    return content, config.load_board(name, config.parse_config(content, str(path)))


def _naming_board(content: bytes | None, name: str) -> str:
    """Return a config file's text, made to name this board. With no content, a new file's."""
    board_line = f"board = {json.dumps(name)}"
    if content is None:
        return _NEW_CONFIG.format(board_line=board_line)
    text = forgiving_toml.plain_text(content)
    if _BOARD_LINE.search(text):
        return _BOARD_LINE.sub(board_line, text, count=1)
    return f"{board_line}\n{text}"


def _find_config_txt(target: Target) -> str | None:
    return next((name for name in boot_config.PATHS if target.path(name).is_file()), None)


def _read_config_txt(target: Target, config_txt: str) -> str:
    return (target.read(config_txt) or b"").decode(_ANY_BYTES)


def _check_config_txt(target: Target, config_txt: str | None) -> None:
    """Refuse a computer that is no Pi, and a memory card whose boot partition is not mounted."""
    if config_txt is None:
        if target.runs_commands and not target.dry_run:
            raise UserError("there is no /boot/firmware/config.txt; run this on a Raspberry Pi")
    elif _MOVED_NOTICE.search(_read_config_txt(target, config_txt)):
        raise UserError(
            f"{target.path(config_txt)} only says that the file has moved; "
            f"mount the card's first partition at {target.path('/boot/firmware')}"
        )


def _add_our_block(target: Target, config_txt: str, board: Board) -> list[str]:
    """Give config.txt what the board needs, and return a warning for each line that clashes."""
    text = boot_config.with_block(_read_config_txt(target, config_txt), board)
    target.write(config_txt, text.encode(_ANY_BYTES))
    whole_text = overlays.read_with_includes(target.path(config_txt))
    return [clash.text for clash in overlays.clashes(whole_text, board)]


def _systemctl(target: Target, *arguments: str) -> None:
    """Run systemctl, if systemd is running on the target."""
    # In a chroot, or under another root, there is no systemd to tell.
    if target.path("/run/systemd/system").is_dir():
        target.run("systemctl", *arguments)
