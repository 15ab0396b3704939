"""What the command line and the config file say about the board, the game and the data."""

import os
from argparse import Namespace
from pathlib import Path

from spider_device.app.opening import Wish
from spider_device.boards import config
from spider_device.boards.board import Board
from spider_device.boards.desktop import desktop_board
from spider_device.cli.records import load_game
from spider_device.errors import UserError, cure, log, quote
from spider_device.text import languages

NAME = "spider-device"
SYSTEM_CONFIG = Path("/etc") / NAME / "config.toml"
WINDOW_BOARD = "gamepi20"


def config_path(given: str | None) -> Path | None:
    """Return the file that is named, or else the user's or the system's, if there is one."""
    if given:
        return Path(given)
    import platformdirs

    paths = (platformdirs.user_config_path(NAME, False) / "config.toml", SYSTEM_CONFIG)
    # Path.exists raises on a closed folder.
    return next(filter(os.path.exists, paths), None)


def find_config(given: str | None) -> config.Config:
    path = config_path(given)
    return config.read_config(path) if path else config.Config()


def choose_board(args: Namespace, found: config.Config, default: str | None = None) -> Board:
    """Return the board that the command line or the config names, and log its warnings."""
    name = args.board or found.board or default
    if not name:
        advice = cure(
            "give --board, or name one in the config file (`spider-device boards` lists them)",
            on_the_card='spider-device.toml needs a line such as board = "gamepi20"',
        )
        raise UserError(f"no board is named; {advice}")
    board = config.load_board(name, found)
    for warning in board.warnings:
        log(f"warning: {warning}")
    return board


def choose_virtual_board(args: Namespace, found: config.Config, default: str) -> Board:
    """Return the board for the window or a script, which may be the big table too."""
    if config.is_desktop(args.board or found.board or default, found):
        return desktop_board(args.size) if args.size else desktop_board()
    if args.size:
        raise UserError("only the big table has a size to choose; add --board desktop")
    return choose_board(args, found, default)


def state_dir(given: str | None) -> Path:
    """The player's folder. The path is absolute, since lgpio may change the working directory."""
    if given:
        return Path(given).absolute()
    import platformdirs

    return platformdirs.user_data_path(NAME, False)


def read_wish(args: Namespace) -> Wish:
    """Return the game and the options that the command line asks for. Raises UserError."""
    if args.game and (args.suits or args.number):
        raise UserError("--game has its own cards; leave out --suits and --number")
    if args.game and args.rules:
        raise UserError('--game has its own rules; leave out --rules, or put "rules" in the record')
    if args.language and args.language not in languages():
        raise UserError(f"unknown language {quote(args.language)}; use {' or '.join(languages())}")
    game = load_game(args.game) if args.game else None
    return Wish(game, args.suits, args.number, args.language, args.rules)


def boards(_args: Namespace) -> None:
    for board in (*map(config.load_board, config.names()), desktop_board()):
        size, kind = "{}x{}".format(*board.size), "e-ink" if board.eink else "colour"
        count = len(board.button_at)
        print(f"{board.name:17} {size} {kind:7} {count} buttons  {board.title}")
