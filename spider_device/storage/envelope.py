"""What every stored file has round its data: the format's version, and a checksum."""

import json
import zlib
from typing import Any

VERSION = 5
Data = dict[str, Any]


class Damaged(Exception):
    """A file's content is wrong."""


class TooNew(Exception):
    """A file is from a later version of the program."""


def wrap(data: Data) -> bytes:
    text = _canonical(data)
    return b'{"version":%d,"crc32":%d,"data":%b}' % (VERSION, zlib.crc32(text), text)


def unwrap(content: bytes) -> Data:
    """The data in a file. Raises Damaged or TooNew."""
    try:
        file = json.loads(content)
        # A later format may check itself in another way, so the version comes first.
        if file["version"] > VERSION:
            raise TooNew
        if file["crc32"] != zlib.crc32(_canonical(file["data"])):
            raise Damaged("wrong checksum")
        return dict(file["data"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise Damaged(str(error)) from error


def _canonical(data: object) -> bytes:
    return json.dumps(data, sort_keys=True, separators=(",", ":")).encode()
