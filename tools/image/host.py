"""The tools of the computer that builds the image."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from spider_device.errors import UserError

KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
COMPILER, EMULATOR = "aarch64-linux-gnu-gcc", ("qemu-aarch64-static", "qemu-aarch64")
# Each package, and the names that its tool may have.
_TOOLS = {
    "mmdebstrap": ("mmdebstrap",),
    "debian-archive-keyring": (str(KEYRING),),
    "qemu-user-static": EMULATOR,
    "gcc-aarch64-linux-gnu": (COMPILER,),
    "device-tree-compiler": ("fdtoverlay",),
    "kmod": ("depmod",),
    "cpio": ("cpio",),
    "erofs-utils": ("mkfs.erofs",),
    "fdisk": ("sfdisk",),
    "dosfstools": ("mkfs.vfat",),
    "mtools": ("mcopy",),
    "e2fsprogs": ("mke2fs",),
    "xz-utils": ("xz",),
}


def _path() -> str:
    """Several are in sbin, which an ordinary user's path leaves out."""
    return f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin"


def find(*names: str) -> str | None:
    found = (shutil.which(name, os.F_OK, _path()) for name in names)
    return next(filter(None, found), None)


def check_tools() -> None:
    from importlib.util import find_spec

    missing = [package for package, names in _TOOLS.items() if not find(*names)]
    missing += ["python3-venv"] * (find_spec("ensurepip") is None)
    if missing:
        raise UserError(f"tools are missing; run `sudo apt install {' '.join(missing)}`")


def run(
    *command: object, feed: str | bytes = b"", cwd: Path | None = None, env: Mapping[str, str] = {}
) -> bytes:
    """Gives its output. A tool's messages are shown only if it fails."""
    words = list(map(str, command))
    done = subprocess.run(
        words,
        input=feed.encode() if isinstance(feed, str) else feed,
        capture_output=True,
        cwd=cwd,
        env={**os.environ, "PATH": _path(), **env},
        check=False,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()[-6:]
        raise UserError(
            f"`{shlex.join(words[:3])}` failed ({' / '.join(said)}); "
            "check the network and the room on the disk, and run this again"
        )
    return done.stdout
