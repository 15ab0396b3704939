"""A player's folder as the bytes of one zip file, and back."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from spider_device.files import decode
from spider_device.storage.envelope import Damaged, TooNew, unwrap

# Packed or unpacked.
MAX_BYTES = 20_000_000
MAX_FILES = 20_000
# A list of the other files, so that a missing one is noticed. Release 0.2.0 wrote none.
_LIST = "contents.txt"
# A computer that has unpacked a copy and packed it again puts a folder round it.
_OURS = re.compile(
    r"(?:.*/)?(aside/[\w-]+\.json|(?:save|results)(?:\.backup)?\.json|contents\.txt)", re.ASCII
)
# The record that ends a zip: its mark, and then among other things its count of files.
_END_MARK, _END_RECORD = b"PK\x05\x06", struct.Struct("<10xH")
_COUNT_IS_ELSEWHERE = 0xFFFF
# What comes before each file: its mark, its checksum, and the sizes of its data, name and extras.
_HEADER_MARK, _HEADER = b"PK\x03\x04", struct.Struct("<14xII4xHH")


class BadCopy(Exception):
    """Nothing of a zip can be trusted. The message completes a sentence that names the file."""


class _BadDirectory(BadCopy):
    """The list at a zip's end is damaged or gone. The files before it may be whole."""


class Contents(NamedTuple):
    """What a zip holds of a player's folder. Files go by their paths in that folder."""

    whole: dict[str, bytes]
    # Damaged, or listed and not there.
    missing: list[str]


def zip_files(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of these files. The same files always give the same bytes."""
    # The games come last, so that a zip that is cut short has what matters most.
    names = sorted(files, key=lambda name: ("/" in name, name))
    members = {name: files[name] for name in names} | {_LIST: "\n".join(sorted(names)).encode()}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def unzip(content: bytes) -> Contents:
    """Return the whole files in a zip, and the names of the missing ones.

    Raises BadCopy unless it can tell just which are missing.
    """
    try:
        files = _by_the_directory(content)
    except _BadDirectory:
        scanned = dict(_by_the_headers(content))
        if _LIST not in scanned:
            raise
        # No checksum covers a header, so a name that is not listed is a damaged one.
        names = [_LIST, *decode(scanned[_LIST]).split()]
        files = {name: scanned[name] for name in names if name in scanned}
    listed = decode(files.pop(_LIST, None) or b"").split()
    whole = _whole_ones(files)
    # The list is trusted first, since damage can make one name into another.
    expected = {name for name in listed if _our_name(name) == name} or set(files)
    return Contents(whole, sorted(expected - whole.keys()))


def salvage(content: bytes) -> dict[str, bytes]:
    """Return the files that are whole, however much else is missing. Raises BadCopy."""
    try:
        return unzip(content).whole
    except _BadDirectory:
        return _whole_ones(dict(_by_the_headers(content)))


def is_whole(data: bytes) -> bool:
    """Return whether these are the bytes of a stored file that we can read."""
    with suppress(Damaged, TooNew):
        return bool(unwrap(data))
    return False


def _by_the_directory(content: bytes) -> dict[str, bytes | None]:
    """Our files, as the list at the zip's end has them. None stands for a damaged one."""
    members = dict(_read_members(content))
    # A Mac that is asked to compress a zip puts another round it.
    inner = [data for name, data in members.items() if _is_a_zip(name)]
    if len(inner) == 1 and inner[0] and not any(map(_our_name, members)):
        members = dict(_read_members(inner[0]))
    files: dict[str, bytes | None] = {}
    for path, data in members.items():
        name = _our_name(path)
        if name is None and data is None:
            # The file may be one of ours, whose name is what is damaged.
            raise _BadDirectory("has a damaged list of its files")
        if name and files.setdefault(name, data) != data:
            raise BadCopy("holds more than one set of saves")
    if None in files.values():
        # The damage may be in a file's entry, and not in the file.
        scanned = dict(_by_the_headers(content))
        if scanned.keys() - files.keys():
            raise _BadDirectory("has a damaged list of its files")
        files |= scanned
    return files


def _by_the_headers(content: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield the whole files of a zip that we wrote, found by the header before each.

    zipfile can't do without the list at the end.
    """
    room = MAX_BYTES
    for mark in islice(re.finditer(_HEADER_MARK, content), MAX_FILES):
        with suppress(struct.error, zlib.error):
            checksum, size, name_size, extra_size = _HEADER.unpack_from(content, mark.start())
            name_at = mark.start() + _HEADER.size
            name = content[name_at : name_at + name_size].decode("latin-1")
            if _our_name(name) == name and room > 0:
                packed = memoryview(content)[name_at + name_size + extra_size :][:size]
                data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, room)
                room -= len(data)
                if zlib.crc32(data) == checksum:
                    yield name, data


def _read_members(content: bytes) -> Iterator[tuple[str, bytes | None]]:
    """Yield each file's path in the zip, and its bytes, or None if they are damaged."""
    too_large = BadCopy(f"is over the limit of {MAX_BYTES:,} bytes or {MAX_FILES:,} files")
    if len(content) > MAX_BYTES:
        raise too_large
    # Damage makes zipfile raise errors of a dozen kinds.
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        (count,) = _END_RECORD.unpack_from(content, content.rindex(_END_MARK))
    except Exception:
        raise _BadDirectory("is cut short, damaged, or no zip file") from None
    members = archive.infolist()
    # zipfile says nothing when damage to one entry swallows those after it, or doubles a name.
    paths = {member.filename for member in members}
    if count not in (len(members), _COUNT_IS_ELSEWHERE) or len(paths) < len(members):
        raise _BadDirectory("has a damaged list of its files")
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


def _whole_ones(files: Mapping[str, bytes | None]) -> dict[str, bytes]:
    """Return the files whose checksums are right. Raises BadCopy if one is from a newer version."""
    whole = {}
    for name, data in files.items():
        try:
            unwrap(data or b"")
        except Damaged:
            continue
        except TooNew:
            raise BadCopy("is from a newer version") from None
        whole[name] = data or b""
    return whole
