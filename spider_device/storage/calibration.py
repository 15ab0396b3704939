"""The calibration that was made on the screen. It is the device's, and so no part of the save."""

from contextlib import suppress
from pathlib import Path

from spider_device.boards.board import Board
from spider_device.boards.calibration import Calibration
from spider_device.boards.values import BadValue
from spider_device.boards.values import calibration as read_numbers
from spider_device.storage import disk
from spider_device.storage.envelope import Damaged, TooNew, wrap

_FILE = "touch.json"


def recall(folder: Path, board: Board, chip: str) -> Calibration | None:
    """Return the kept calibration, for the picture as it is turned now.

    None if there is none, or it is damaged, or was made for another panel.
    """
    with suppress(OSError, Damaged, TooNew, BadValue):
        data = disk.read(folder / _FILE)
        if data.get("panel") == _panel(board, chip) and (found := read_numbers(data.get("fit"))):
            return found.turned(-board.total_rotation, (board.width, board.height))
    return None


def remember(folder: Path, board: Board, chip: str, calibration: Calibration) -> None:
    """Keep a calibration in the player's folder. Raises OSError.

    It is kept in the controller's own pixels, which no `rotate` changes.
    """
    unturned = calibration.turned(board.total_rotation, board.size)
    content = wrap({"panel": _panel(board, chip), "fit": unturned})
    disk.replace(folder / _FILE, content, by_way_of=f"{_FILE}.new")


def _panel(board: Board, chip: str) -> list[object]:
    """Return what tells this panel from others, to keep beside its calibration.

    That includes the config's calibration, so one that is typed in later takes over.
    """
    return [board.name, chip, board.width, board.height, list(board.calibration or ())]
