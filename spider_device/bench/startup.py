"""From the start of the process to the first frame, beside the imports that nobody can avoid."""

import compileall
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from spider_device.bench import rig
from spider_device.bench.report import Plan, Report, progress
from spider_device.engine import DEAL, Game
from spider_device.player.played import PlayedGame
from spider_device.player.player import Player
from spider_device.storage.store import Store

_BARE = "import PIL.Image, gpiozero, luma.lcd.device"


def measure(plan: Plan) -> Report:
    rows = []
    # As pip does when it installs: a checkout would otherwise be compiled at every start.
    compileall.compile_dir(Path(__file__).parent.parent, quiet=2)
    with tempfile.TemporaryDirectory() as folder:
        with closing(Store(Path(folder))) as store:
            store.save(Player(PlayedGame(_long_game())))
        for name in progress("start-up", plan.boards):
            game = run_arguments(name, Path(folder))
            # Turn about, so that a busy spell weighs on both.
            pairs = [
                (time_to_first_frame(["-c", _BARE]), time_to_first_frame(game))
                for _ in range(2 if plan.quick else 15)
            ]
            bare = median(bare for (bare, _), _ in pairs)
            ours, waits = map(median, zip(*(ours for _, ours in pairs), strict=True))
            times = (f"{1000 * seconds:.0f} ms" for seconds in (ours, waits, bare))
            rows.append([name, *times, f"{ours / bare:.2f}x"])
    title = f'Resuming a 500-move game, against python -c "{_BARE}". Target: 1.5x'
    return Report(title, ("Board", "Work", "Waiting for the panel", "Bare imports", "Ratio"), rows)


def run_arguments(board: str, folder: Path) -> list[str]:
    (folder / "config.toml").touch()
    where = ["--state-dir", str(folder), "--config", str(folder / "config.toml")]
    return ["-m", "spider_device", "run", "--board", board, *where]


def _long_game() -> Game:
    game = Game.numbered(1, 1)
    for turn in range(500):
        moves = game.table.legal_moves()
        game.play(DEAL if turn % 150 == 149 else moves[turn % max(1, len(moves) - 1)])
    return game


def time_to_first_frame(arguments: list[str]) -> tuple[float, float]:
    """Seconds of work, and of waiting for the panel."""
    environment = rig.child_environment() | {"SPIDER_BENCH_FIRST_FRAME": "1"}
    start = time.monotonic()
    output = subprocess.check_output([sys.executable, *arguments], env=environment, text=True)
    end, waits = map(float, output.split()) if output else (time.monotonic(), 0)
    return end - start - waits, waits
