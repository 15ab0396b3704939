"""One text about this machine, to paste into a bug report. It has no names or addresses."""

import os
import platform
import re
import struct
import subprocess
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from spider_device import __version__
from spider_device.boards.config import MAX_BYTES
from spider_device.files import decode
from spider_device.system import boot_config, doctor, overlays

LOG_TITLE = "Last log lines"
_MODEL = Path("/proc/device-tree/model")
_LIBRARIES = ("gpiozero", "python-periphery", "luma.lcd", "luma.core", "Pillow", "spidev", "smbus2")
_LOG = ("journalctl", "--unit=spider-device", "--lines=40", "--no-pager", "--no-hostname")
_LOG_TIMEOUT = 20
# Where each system keeps its users' folders. Under sudo, the user's is not this process's home.
_ANY_HOME = r"(?:/var)?/home/[^/\s]+|/Users/[^/\s]+|[A-Za-z]:\\Users\\[^\\\n]+"


def report(config_file: Path | None, findings: Iterable[doctor.Finding]) -> str:
    """Return the whole report, with a titled section for each part. A part that fails says why."""
    parts: dict[str, Callable[[], str]] = {
        "Checks": lambda: "\n".join(map(str, findings)),
        "Model": lambda: _MODEL.read_text().rstrip("\0"),
        "System": _system,
        f"Config ({config_file or 'no file'})": lambda: _config(config_file),
        "Overlays and settings in config.txt": _boot_settings,
        LOG_TITLE: _log,
    }
    sections = (f"== {title}\n{_attempt(part)}\n" for title, part in parts.items())
    return without_homes("\n".join([f"spider-device {__version__}\n", *sections]))


def without_homes(text: str) -> str:
    """Return the text with ~ in place of each home folder, whose path has its user's name."""
    home = os.path.expanduser("~")  # noqa: PTH111 (Path.home raises for a user who has none)
    paths = {home.rstrip(os.sep), os.path.realpath(home).rstrip(os.sep)} - {""}
    own = [rf"{re.escape(path)}(?![\w-])" for path in sorted(paths, key=len, reverse=True)]
    return re.sub("|".join([*own, _ANY_HOME]), "~", text)


def _attempt(part: Callable[[], str]) -> str:
    """Return a part's text, or why it can't be had."""
    try:
        return part().strip() or "none"
    except (OSError, subprocess.SubprocessError) as error:
        reason = getattr(error, "strerror", None) or error
        return f"unknown ({reason})"


def _system() -> str:
    """Return the versions of the system and Python on one line, and the libraries' on the next."""
    name = platform.system()
    with suppress(OSError):
        name = platform.freedesktop_os_release()["PRETTY_NAME"]
    pointer_bits = 8 * struct.calcsize("P")
    python = f"{pointer_bits}-bit Python {platform.python_version()}"
    kernel = f"kernel {platform.release()} on {platform.machine()}"
    libraries = ", ".join(map(_library_version, _LIBRARIES))
    return f"{name}, {kernel}, {python}\n{libraries}"


def _library_version(library: str) -> str:
    try:
        return f"{library} {metadata.version(library)}"
    except metadata.PackageNotFoundError:
        return f"no {library}"


def _config(path: Path | None) -> str:
    """Return the config file, without its blank lines and its comments."""
    if path is None:
        return ""
    with path.open("rb") as file:
        lines = decode(file.read(MAX_BYTES)).splitlines()
    return "\n".join(filter(None, (line.partition("#")[0].rstrip() for line in lines)))


def _boot_settings() -> str:
    """Return the settings in config.txt, each after its section."""
    path = doctor.boot_config_path()
    if path is None:
        return ""
    settings = boot_config.settings(overlays.read_with_includes(path))
    return "\n".join(f"{setting.section} {setting.line}".strip() for setting in settings)


def _log() -> str:
    done = subprocess.run(
        _LOG, capture_output=True, text=True, errors="replace", timeout=_LOG_TIMEOUT
    )
    return done.stdout + done.stderr
