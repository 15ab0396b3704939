"""Reading text files as people really save them, and finding the shipped ones."""

import json
import sys
from pathlib import Path
from typing import BinaryIO

from spider_device.errors import UserError

# What `decode` makes of a byte that it can't read.
UNREADABLE = "\ufffd"


def decode(data: bytes) -> str:
    """Return the text in bytes of UTF-8, UTF-16 or UTF-32, with or without a BOM."""
    return data.decode(json.detect_encoding(data), "replace")


def rich_text_fault(text: str) -> str | None:
    """Return what to say if this is rich text, whose codes an editor hides from the user."""
    if not text.lstrip().startswith("{\\rtf"):
        return None
    return (
        "is rich text (RTF), not plain text; in TextEdit choose Format, Make Plain Text, "
        "or in WordPad save it as a Text Document"
    )


def standard_input() -> BinaryIO:
    """Return standard input, to read as bytes. Raises UserError if it is closed."""
    if sys.stdin is None:
        raise UserError("standard input is closed; pipe something in, or name a file")
    return sys.stdin.buffer


def read_limited(name: str, limit: int) -> bytes:
    """Return the bytes of a file, or of standard input for "-". Never reads far past the limit."""
    try:
        if name == "-":
            data = standard_input().read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"can't read {name}: {error.strerror}; check the path") from None
    if len(data) > limit:
        raise UserError(f"{name} is over the limit of {limit:,} bytes; is it the right file?")
    return data


def is_hidden(path: Path) -> bool:
    """Return whether a file is hidden, as .DS_Store and a Mac's ._NAME on a USB stick are."""
    return path.name.startswith(".")


def visible_names(folder: Path, suffix: str) -> list[str]:
    """Return the names, without the suffix, of a folder's files of one kind, in order."""
    return sorted(
        path.stem for path in folder.iterdir() if path.suffix == suffix and not is_hidden(path)
    )


def shipped(name: str) -> Path:
    """Return the path of `fonts`, `systemd` or `pyproject.toml`, which come with the program."""
    package = Path(__file__).parent
    in_a_wheel = package / name
    in_a_checkout = package.parent / name
    return in_a_wheel if in_a_wheel.exists() else in_a_checkout
