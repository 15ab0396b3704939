"""The tools of the computer that builds the image."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from spider_device.errors import UserError

KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
COMPILER = "aarch64-linux-gnu-gcc"
# It has one name or the other.
EMULATOR = ("qemu-aarch64-static", "qemu-aarch64")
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
# Of a command that failed, so many of its first words and of its last lines are shown.
_WORDS_SHOWN, _LINES_SHOWN = 3, 6


def _search_path() -> str:
    """Return the user's PATH with sbin added, which has several of the tools."""
    return f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin"


def find(*names: str) -> str | None:
    """Return the path of the first of these that this computer has."""
    for name in names:
        if path := shutil.which(name, os.F_OK, _search_path()):
            return path
    return None


def check_tools() -> None:
    """Raise UserError if any tool is missing, with one command that installs them all."""
    missing = [package for package, names in _TOOLS.items() if not find(*names)]
    if find_spec("ensurepip") is None:
        missing.append("python3-venv")
    if missing:
        raise UserError(f"tools are missing; run `sudo apt install {' '.join(missing)}`")


def run(
    *command: object, feed: str | bytes = b"", cwd: Path | None = None, env: Mapping[str, str] = {}
) -> bytes:
    """Run a tool, with `feed` as its input, and return its output.

    Its messages are shown only if it fails, in a UserError.
    """
    words = list(map(str, command))
    done = subprocess.run(
        words,
        input=feed.encode() if isinstance(feed, str) else feed,
        capture_output=True,
        cwd=cwd,
        env={**os.environ, "PATH": _search_path(), **env},
        check=False,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()[-_LINES_SHOWN:]
        raise UserError(
            f"`{shlex.join(words[:_WORDS_SHOWN])}` failed ({' / '.join(said)}); "
            "check the network and the room on the disk, and run this again"
        )
    return done.stdout
