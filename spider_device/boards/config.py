"""Finding a board: a shipped profile, with the config file laid over it."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from spider_device.boards import schema
from spider_device.boards.board import Board
from spider_device.boards.checks import check
from spider_device.boards.values import BadValue
from spider_device.errors import UserError, quote, slip_of
from spider_device.files import UNREADABLE, decode, read_limited

MAX_BYTES = 100_000
_MOST_DOTS = 100
_FOLDER = Path(__file__).parent
_CURLY_QUOTES = str.maketrans("\u201c\u201d\u201e«»\u2018\u2019", '"""""\'\'')
_ASSIGNMENT = re.compile(r"^([ \t]*\w[\w. \t-]{0,60}=)([^#\n\"']*)", re.MULTILINE)


class Config(NamedTuple):
    source: str = "the config file"
    entries: dict[str, object] = {}  # noqa: RUF012

    @property
    def board(self) -> str | None:
        return plain(str(self.entries.get("board", ""))) or None


def names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def read_config(path: Path) -> Config:
    return parse_config(read_limited(str(path), MAX_BYTES), str(path))


def parse_config(data: bytes, source: str) -> Config:
    return Config(source, schema.entries(_parse(as_typed(data), source), source))


def load_board(name: str, config: Config | None = None) -> Board:
    """A config file that names another board is about that board, and is left out."""
    config, name, known = config or Config(), plain(name), names()
    overrides = config.entries if config.board in (None, name) else {}
    board = Board(name, title=name)
    if name in known:
        path = _FOLDER / f"{name}.toml"
        profile = schema.entries(tomllib.loads(path.read_text(encoding="utf-8")), path.name)
        board = schema.apply(board, profile, path.name)
    elif config.board != name or "display.driver" not in overrides:
        where = f"{config.source}: " if config.board == name else ""
        near = slip_of(name, known)
        advice = f"did you mean {near}?" if near else "it is not supported without a config file."
        raise UserError(
            f"{where}unknown board {quote(name)}; {advice} `spider-device boards` lists them"
        )
    board = schema.apply(board, overrides, config.source)
    try:
        check(board, overrides)
    except BadValue as error:
        raise UserError(f"{config.source}: {error}") from None
    return board


def plain(name: str) -> str:
    return re.sub(r"[\s_]+", "-", name.strip().lower())


def as_typed(data: bytes) -> str:
    """The text with plain line ends and spaces, and without DOS's mark at the end."""
    return re.sub("\r\n?", "\n", decode(data)).replace("\xa0", " ").strip("\ufeff\x1a")


def _parse(text: str, source: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), 1):
        # The parser's memory grows with the square of a key's parts.
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            raise UserError(f"{source}: line {number} has over {_MOST_DOTS} dots; is it a config?")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_ASSIGNMENT.sub(_quote_value, text.translate(_CURLY_QUOTES)))
    except (ValueError, RecursionError) as error:
        cure = "correct that line" + ", and save the file as UTF-8" * (UNREADABLE in text)
        raise UserError(f"{source} is not valid TOML: {error}; {cure}") from None


def _quote_value(match: re.Match[str]) -> str:
    """People write True, GPIO17 and 32 MHz without the quotes that TOML wants."""
    value = match[2].strip()
    if value.startswith("[") and value.endswith("]"):
        value = value[1:-1].strip(" ,")
    if not value or value[0] in "[{" or value[-1] in "[{=":
        return match[0]
    return f"{match[1]} '{value.replace('_', '') if value[0].isdigit() else value}' "
