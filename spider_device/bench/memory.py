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
from spider_device.bench.finger import presses_for
from spider_device.bench.report import Plan, Report, progress
from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.engine import Game
from spider_device.files import shipped
from spider_device.inputs.gpio import GpioButtons
from spider_device.player.played import PlayedGame
from spider_device.storage.store import Store
from spider_device.ui.events import NewTable

_MARKS = (0.1, 0.5, 1.0)


def measure(plan: Plan) -> Report:
    presses = 1000 if plan.quick else 100_000
    # The largest frames, unless one board is asked for.
    boards = plan.boards if len(plan.boards) == 1 else ["ili9488"]
    rows = []
    for name in progress("memory", boards):
        command = [sys.executable, "-m", __name__, name, str(presses)]
        output = subprocess.check_output(command, env=as_the_service(), text=True)
        rows.append([name, *(f"{int(size) / 1e6:.1f} MB" for size in output.split())])
    head = ["Board", *(f"After {round(presses * mark):,} presses" for mark in _MARKS)]
    return Report(
        "Resident memory, saving as it plays. Target: 60 MB or less, and flat", head, rows
    )


def as_the_service() -> dict[str, str]:
    """The environment, with malloc set as the unit sets it."""
    unit = (shipped("systemd") / "spider-device.service").read_text(encoding="utf-8")
    return rig.child_environment() | dict(re.findall(r"(?m)^Environment=(GLIBC_\w+)=(\S+)$", unit))


def _presses(app: App) -> Iterator[Press]:
    """Ever new deals, so that no cache is spared."""
    session = app.session
    for number in itertools.count(1):
        session.player.begin(PlayedGame(Game.numbered(4, number)))
        app.carry_out([NewTable()])
        for turn in range(150):
            moves = session.game.table.legal_moves()
            if not moves or not session.screen.runs_clock:
                break
            yield from presses_for(session.controls, session.pad, moves[turn * 7 % len(moves)])


def _play(name: str, presses: int) -> None:
    board, marks = load_board(name), [round(presses * mark) for mark in _MARKS]
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Path(folder))) as store,
        rig.playing(board, rig.won_game(), store) as app,
        closing(GpioButtons(board)),
    ):
        for count, press in zip(range(1, presses + 1), _presses(app), strict=False):
            app.advance(count / 2)
            rig.show(app, press)
            if count in marks:
                pages = Path("/proc/self/statm").read_text().split()[1]
                print(int(pages) * os.sysconf("SC_PAGE_SIZE"))


if __name__ == "__main__":
    _play(sys.argv[1], int(sys.argv[2]))
