"""One text about this machine, to paste into a bug report. It has no names or addresses."""

import platform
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


def report(config_file: Path | None, findings: Iterable[doctor.Finding]) -> str:
    parts: dict[str, Callable[[], str]] = {
        "Checks": lambda: "\n".join(map(str, findings)),
        "Model": lambda: _MODEL.read_text().rstrip("\0"),
        "System": _system,
        f"Config ({config_file or 'no file'})": lambda: _config(config_file),
        "Overlays and settings in config.txt": _boot_settings,
        LOG_TITLE: _log,
    }
    sections = (f"== {title}\n{_attempt(part)}\n" for title, part in parts.items())
    return "\n".join([f"spider-device {__version__}\n", *sections])


def _attempt(part: Callable[[], str]) -> str:
    try:
        return part().strip() or "none"
    except (OSError, subprocess.SubprocessError) as error:
        return f"unknown ({getattr(error, 'strerror', None) or error})"


def _system() -> str:
    name = platform.system()
    with suppress(OSError):
        name = platform.freedesktop_os_release()["PRETTY_NAME"]
    versions = []
    for library in _LIBRARIES:
        try:
            versions.append(f"{library} {metadata.version(library)}")
        except metadata.PackageNotFoundError:
            versions.append(f"no {library}")
    python = f"{8 * struct.calcsize('P')}-bit Python {platform.python_version()}"
    kernel = f"kernel {platform.release()} on {platform.machine()}"
    return f"{name}, {kernel}, {python}\n{', '.join(versions)}"


def _config(path: Path | None) -> str:
    if path is None:
        return ""
    with path.open("rb") as file:
        lines = decode(file.read(MAX_BYTES)).splitlines()
    return "\n".join(line for line in lines if line.strip()[:1] not in ("", "#"))


def _boot_settings() -> str:
    path = doctor.boot_config_path()
    lines = boot_config.settings(overlays.read_with_includes(path)) if path else ()
    return "\n".join(f"{section} {line}".strip() for line, section in lines)


def _log() -> str:
    done = subprocess.run(_LOG, capture_output=True, text=True, errors="replace", timeout=20)
    return done.stdout + done.stderr
