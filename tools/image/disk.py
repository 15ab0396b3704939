"""Three partitions in one file, made with no loop device."""

import shutil
from pathlib import Path
from typing import NamedTuple

from . import host

MIB, _SECTOR = 1 << 20, 512


class Partition(NamedTuple):
    # In MiB.
    start: int
    size: int
    kind: str


# They begin at multiples of 4 MiB, a card's usual erase block, so that a write to one can't disturb
# another. The whole is a power of two, as QEMU wants.
FAT, ROOT, SAVES = Partition(4, 124, "c"), Partition(128, 256, "83"), Partition(384, 128, "83")
# Left to itself, a file system this small has one group of blocks, and so no spare superblock.
_BLOCK, _GROUP = "4096", "8192"
# Room for a file each for many thousand games set aside.
SAVES_OPTIONS = ("-t", "ext4", "-L", "saves", "-b", _BLOCK, "-g", _GROUP, "-N", "16384", "-m", "0")
# Where e2fsck finds that spare.
SPARE_OPTIONS = ("-B", _BLOCK, "-b", _GROUP)
_NO_LAZINESS = ("-E", "lazy_itable_init=0,lazy_journal_init=0,nodiscard")


def begin(image: Path) -> bytes:
    """Gives the first sector, which has the partition table."""
    with image.open("wb") as file:
        file.truncate((SAVES.start + SAVES.size) * MIB)
    lines = (
        f"start={start * MIB // _SECTOR}, size={size * MIB // _SECTOR}, type={kind}\n"
        for start, size, kind in (FAT, ROOT, SAVES)
    )
    host.run(
        "sfdisk", "--no-reread", "--no-tell-kernel", image, feed="label: dos\n" + "".join(lines)
    )
    with image.open("rb") as file:
        return file.read(_SECTOR)


def fill(image: Path, fat: Path, root: Path) -> None:
    part = image.with_suffix(".part")
    _blank(part, FAT)
    host.run("mkfs.vfat", "-F", "32", "-n", "SPIDER", "-h", FAT.start * MIB // _SECTOR, part)
    host.run("mcopy", "-i", part, "-s", *sorted(fat.iterdir()), "::")
    _put(part, image, FAT)
    # It can't be written at all. Compressed, there is half as much to read at boot.
    part.unlink()
    host.run("mkfs.erofs", "-zlz4hc", "--all-root", "-x-1", part, root)
    _put(part, image, ROOT)
    _blank(part, SAVES)
    host.run("mke2fs", *SAVES_OPTIONS, *_NO_LAZINESS, part)
    _put(part, image, SAVES)
    part.unlink()


def _blank(path: Path, partition: Partition) -> None:
    with path.open("wb") as file:
        file.truncate(partition.size * MIB)


def _put(path: Path, image: Path, partition: Partition) -> None:
    with path.open("rb") as source, image.open("r+b") as target:
        target.seek(partition.start * MIB)
        shutil.copyfileobj(source, target, MIB)
