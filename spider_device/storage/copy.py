"""The copy of the saves on the memory card, which carries them from one card to the next."""

import shutil
import zlib
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from spider_device.player.player import Player
from spider_device.storage import aside, disk
from spider_device.storage.pending import RESULTS_FILES
from spider_device.storage.reading import BACKUP, INCOMING, SAVE, Copies, Found, read_folder
from spider_device.storage.snapshot import Snapshot
from spider_device.storage.trouble import Damage
from spider_device.storage.writing import Writer
from spider_device.storage.zipping import MAX_BYTES, BadCopy, Contents, unzip, zip_folder

# Files in the player's folder, with the checksums of copies. The next copy may replace one of the
# first kind. The second kind have been taken in, whole or not, and may lie on the card for good.
_REPLACEABLE, _TAKEN = "copies", "copies-taken"
# Pairs of files, of which one is the other's spare.
_PAIRS = ((SAVE, BACKUP), RESULTS_FILES)


class Topic(StrEnum):
    """What can come of a copy. Each word is a key under [card] in the texts."""

    TAKEN = "taken"
    # It was taken in, but for this.
    LOST_GAMES = "lost_games"
    LOST_RESULTS = "lost_results"
    LOST_MOVE = "lost_move"
    # It was not.
    NOT_OVER_PLAY = "newer_play"
    NOT_READABLE = "bad_copy"


class News(NamedTuple):
    """One thing to tell the player about a copy."""

    topic: Topic
    games: int = 0


def pack(folder: Path) -> bytes | None:
    """The zip of a folder, or None if it has no whole save."""
    return zip_folder(folder) if _is_whole(read_folder(folder)) else None


def read(copy: Path) -> bytes:
    """The bytes of a copy, up to just past the limit. Raises BadCopy."""
    try:
        with copy.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadCopy(f"can't be read ({error.strerror})") from None


def is_new(copy: Path, folder: Path) -> bool:
    """Whether a copy may have something that the folder lacks."""
    has_been_here = _is_among(copy, folder, _REPLACEABLE, _TAKEN)
    return not (has_been_here and Copies([folder / SAVE, folder / BACKUP]).whole)


def may_replace(copy: Path, folder: Path) -> bool:
    """Whether all that is in this copy has been in this folder, which is then the newer."""
    return _is_among(copy, folder, _REPLACEABLE)


def note_replaceable(folder: Path, content: bytes) -> None:
    """Note that this copy holds nothing that the folder lacks.

    The note of the one before stays, since the power may be cut before that file is replaced.
    """
    _note(folder / _REPLACEABLE, content, keep=1)


def take_in(copy: Path, folder: Path) -> list[News]:
    """Unpack a copy into the folder, but never over play."""
    if not is_new(copy, folder):
        return []
    here = read_folder(folder)
    if here.obstacle or (here.player and _has_play(here.player)):
        has_been_here = _is_among(copy, folder, _REPLACEABLE, _TAKEN)
        return [] if has_been_here else [News(Topic.NOT_OVER_PLAY)]
    unpacked = folder / "incoming"
    try:
        content = read(copy)
        contents = unzip(content)
        _unpack(contents, unpacked)
        if not _is_whole(read_folder(unpacked)):
            return [News(Topic.NOT_READABLE)]
        _make_ready(folder, here)
        _move_in(unpacked, folder)
        _note(folder / _TAKEN, content, keep=20)
        if not contents.missing:
            note_replaceable(folder, content)
    except (BadCopy, OSError, MemoryError):
        return [News(Topic.NOT_READABLE)]
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    return _losses(contents) or [News(Topic.TAKEN)]


def _losses(contents: Contents) -> list[News]:
    """What the player is without, for the files that are missing."""
    losses = []
    if games := [name for name in contents.missing if name.startswith(aside.FOLDER)]:
        losses.append(News(Topic.LOST_GAMES, len(games)))
    has_results = any(name in contents.whole for name in RESULTS_FILES)
    if not has_results and any(name in contents.missing for name in RESULTS_FILES):
        losses.append(News(Topic.LOST_RESULTS))
    if SAVE not in contents.whole:
        losses.append(News(Topic.LOST_MOVE))
    return losses


def _is_whole(found: Found) -> bool:
    is_lost = found.damage in (Damage.LOST, Damage.LOST_RESULTS)
    return found.player is not None and not found.obstacle and not is_lost


def _has_play(player: Player) -> bool:
    """Games set aside don't count: they stay, whatever is taken in."""
    counted = any(tally.played for tally in player.tallies.values())
    return counted or player.current.in_progress or player.current.game.won


def _unpack(contents: Contents, into: Path) -> None:
    """Write the files, each spare standing in for its other half. Raises BadCopy with no save."""
    files = dict(contents.whole)
    for pair in _PAIRS:
        if found := [files[name] for name in pair if name in files]:
            files = dict.fromkeys(pair, found[0]) | files
    if SAVE not in files:
        raise BadCopy("has no whole save")
    shutil.rmtree(into, ignore_errors=True)
    (into / aside.FOLDER).mkdir(parents=True)
    for name, data in files.items():
        disk.write(into / name, data)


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


def _is_among(copy: Path, folder: Path, *lists: str) -> bool:
    try:
        checksum = str(zlib.crc32(read(copy)))
    except BadCopy:
        return False
    return any(checksum in _checksums(folder / name) for name in lists)


def _note(path: Path, content: bytes, *, keep: int) -> None:
    """Add a copy's checksum to a list, after so many of the latest."""
    checksums = [*_checksums(path)[-keep:], str(zlib.crc32(content))]
    disk.write(path, " ".join(checksums).encode())


def _checksums(path: Path) -> list[str]:
    with suppress(OSError, ValueError):
        return path.read_text().split()
    return []
