"""Boot to game, and back. It needs only the standard library, so it runs from a bare clone."""

import json
import re
import shutil
from pathlib import Path

from spider_device.boards import config, forgiving_toml
from spider_device.boards.board import Board
from spider_device.errors import UserError
from spider_device.files import shipped
from spider_device.system import boot_config, overlays
from spider_device.system.target import Target

HOME = "/opt/spider-device"
CONFIG = "/etc/spider-device/config.toml"
DATA = "/var/lib/spider-device"
USER = "spider-device"
# Whatever has compiled parts comes from apt, which has it for 32 and 64 bits.
APT = ("python3-venv", "python3-spidev", "python3-pil", "python3-cbor2")
# No pygame: the handheld has no window. Older gpiozero has lgpio open the wrong chip on a Pi 5.
PIP = (
    "Pillow>=9.4",
    "gpiozero>=2.0.1.post3",
    "luma.lcd>=2.13,<3",
    "platformdirs>=2.6",
    "python-periphery>=2.4,<3",
    "smbus2>=0.4",
    "tqdm>=4.60",
)

_COMPILER, CYTHON = ("gcc", "libc6-dev", "python3-dev"), ("Cython>=3.1,<4", "setuptools>=66")
# Wheels only, or pip may pick a source that needs a compiler.
_PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--only-binary", ":all:")
_PYTHON = f"{HOME}/venv/bin/python"
_UNITS = "/etc/systemd/system"
_POWER_HOOK = "/usr/lib/systemd/system-shutdown/spider-device"
_FILES = {
    f"{_UNITS}/spider-device.service": "spider-device.service",
    f"{_UNITS}/spider-device-off.path": "spider-device-off.path",
    f"{_UNITS}/spider-device-off.service": "spider-device-off.service",
    "/etc/sysusers.d/spider-device.conf": "sysusers.conf",
    "/etc/modules-load.d/spider-device.conf": "modules.conf",
    "/etc/udev/rules.d/60-spider-device.rules": "udev.rules",
    _POWER_HOOK: "power-hook",
}
_LINKS = {
    f"{_UNITS}/multi-user.target.wants/spider-device.service": "../spider-device.service",
    f"{_UNITS}/paths.target.wants/spider-device-off.path": "../spider-device-off.path",
    "/usr/local/bin/spider-device": f"{HOME}/spider-device",
}
_LAUNCHER = f"""#!{_PYTHON}
import sys

from spider_device.cli import main

sys.exit(main())
"""
_TEMPLATE = """# docs/configuration.md lists every key. After a change:
#   sudo systemctl restart spider-device
board = {board}

[display]
# rotate = 180

[power]
# off_after = "1 h"
"""
_STUB = re.compile(rb"(?i)\A\W*do not edit|moved to /boot/firmware")
_ONLINE = "if that is about the network, check that the Pi is online"


def install(target: Target, name: str | None) -> list[str]:
    """Returns the warnings."""
    # Whatever can be refused is refused before anything is changed.
    settings, board = _plan_config(target, name)
    boot = _find_boot_config(target)
    if not boot and target.runs_commands and not target.dry_run:
        raise UserError("there is no /boot/firmware/config.txt; run this on a Raspberry Pi")
    if boot and _STUB.search(target.read(boot) or b""):
        raise UserError(
            f"{target.path(boot)} only says that the file has moved; "
            f"mount the card's first partition at {target.path('/boot/firmware')}"
        )
    warnings = list(board.warnings)
    if not target.root.exists():
        warnings.append(f"{target.root} is a new folder; is --root the place where the card is?")
    _install_libraries(target)
    copy_program(target)
    warnings += _compile_coach(target)
    add_units(target)
    target.run("systemd-sysusers", "/etc/sysusers.d/spider-device.conf", cure="see its message")
    target.write(CONFIG, settings)
    if boot:
        text = (target.read(boot) or b"").decode("latin-1")
        target.write(boot, boot_config.with_block(text, board).encode("latin-1"))
        found = overlays.clashes(overlays.read_with_includes(target.path(boot)), board)
        warnings += [clash.text for clash in found]
    else:
        print("found no config.txt, so turn on SPI and I2C yourself")
    add_links(target)
    _systemctl(target, "daemon-reload")
    _systemctl(target, "start", "spider-device-off.path")
    _systemctl(target, "try-restart", "spider-device.service")
    target.run("sync")
    return warnings


def add_units(target: Target) -> None:
    for place, source in _FILES.items():
        mode = 0o755 if place == _POWER_HOOK else 0o644
        target.provide(place, (shipped("systemd") / source).read_bytes(), mode)


def add_links(target: Target) -> None:
    for place, to in _LINKS.items():
        target.link(place, to)


def uninstall(target: Target) -> None:
    _systemctl(target, "stop", "spider-device.service", "spider-device-off.path")
    for place, to in _LINKS.items():
        if target.path(place).is_symlink() and target.path(place).readlink().name == Path(to).name:
            target.remove(place)
    for place in _FILES:
        target.withdraw(place)
    if boot := _find_boot_config(target):
        text = (target.read(boot) or b"").decode("latin-1")
        target.write(boot, boot_config.without_block(text).encode("latin-1"))
    target.remove(HOME)
    if not target.runs_commands or target.succeeds("id", USER):
        target.run("userdel", USER)
    _systemctl(target, "daemon-reload")


def _plan_config(target: Target, name: str | None) -> tuple[bytes, Board]:
    """The config file as it is to be: the user's own, with at most its board line changed."""
    source, content = str(target.path(CONFIG)), target.read(CONFIG)
    named = config.read_config(Path(source)).board if content is not None else None
    name = config.plain(name) if name else named
    if not name:
        raise UserError("no board is named; give --board (`spider-device boards` lists them)")
    if name != named:
        config.load_board(name)
        if content is None:
            text = _TEMPLATE.format(board=json.dumps(name))
        else:
            line = f"board = {json.dumps(name)}"
            pattern = r"""(?im)^[ \t]*["']?board["']?[ \t]*=[^#\n]*?(?=[ \t]*(#|$))"""
            text, found = re.subn(pattern, line, forgiving_toml.plain_text(content), count=1)
            text = text if found else f"{line}\n{text}"
        content = text.encode()
    assert content is not None
    return content, config.load_board(name, config.parse_config(content, source))


def _find_boot_config(target: Target) -> str | None:
    return next((place for place in boot_config.PATHS if target.path(place).is_file()), None)


def _install_libraries(target: Target) -> None:
    if not all(target.succeeds("dpkg-query", "--listfiles", package) for package in APT):
        target.run("apt-get", "update", cure=_ONLINE)
        target.run("apt-get", "install", "--yes", "--no-install-recommends", *APT, cure=_ONLINE)
    # An upgrade of the system's Python leaves the old venv without its pip.
    if not target.succeeds(
        _PYTHON, "-c", "import pip, sys; sys.exit(sys.prefix not in pip.__file__)"
    ):
        venv = ("-m", "venv", "--clear", "--system-site-packages", f"{HOME}/venv")
        target.run("/usr/bin/python3", *venv, cure="check that the disk has room")
    target.run(_PYTHON, *_PIP_INSTALL, *PIP, cure=_ONLINE)


def copy_program(target: Target) -> None:
    package, place = Path(__file__).parent.parent, target.path(f"{HOME}/spider_device")
    wanted = _contents(package)
    for folder in ("fonts", "systemd"):
        wanted |= {folder / name: data for name, data in _contents(shipped(folder)).items()}
    if _contents(place) != wanted and target.announce("copy the program to", place):
        fresh = place.with_suffix(".new")
        shutil.rmtree(fresh, ignore_errors=True)
        for name, data in wanted.items():
            (fresh / name).parent.mkdir(parents=True, exist_ok=True)
            (fresh / name).write_bytes(data)
        shutil.rmtree(place, ignore_errors=True)
        fresh.rename(place)
    target.write(f"{HOME}/spider-device", _LAUNCHER.encode(), 0o755, backup=False)
    # The service can't write here, and would compile everything at every start.
    target.run(_PYTHON, "-m", "compileall", "-q", f"{HOME}/spider_device")


def _compile_coach(target: Target) -> list[str]:
    """Any step may fail, and the coach then runs as plain Python. Returns the warning."""
    # With -P, a clone in the working folder can't stand in for the installed program.
    python = ("env", f"PYTHONPATH={HOME}", _PYTHON, "-P", "-m")
    check = (*python, "spider_device.coach.form")
    if target.succeeds(*check):
        return []
    print("compiling the coach, which takes some minutes on a Pi", flush=True)
    if not all(target.succeeds("dpkg-query", "--listfiles", package) for package in _COMPILER):
        target.run("apt-get", "update")
        target.run("apt-get", "install", "--yes", "--no-install-recommends", *_COMPILER)
    target.run(_PYTHON, *_PIP_INSTALL, *CYTHON)
    target.run(*python, "spider_device.coach.build")
    if target.dry_run or not target.runs_commands or target.succeeds(*check):
        return []
    return ["the coach could not be compiled, so hints will be weaker; see the messages above"]


def _contents(folder: Path) -> dict[Path, bytes]:
    """The sources alone, since what is compiled is for one machine."""
    files = (path for path in folder.rglob("*") if path.is_file())
    sources = (path for path in files if path.suffix not in (".pyc", ".so", ".pyd"))
    return {path.relative_to(folder): path.read_bytes() for path in sources}


def _systemctl(target: Target, *arguments: str) -> None:
    # In a chroot, or under another root, there is no systemd to tell.
    if target.path("/run/systemd/system").is_dir():
        target.run("systemctl", *arguments)
