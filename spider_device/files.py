"""Reading text files as people really save them, and finding the shipped ones."""

import codecs
import sys
from pathlib import Path

from spider_device.errors import UserError


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a BOM."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32", "replace")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\xa0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_limited(name: str, limit: int) -> bytes:
    """The bytes of a file, or of standard input for "-". Never reads far past the limit."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"can't read {name}: {error.strerror}; check the path") from None
    if len(data) > limit:
        raise UserError(f"{name} is over the limit of {limit:,} bytes; is it the right file?")
    return data


def shipped(folder: str) -> Path:
    """`fonts` or `systemd`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
