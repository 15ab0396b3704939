"""The card image's FAT partition, which stands in for a shell: the config, a report, the saves."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

CONFIG, REPORT, SAVES = "spider-device.toml", "spider-report.txt", "spider-saves.zip"
# The image's first script leaves a word here if the saves' partition was not in order.
_SAVES_STATE = Path("/run/spider-saves-state")
_SPLASH, _SPLASH_SECONDS = Path("/run/spider-splash"), 30


def folder() -> Path | None:
    """The image's units name it. Elsewhere there is none."""
    return Path(name) if (name := os.environ.get("SPIDER_CARD")) else None


def saves_state() -> str:
    """One of "", "mended", "remade" and "memory"."""
    with suppress(FileNotFoundError):
        return _SAVES_STATE.read_text().strip()
    return ""


def await_the_splash() -> None:
    """Two programs can't share the panel."""
    give_up = time.monotonic() + _SPLASH_SECONDS
    while _SPLASH.exists() and time.monotonic() < give_up:
        time.sleep(0.05)


def write(path: Path, content: bytes, *, keep_old: bool = False) -> None:
    """Into free space, and then renamed, so a power cut touches no file that the boot needs."""
    with _writable(path.parent):
        new = path.with_suffix(".new")
        new.unlink(missing_ok=True)
        with new.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if keep_old:
            names = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
            path.rename(next(name for name in names if not name.exists()))
        new.replace(path)


@contextmanager
def _writable(mounted: Path) -> Iterator[None]:
    """For one writer at a time. It is read-only at all other times."""
    import fcntl

    descriptor = os.open(mounted, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        _remount(mounted, "rw")
        try:
            yield
        finally:
            _remount(mounted, "ro")
    finally:
        os.close(descriptor)


def _remount(mounted: Path, mode: str) -> None:
    # The game imports this module as it starts, and never remounts.
    import subprocess

    # If it fails, so does the write, with a message that names the file.
    if mounted.is_mount():
        subprocess.run(["mount", "-o", f"remount,{mode}", mounted], check=False)
