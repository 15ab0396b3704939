"""Finding a board: a shipped profile, with the config file laid over it."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from spider_device.boards import schema
from spider_device.boards.board import Board
from spider_device.boards.checks import check
from spider_device.boards.values import BadValue
from spider_device.errors import UserError, nearest, quote
from spider_device.files import decode, read_limited

MAX_BYTES = 100_000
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
    return Config(source, schema.entries(_parse(decode(data), source), source))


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
        raise UserError(
            f"{where}unknown board {quote(name)}; did you mean {nearest(name, known)}? "
            "`spider-device boards` lists them"
        )
    board = schema.apply(board, overrides, config.source)
    try:
        check(board, overrides)
    except BadValue as error:
        raise UserError(f"{config.source}: {error}") from None
    return board


def plain(name: str) -> str:
    return re.sub(r"[\s_]+", "-", name.strip().lower())


def _parse(text: str, source: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_ASSIGNMENT.sub(_quote_value, text.translate(_CURLY_QUOTES)))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{source} is not valid TOML: {error}; correct that line") from None


def _quote_value(match: re.Match[str]) -> str:
    """People write True, GPIO17 and 32 MHz without the quotes that TOML wants."""
    value = match[2].strip()
    if value.startswith("[") and value.endswith("]"):
        value = value[1:-1].strip(" ,")
    if not value or value[0] in "[{" or value[-1] in "[{=":
        return match[0]
    return f"{match[1]} '{value.replace('_', '') if value[0].isdigit() else value}' "
