"""Finding a board: a shipped profile, with the config file laid over it."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spider_device.boards import desktop, forgiving_toml, schema
from spider_device.boards.board import Board
from spider_device.boards.checks import check, without_clashing_extras
from spider_device.boards.values import BadValue
from spider_device.errors import UserError, cure, log, quote, slip_of
from spider_device.files import read_limited, visible_names

MAX_BYTES = 100_000
_PROFILES = Path(__file__).parent


class Config(NamedTuple):
    """A config file that is parsed, but whose keys and values are not yet checked."""

    # What messages call the file.
    source: str = "the config file"
    # The values, by "section.key".
    entries: Mapping[str, object] = {}

    @property
    def board(self) -> str | None:
        """The name of the board that the file is about, if it gives one."""
        return plain(str(self.entries.get("board", ""))) or None


def names() -> list[str]:
    """Return the names of the boards that have a shipped profile."""
    return visible_names(_PROFILES, ".toml")


def plain(name: str) -> str:
    """Return a board's name in our spelling, such as "pirate-audio" for "Pirate Audio"."""
    return re.sub(r"[\s_]+", "-", name.strip().lower())


def read_config(path: Path) -> Config:
    return parse_config(read_limited(str(path), MAX_BYTES), str(path))


def parse_config(data: bytes, source: str) -> Config:
    return Config(source, schema.entries(forgiving_toml.parse(data, source), source))


def load_board(name: str, config: Config | None = None) -> Board:
    """The board of this name, with the config file's overrides, and checked. Raises UserError.

    A config file that names another board is about that board, and is left out.
    """
    name = plain(name)
    config = config or Config()
    overrides = config.entries if config.board in (None, name) else {}
    if name in names():
        board = _shipped_board(name)
    elif config.board == name and "display.driver" in overrides:
        # The config file describes a new board.
        board = Board(name, title=name)
    elif name == desktop.NAME:
        raise UserError(
            "desktop is the big table in a window, and no hardware; play it with "
            "`spider-device sim`, or name a handheld's board"
        )
    else:
        raise _unknown_board(name, config)
    board = schema.apply(board, overrides, config.source)
    sections = {key.partition(".")[0] for key in overrides}
    board = board._replace(asked_for=frozenset(sections & {"touch", "sound"}))
    if "touch" in sections and not board.has_touch and "touch.chip" not in overrides:
        log(f"{config.source}: [touch] does nothing until touch.chip names a chip")
    board = without_clashing_extras(board)
    try:
        check(board, typed=overrides)
    except BadValue as error:
        raise UserError(f"{config.source}: {error}") from None
    return board


def is_desktop(name: str | None, config: Config) -> bool:
    """Return whether the name means the big table, and not a config's own board so named."""
    is_its_own = config.board == desktop.NAME and "display.driver" in config.entries
    return plain(name or "") == desktop.NAME and not is_its_own


@cache
def _shipped_board(name: str) -> Board:
    path = _PROFILES / f"{name}.toml"
    profile = schema.entries(tomllib.loads(path.read_text(encoding="utf-8")), path.name)
    return schema.apply(Board(name, title=name), profile, path.name)


def _unknown_board(name: str, config: Config) -> UserError:
    where = f"{config.source}: " if config.board == name else ""
    near = slip_of(name, [*names(), desktop.NAME])
    advice = f"did you mean {near}?" if near else "it is not supported without a config file."
    listing = cure("`spider-device boards` lists them", f"The boards are {', '.join(names())}")
    return UserError(f"{where}unknown board {quote(name)}; {advice} {listing}")
