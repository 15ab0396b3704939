"""From the start of the process to the first frame, beside the imports that nobody can avoid."""

import compileall
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from spider_device.bench import rig
from spider_device.bench.report import Plan, Report, milliseconds, progress
from spider_device.engine import DEAL, Game
from spider_device.player.player import Player
from spider_device.storage.store import Store

_BARE = "import PIL.Image, gpiozero, luma.lcd.device"
_HEAD = ("Board", "Work", "Waiting for the panel", "Bare imports", "Ratio")
_MOVES, _MOVES_A_ROW = 500, 150


class Start(NamedTuple):
    """The seconds to a first frame: those of work, and those of waiting for the panel."""

    work: float
    waiting: float


def measure(plan: Plan) -> Report:
    # As pip does when it installs: a checkout would otherwise be compiled at every start.
    compileall.compile_dir(Path(__file__).parent.parent, quiet=2)
    rounds = 2 if plan.quick else 15
    with tempfile.TemporaryDirectory() as folder:
        with closing(Store(Path(folder))) as store:
            store.save(Player.new(_long_game()))
        boards = progress("start-up", plan.boards)
        rows = [_board_row(name, Path(folder), rounds) for name in boards]
    title = f'Resuming a {_MOVES}-move game, against python -c "{_BARE}"'
    return Report(title, _HEAD, rows)


def _board_row(board: str, folder: Path, rounds: int) -> list[str]:
    arguments = run_arguments(board, folder)
    bare_starts, our_starts = [], []
    for _ in range(rounds):
        # Turn about, so that a busy spell weighs on both.
        bare_starts.append(time_to_first_frame(["-c", _BARE]))
        our_starts.append(time_to_first_frame(arguments))
    bare = median(start.work for start in bare_starts)
    work = median(start.work for start in our_starts)
    waiting = median(start.waiting for start in our_starts)
    return [board, *map(milliseconds, (work, waiting, bare)), f"{work / bare:.2f}x"]


def run_arguments(board: str, folder: Path) -> list[str]:
    """Python's arguments for `run`, with the saves in this folder and an empty config file."""
    (folder / "config.toml").touch()
    where = ["--state-dir", str(folder), "--config", str(folder / "config.toml")]
    return ["-m", "spider_device", "run", "--board", board, *where]


def _long_game() -> Game:
    """A game of many aimless moves, which a start has to replay."""
    game = Game.numbered(1, 1)
    for turn in range(_MOVES):
        if (turn + 1) % _MOVES_A_ROW == 0:
            game.play(DEAL)
        else:
            # The last legal move is the deal, which is taken only if there is no other.
            moves = game.table.legal_moves()
            choices = moves[:-1] or moves
            game.play(choices[turn % len(choices)])
    return game


def time_to_first_frame(arguments: list[str]) -> Start:
    """Run Python with these arguments, and time it to its first frame, or else to its end."""
    environment = rig.child_environment() | {"SPIDER_BENCH_FIRST_FRAME": "1"}
    start = time.monotonic()
    output = subprocess.check_output([sys.executable, *arguments], env=environment, text=True)
    if not output:
        return Start(work=time.monotonic() - start, waiting=0)
    # The stand-in bus has printed these.
    end, waiting = map(float, output.split())
    return Start(work=end - start - waiting, waiting=waiting)
