"""`card`: what the card image's units run."""

import os
from argparse import Namespace
from pathlib import Path

from spider_device.errors import UserError
from spider_device.system import memory_card


def card(args: Namespace) -> None:
    folder, saves = memory_card.folder(), Path(args.state_dir)
    if not folder:
        raise UserError("this is for the card image alone; try `doctor --report` or `export`")
    if args.step == "splash":
        _splash(folder)
    elif args.step == "copy":
        _copy(saves, folder / memory_card.SAVES)
    else:
        from spider_device.cli.card_report import write_report

        write_report(folder, saves, even_if_unchanged=args.step == "report")


def _splash(folder: Path) -> None:
    """Show the game's name on the panel, and leave it there."""
    from spider_device.cli.card_report import board_on
    from spider_device.displays.display import Moment
    from spider_device.displays.panel import open_panel
    from spider_device.render.splash import splash

    board = board_on(folder)
    display = open_panel(board)
    display.light(1)
    display.show(splash(*board.size, board.eink), Moment.FRESH)
    if board.eink:
        # Standing voltage harms it, and the game may never come.
        display.close()
    # Closing a TFT would put it out. The kernel keeps the pins as they are.
    os._exit(0)


def _copy(saves: Path, path: Path) -> None:
    """Write the copy of the saves, unless the card has that already."""
    from spider_device.storage import copy

    content = copy.pack(saves)
    if content is None:
        return
    # A file that the player has put there, and that was not taken in whole, is not ours to replace.
    is_ours = copy.may_replace(path, saves)
    if is_ours and copy.read(path) == content:
        return
    copy.note_replaceable(saves, content)
    memory_card.write(path, content, keep_old=path.exists() and not is_ours)
