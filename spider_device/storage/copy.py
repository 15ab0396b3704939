"""A player's folder as one zip file, which carries the saves from one memory card to the next."""

import io
import re
import shutil
import zipfile
import zlib
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from spider_device.player.player import Player
from spider_device.storage import aside, disk
from spider_device.storage.pending import RESULTS_FILES
from spider_device.storage.reading import BACKUP, INCOMING, SAVE, Copies, Found, read_folder
from spider_device.storage.snapshot import Snapshot
from spider_device.storage.trouble import Damage
from spider_device.storage.writing import Writer

# Packed or unpacked.
MAX_BYTES = 20_000_000
# A computer that has unpacked a copy and packed it again puts a folder round it.
_MEMBER = re.compile(r"(?:.*/)?(aside/[\w-]+\.json|(?:save|results)(?:\.backup)?\.json)")
# In the player's folder: the checksums of the latest copies that were made from it or taken in.
_KNOWN = "copies"


class Taken(StrEnum):
    """What came of a copy on the memory card. Each word is a key under [card] in the texts."""

    WHOLE = "taken"
    NOT_OVER_PLAY = "newer_play"
    NOT_READABLE = "bad_copy"


def pack(folder: Path) -> bytes | None:
    """The zip of a folder, or None if it has no whole save. The same files give the same bytes."""
    if not _is_whole(read_folder(folder)):
        return None
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in sorted(folder.rglob("*.json")):
            name = file.relative_to(folder).as_posix()
            if _MEMBER.fullmatch(name):
                archive.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def read(copy: Path) -> bytes | None:
    """The bytes of a copy, up to just past the limit, or None if there is no such file."""
    try:
        with copy.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return None


def is_known(folder: Path, content: bytes) -> bool:
    """Whether all that is in this copy has been in this folder, which is then the newer."""
    return str(zlib.crc32(content)) in _known(folder)


def make_known(folder: Path, content: bytes) -> None:
    """Note that this copy holds nothing that the folder lacks.

    The copy before it stays known, since the power may be cut before that file is replaced.
    """
    checksums = [*_known(folder)[-1:], str(zlib.crc32(content))]
    disk.write(folder / _KNOWN, " ".join(checksums).encode())


def take_in(copy: Path, folder: Path) -> Taken | None:
    """Unpack a copy into the folder, but never over play. None if there is nothing new in it."""
    unpacked = folder / "incoming"
    try:
        content = read(copy)
        if content is None:
            return None
        known = is_known(folder, content)
        if known and Copies([folder / SAVE, folder / BACKUP]).whole:
            return None
        here = read_folder(folder)
        if here.obstacle or (here.player and _has_play(here.player)):
            return None if known else Taken.NOT_OVER_PLAY
        _unpack(content, unpacked)
        if not _is_whole(read_folder(unpacked)):
            return Taken.NOT_READABLE
        _make_ready(folder, here)
        _move_in(unpacked, folder)
        make_known(folder, content)
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        return Taken.NOT_READABLE
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    return Taken.WHOLE


def _is_whole(found: Found) -> bool:
    is_lost = found.damage in (Damage.LOST, Damage.LOST_RESULTS)
    return found.player is not None and not found.obstacle and not is_lost


def _has_play(player: Player) -> bool:
    """Games set aside don't count: they stay, whatever is taken in."""
    counted = any(tally.played for tally in player.tallies.values())
    return counted or player.current.in_progress or player.current.game.won


def _unpack(content: bytes, into: Path) -> None:
    shutil.rmtree(into, ignore_errors=True)
    (into / aside.FOLDER).mkdir(parents=True)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise zipfile.BadZipFile("too large")
        for member in archive.infolist():
            if name := _MEMBER.fullmatch(member.filename):
                disk.write(into / name[1], archive.read(member))


def _make_ready(folder: Path, here: Found) -> None:
    """Keep what is damaged, and give each game set aside its file, before the save is replaced."""
    writer = Writer(folder, here.repairs)
    writer.repair()
    if here.player and any(game.packed for game in here.player.aside):
        writer.save(Snapshot.of(here.player))


def _move_in(unpacked: Path, folder: Path) -> None:
    """The save comes last, so that all is done again if the power is cut before that."""
    (folder / aside.FOLDER).mkdir(exist_ok=True)
    for file in (unpacked / aside.FOLDER).iterdir():
        file.replace(folder / aside.FOLDER / file.name)
    disk.sync_folder(folder / aside.FOLDER)
    (folder / INCOMING).unlink(missing_ok=True)
    for name in (*RESULTS_FILES, BACKUP, SAVE):
        if (unpacked / name).exists():
            (unpacked / name).replace(folder / name)
    disk.sync_folder(folder)


def _known(folder: Path) -> list[str]:
    with suppress(OSError, ValueError):
        return (folder / _KNOWN).read_text().split()
    return []
