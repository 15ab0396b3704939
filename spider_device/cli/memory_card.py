"""`card`: what the card image's units and its first script run."""

import os
from argparse import Namespace
from pathlib import Path

from spider_device.boards import config
from spider_device.boards.board import Board
from spider_device.errors import UserError
from spider_device.system import memory_card as fat


def card(args: Namespace) -> None:
    folder = fat.folder()
    if not folder:
        raise UserError("this is for the card image alone; try `doctor --report` or `export`")
    if args.step == "splash":
        _splash(_board(folder))
    elif args.step == "copy":
        _copy(Path(args.state_dir), folder / fat.SAVES)
    else:
        _report(folder, asked=args.step == "report")


def _board(folder: Path) -> Board:
    found = config.read_config(folder / fat.CONFIG)
    if not found.board:
        raise UserError(f'{found.source} names no board; add a line such as board = "gamepi20"')
    return config.load_board(found.board, found)


def _splash(board: Board) -> None:
    from spider_device.displays.display import Moment
    from spider_device.displays.panel import open_panel
    from spider_device.render.splash import splash

    display = open_panel(board)
    display.light(1)
    display.show(splash(*board.size, board.eink), Moment.FRESH)
    if board.eink:
        # Standing voltage harms it, and the game may never come.
        display.close()
    # Closing a TFT would put it out. The kernel keeps the pins as they are.
    os._exit(0)


def _copy(saves: Path, path: Path) -> None:
    from spider_device.storage import copy

    content, old = copy.pack(saves), copy.read(path)
    if content and content != old:
        # A file that the player has put there, and that was not taken in, is not ours to replace.
        is_foreign = old is not None and not copy.is_known(saves, old)
        copy.make_known(saves, content)
        fat.write(path, content, keep_old=is_foreign)


def _report(folder: Path, *, asked: bool) -> None:
    from spider_device.files import decode
    from spider_device.system import doctor
    from spider_device.system.report import LOG_TITLE, report

    try:
        board = _board(folder)
        findings = [doctor.Finding("config", False, warning) for warning in board.warnings]
        findings += [doctor.Finding("config", True, board.name), *doctor.examine_in_use(board)]
    except UserError as error:
        findings = [doctor.Finding("config", False, str(error))]
    path = folder / fat.REPORT
    text = report(folder / fat.CONFIG, findings).replace(f"{folder}/", "")
    # Windows' oldest editors want these line ends.
    text = text.replace("\n", "\r\n")
    old = decode(path.read_bytes()) if path.exists() else ""
    # The same fault at each boot is written once.
    if asked or text.partition(LOG_TITLE)[0] != old.partition(LOG_TITLE)[0]:
        fat.write(path, text.encode())
