"""A player's folder as one zip file, which carries the saves from one card to the next."""

import io
import re
import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from spider_device.player.player import Player
from spider_device.storage import disk
from spider_device.storage.folder import Folder
from spider_device.storage.format import Damaged, TooNew

# Packed or unpacked.
MAX_BYTES = 20_000_000
_MEMBER = re.compile(r"(?:.*/)?(aside/[\w-]+\.json|save(?:\.backup)?\.json)")
# In the player's folder: the checksums of the latest copies that were made from it or taken in.
_KNOWN = "copies"


def pack(path: Path) -> bytes | None:
    """The same files give the same bytes. None if there is no whole save to copy."""
    player, damage, obstacle = Folder(path).read()
    if not player or obstacle or damage == "lost":
        return None
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in sorted(path.rglob("*.json")):
            if _MEMBER.fullmatch(name := file.relative_to(path).as_posix()):
                archive.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def read(copy: Path) -> bytes | None:
    try:
        with copy.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return None


def is_known(path: Path, content: bytes) -> bool:
    """Whether all that is in this copy has been in this folder, which is then the newer."""
    return str(zlib.crc32(content)) in _known(path)


def make_known(path: Path, content: bytes) -> None:
    """The one before it is known too, since the power may be cut before it is replaced."""
    disk.write(path / _KNOWN, " ".join([*_known(path)[-1:], str(zlib.crc32(content))]).encode())


def take_in(copy: Path, path: Path) -> str:
    """Never over play. Says what happened: "", "taken", "newer_play" or "bad_copy"."""
    folder, unpacked = Folder(path), path / "incoming"
    try:
        content = read(copy)
        if content is None or (is_known(path, content) and _has_a_whole_save(folder)):
            return ""
        here = folder.read()
        if here.obstacle or (here.player and _has_play(here.player)):
            return "" if is_known(path, content) else "newer_play"
        _unpack(content, unpacked)
        player, damage, obstacle = Folder(unpacked).read()
        if not player or obstacle or damage == "lost":
            return "bad_copy"
        folder.tidy()
        _move_in(unpacked, folder)
        make_known(path, content)
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        return "bad_copy"
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    return "taken"


def _has_a_whole_save(folder: Folder) -> bool:
    for path in (folder.current, folder.backup):
        with suppress(OSError, Damaged, TooNew):
            return bool(disk.read(path))
    return False


def _has_play(player: Player) -> bool:
    """Games set aside don't count: they stay, whatever is taken in."""
    counted = any(tally.played for tally in player.tallies.values())
    return counted or player.current.in_progress or player.current.game.won


def _unpack(content: bytes, into: Path) -> None:
    shutil.rmtree(into, ignore_errors=True)
    (into / "aside").mkdir(parents=True)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise zipfile.BadZipFile("too large")
        for member in archive.infolist():
            # A computer that has unpacked it and packed it again puts a folder round it.
            if name := _MEMBER.fullmatch(member.filename):
                disk.write(into / name[1], archive.read(member))


def _move_in(unpacked: Path, folder: Folder) -> None:
    """The save comes last, so that all is done again if the power is cut before that."""
    (folder.path / "aside").mkdir(exist_ok=True)
    for file in (unpacked / "aside").iterdir():
        file.replace(folder.path / "aside" / file.name)
    disk.sync_folder(folder.path / "aside")
    folder.incoming.unlink(missing_ok=True)
    for place in (folder.backup, folder.current):
        if (unpacked / place.name).exists():
            (unpacked / place.name).replace(place)
    disk.sync_folder(folder.path)


def _known(path: Path) -> list[str]:
    with suppress(OSError, ValueError):
        return (path / _KNOWN).read_text().split()
    return []
