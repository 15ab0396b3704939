"""Debian's packages, unpacked. No package script is run, so it needs neither root nor a chroot."""

import shutil
from pathlib import Path
from urllib.parse import unquote

from spider_device.system.libraries import DEBIAN_PACKAGES

from . import host

SUITE = "trixie"
# What the handheld runs.
SYSTEM = (
    "base-files",
    "systemd",
    "python3",
    # The other libraries come as wheels.
    DEBIAN_PACKAGES["spidev"],
    "e2fsprogs",
    "dash",
    "coreutils",
    "mount",
)
# What the boot partition is made from, and what the coach is compiled against.
PARTS = ("base-files", "linux-image-arm64", "raspi-firmware", "busybox-static", "libpython3-dev")
# The names of the .deb files that a folder was unpacked from.
_LIST = "packages.txt"


def unpack(folder: Path, packages: tuple[str, ...]) -> Path:
    """Unpack these packages, and those that they need, into the folder, and return it.

    What an earlier run has left there is used again.
    """
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        host.run(
            *("mmdebstrap", "--mode=chrootless", "--variant=extract", "--arch=arm64"),
            *("--components=main,non-free-firmware", f"--keyring={host.KEYRING}"),
            f"--include={','.join(packages)}",
            f'--extract-hook=ls "$1"/var/cache/apt/archives > "$1"/{_LIST}',
            *(SUITE, partial),
        )
        # Run as root, it makes device nodes, which must never be copied as files.
        shutil.rmtree(partial / "dev")
        (partial / "dev").mkdir()
        partial.rename(folder)
    return folder


def versions(folder: Path) -> dict[str, str]:
    """Return the version of each package that `unpack` has put in the folder."""
    found = {}
    for file in (folder / _LIST).read_text().split():
        if file.endswith(".deb"):
            name, version, _architecture = file.split("_")
            found[name] = unquote(version)
    return found
