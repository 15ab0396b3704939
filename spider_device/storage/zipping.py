"""A player's folder as the bytes of one zip file, and back."""

import io
import re
import struct
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spider_device.files import decode
from spider_device.storage.envelope import Damaged, TooNew, unwrap

# Packed or unpacked.
MAX_BYTES = 20_000_000
MAX_FILES = 20_000
# It names the other files, so that a missing one is noticed. Release 0.2.0 wrote none.
_LIST = "contents.txt"
# A computer that has unpacked a copy and packed it again puts a folder round it.
_OURS = re.compile(
    r"(?:.*/)?(aside/[\w-]+\.json|(?:save|results)(?:\.backup)?\.json|contents\.txt)", re.ASCII
)
# The record that ends a zip: its mark, and then among other things its count of files.
_END_MARK, _END_RECORD = b"PK\x05\x06", struct.Struct("<10xH")
_COUNT_IS_ELSEWHERE = 0xFFFF


class BadCopy(Exception):
    """Nothing of a zip can be trusted. The message completes a sentence that names the file."""


class Contents(NamedTuple):
    """What a zip holds of a player's folder. Files go by their paths in that folder."""

    whole: dict[str, bytes]
    # Damaged, or listed and not there.
    missing: list[str]


def zip_folder(folder: Path) -> bytes:
    """The same files always give the same bytes."""
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*.json"))
    names = sorted(path for path in paths if _our_name(path) == path)
    files = {name: (folder / name).read_bytes() for name in names}
    files[_LIST] = "\n".join(names).encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def unzip(content: bytes) -> Contents:
    """Raises BadCopy unless it can tell just which files are missing."""
    members = dict(_read_members(content))
    # A Mac that is asked to compress a zip puts another round it.
    inner = [data for name, data in members.items() if _is_a_zip(name)]
    if len(inner) == 1 and inner[0] and not any(map(_our_name, members)):
        members = dict(_read_members(inner[0]))
    files: dict[str, bytes | None] = {}
    for path, data in members.items():
        name = _our_name(path)
        if name is None and data is None:
            # It may be one of ours, whose name is what is damaged.
            raise BadCopy("has a damaged list of its files")
        if name and files.setdefault(name, data) != data:
            raise BadCopy("holds more than one set of saves")
    listed = decode(files.pop(_LIST, None) or b"").split()
    whole = {name: data for name, data in files.items() if data and _is_whole(data)}
    # The list is trusted first, since damage can make one name into another.
    expected = {name for name in listed if _our_name(name) == name} or set(files)
    return Contents(whole, sorted(expected - whole.keys()))


def _read_members(content: bytes) -> Iterator[tuple[str, bytes | None]]:
    """Each file's path in the zip, and its bytes, or None if they are damaged."""
    too_large = BadCopy(f"is over the limit of {MAX_BYTES:,} bytes or {MAX_FILES:,} files")
    if len(content) > MAX_BYTES:
        raise too_large
    # Damage makes zipfile raise errors of a dozen kinds.
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        (count,) = _END_RECORD.unpack_from(content, content.rindex(_END_MARK))
    except Exception:
        raise BadCopy("is cut short, damaged, or no zip file") from None
    members = archive.infolist()
    # zipfile says nothing when damage to one entry swallows those after it, or doubles a name.
    paths = {member.filename for member in members}
    if count not in (len(members), _COUNT_IS_ELSEWHERE) or len(paths) < len(members):
        raise BadCopy("has a damaged list of its files")
    if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_BYTES:
        raise too_large
    for member in members:
        data = None
        with suppress(Exception):
            data = archive.read(member)
        yield member.filename, data


def _our_name(path: str) -> str | None:
    """The path in a player's folder, however the packer spelled it. None for any other file."""
    match = _OURS.fullmatch(path.replace("\\", "/").lower())
    return match[1] if match else None


def _is_a_zip(path: str) -> bool:
    return path.lower().endswith(".zip") and "__MACOSX" not in path


def _is_whole(data: bytes) -> bool:
    try:
        unwrap(data)
    except Damaged:
        return False
    except TooNew:
        raise BadCopy("is from a newer version") from None
    return True
