"""What every stored file has round its data: the format's version, and a checksum."""

import json
import zlib
from typing import Any, NamedTuple

VERSION = 6
# Up to this format, the checksum is of the data alone.
_LAST_UNCOVERED = 5
Data = dict[str, Any]


class Damaged(Exception):
    """A file's content is wrong."""


class TooNew(Exception):
    """A file is from a later version of the program."""


class Unwrapped(NamedTuple):
    """The data in a file, which its checksum shows to be whole."""

    data: Data
    # The format that the checksum shows it to be in.
    version: int
    # The one that the file says. If they differ, it has been changed since it was written.
    label: int


def wrap(data: Data) -> bytes:
    """Return the bytes of a file that holds this data, with its version and its checksum."""
    text = _canonical(data)
    return b'{"version":%d,"crc32":%d,"data":%b}' % (VERSION, _checksum(VERSION, text), text)


def unwrap(content: bytes) -> Unwrapped:
    """Check a file's content. Raises Damaged or TooNew."""
    try:
        file = json.loads(content)
        label, text = file["version"], _canonical(file.get("data"))
        for version in range(VERSION, _LAST_UNCOVERED - 1, -1):
            if file.get("crc32") == _checksum(version, text):
                is_uncovered = version == _LAST_UNCOVERED and 0 < label <= version
                return Unwrapped(dict(file["data"]), label if is_uncovered else version, int(label))
        # A later format may check itself in another way.
        if label > VERSION:
            raise TooNew
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
        raise Damaged(str(error)) from error
    raise Damaged("wrong checksum")


def _checksum(version: int, text: bytes) -> int:
    return zlib.crc32(text if version <= _LAST_UNCOVERED else b"%d%b" % (version, text))


def _canonical(data: object) -> bytes:
    """Return the one way of writing the data as JSON that a checksum is taken of."""
    return json.dumps(data, sort_keys=True, separators=(",", ":")).encode()
