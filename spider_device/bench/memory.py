"""Resident memory over a long spell of play, in a process of its own."""

import itertools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from spider_device.app.app import App
from spider_device.bench import rig
from spider_device.bench.pressing import presses_for
from spider_device.bench.report import Plan, Report, progress
from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.files import shipped
from spider_device.inputs.gpio import GpioButtons
from spider_device.player.changes import Begin, Fate
from spider_device.player.dealing import Deal
from spider_device.storage.store import Store

# The shares of the presses after which memory is read.
_READINGS = (0.1, 0.5, 1.0)
_BOARD_WITH_THE_LARGEST_FRAMES = "ili9488"
_MOVES_A_GAME = 150


def measure(plan: Plan) -> Report:
    presses = 200 if plan.quick else 100_000
    boards = plan.boards if len(plan.boards) == 1 else [_BOARD_WITH_THE_LARGEST_FRAMES]
    rows = [_board_row(name, presses) for name in progress("memory", boards)]
    head = ["Board", *(f"After {count:,} presses" for count in _reading_points(presses))]
    return Report("Resident memory, saving as it plays", head, rows)


def _board_row(name: str, presses: int) -> list[str]:
    command = [sys.executable, "-m", __name__, name, str(presses)]
    output = subprocess.check_output(command, env=as_the_service(), text=True)
    return [name, *(f"{int(size) / 1e6:.1f} MB" for size in output.split())]


def _reading_points(presses: int) -> list[int]:
    return [round(presses * share) for share in _READINGS]


def as_the_service() -> dict[str, str]:
    """The environment, with malloc set as the unit sets it."""
    unit = (shipped("systemd") / "spider-device.service").read_text(encoding="utf-8")
    malloc_settings = re.findall(r"(?m)^Environment=(GLIBC_\w+)=(\S+)$", unit)
    return rig.child_environment() | dict(malloc_settings)


def _presses(app: App) -> Iterator[Press]:
    """Endless presses that make legal moves, in ever new deals so that every cache fills."""
    session = app.session
    for number in itertools.count(1):
        app.carry_out([Begin(Deal(4, number), Fate.GIVE_UP)])
        for turn in range(_MOVES_A_GAME):
            moves = session.game.table.legal_moves()
            if not moves or not session.screen.runs_clock:
                break
            # Any move will do, if it varies and is the same in every run.
            move = moves[turn * 7 % len(moves)]
            yield from presses_for(session.controls, session.pad, move)


def _play(name: str, presses: int) -> None:
    """The child process: it plays, and prints its resident bytes at each reading."""
    board = load_board(name)
    reading_points = _reading_points(presses)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Path(folder))) as store,
        rig.playing(board, rig.won_game(), store) as app,
        closing(GpioButtons(board)),
    ):
        for count, press in enumerate(itertools.islice(_presses(app), presses), 1):
            app.advance(count * rig.SECONDS_A_PRESS)
            rig.show(app, press)
            if count in reading_points:
                print(_resident_bytes())


def _resident_bytes() -> int:
    _, resident_pages, *_ = Path("/proc/self/statm").read_text().split()
    return int(resident_pages) * os.sysconf("SC_PAGE_SIZE")


if __name__ == "__main__":
    _play(sys.argv[1], int(sys.argv[2]))
