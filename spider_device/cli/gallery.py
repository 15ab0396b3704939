"""`gallery`: a sheet of every screen, for each layout and language."""

import math
from argparse import Namespace
from pathlib import Path

from PIL import Image

from spider_device.boards.board import Board
from spider_device.boards.config import load_board
from spider_device.boards.desktop import desktop_board
from spider_device.cli.pictures import save_png
from spider_device.errors import UserError
from spider_device.gallery import scenes
from spider_device.plane import Pixel
from spider_device.text import languages

_ACROSS, _GAP = 5, 6
_DESKTOP_SIZE = (800, 500)


def gallery(args: Namespace) -> None:
    folder = Path(args.folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"can't make {folder}: {error.strerror}; choose another place") from None
    for board in (*map(load_board, scenes.BOARDS), desktop_board(_DESKTOP_SIZE)):
        for language in languages():
            path = folder / f"{board.name}-{language}.png"
            save_png(sheet(board, language), str(path))
            print(path)


def sheet(board: Board, language: str) -> Image.Image:
    """Return every scene on this board, in rows."""
    width, height = (length + _GAP for length in board.size)
    rows = math.ceil(len(scenes.names_for(board)) / _ACROSS)
    image = Image.new("RGB", (width * _ACROSS + _GAP, height * rows + _GAP), "gray")
    for name, corner in corners(board).items():
        app = scenes.stage(name, board, language)
        frame = app.frame()
        image.paste(frame.convert("RGB"), corner)
    return image


def corners(board: Board) -> dict[str, Pixel]:
    """Return the top left corner of each scene on this board's sheet."""
    width, height = (length + _GAP for length in board.size)
    found = {}
    for index, name in enumerate(scenes.names_for(board)):
        row, across = divmod(index, _ACROSS)
        found[name] = (_GAP + across * width, _GAP + row * height)
    return found
