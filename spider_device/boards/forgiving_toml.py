"""Parsing TOML as people type it: in any encoding, and with curly quotes or none."""

import re
import tomllib
from typing import Any

from spider_device.errors import UserError
from spider_device.files import UNREADABLE, decode, rich_text_fault

# The parser's memory grows with the square of a key's parts.
_MOST_DOTS = 100
_NO_BREAK_SPACE, _BOM, _DOS_END_MARK = "\xa0", "\ufeff", "\x1a"
_STRAIGHT_QUOTES = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e«»", '"') | dict.fromkeys("\u2018\u2019", "'")
)
# A line's `key =`, and what follows it as far as a quote or a comment.
_ASSIGNMENT = r"(?m)^(?P<key>[ \t]*\w[\w. \t-]{0,60}=)(?P<value>[^#\n\"']*)"


def plain_text(data: bytes) -> str:
    """Return a file's text with plain line ends and spaces, and with no marks at its ends."""
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    return text.replace(_NO_BREAK_SPACE, " ").strip(_BOM + _DOS_END_MARK)


def parse(data: bytes, source: str) -> dict[str, Any]:
    """Return a file's keys and values. Raises UserError, in which `source` names the file."""
    text = plain_text(data)
    if fault := rich_text_fault(text):
        raise UserError(f"{source} {fault}")
    _refuse_endless_keys(text, source)
    try:
        return _load(text)
    except (ValueError, RecursionError) as error:
        cure = "correct that line"
        if UNREADABLE in text:
            cure += ", and save the file as UTF-8"
        raise UserError(f"{source} is not valid TOML: {error}; {cure}") from None


def _refuse_endless_keys(text: str, source: str) -> None:
    """Raise UserError for a line with so many dots that parsing it could fill the memory."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            raise UserError(f"{source}: line {number} has over {_MOST_DOTS} dots; is it a config?")


def _load(text: str) -> dict[str, Any]:
    """Parse the text as it stands, and failing that, with its quotes mended."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        mended = re.sub(_ASSIGNMENT, _with_quotes, text.translate(_STRAIGHT_QUOTES))
        return tomllib.loads(mended)


def _with_quotes(assignment: re.Match[str]) -> str:
    """The assignment with its value in quotes. People write True, GPIO17 and 32 MHz without."""
    value = assignment["value"].strip()
    # A list becomes one text with commas, which the reader of pins takes too.
    if value.startswith("[") and value.endswith("]"):
        value = value[1:-1].strip(" ,")
    goes_on = value.startswith(("[", "{")) or value.endswith(("[", "{", "="))
    if not value or goes_on:
        return assignment.group()
    # TOML would have read 32_000_000 as a number.
    if value[0].isdigit():
        value = value.replace("_", "")
    return f"{assignment['key']} '{value}' "
