"""What a move writes and what a start takes, with many games set aside against none."""

import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from spider_device.bench.report import Plan, Report, milliseconds, progress
from spider_device.bench.startup import run_arguments, time_to_first_frame
from spider_device.engine import DEAL, Game
from spider_device.player.changes import Fate
from spider_device.player.dealing import Deal
from spider_device.player.keeper import Keeper
from spider_device.player.player import Player
from spider_device.storage.store import Store


class _Figures(NamedTuple):
    """For one number of games set aside: the bytes that a move writes, and a start's seconds."""

    games: int
    written: int
    seconds: float


def measure(plan: Plan) -> Report:
    counts = (0, 20 if plan.quick else 1000)
    with tempfile.TemporaryDirectory() as temporary:
        folders = [Path(temporary, str(count)) for count in counts]
        written = list(map(_bytes_for_a_move, folders, counts))
        seconds = _seconds_to_start(folders, rounds=2 if plan.quick else 15)
    none, many = map(_Figures, counts, written, seconds)
    title = "With games set aside"
    head = ("Games", "A move writes", "A start takes")
    return Report(title, head, [_row(none, against=none), _row(many, against=none)])


def _row(figures: _Figures, against: _Figures) -> list[str]:
    return [
        f"{figures.games:,}",
        f"{figures.written:,} B ({figures.written / against.written:.2f}x)",
        f"{milliseconds(figures.seconds)} ({figures.seconds / against.seconds:.2f}x)",
    ]


def _seconds_to_start(folders: list[Path], rounds: int) -> list[float]:
    """The median time to the first frame, with the saves in each folder."""
    commands = {folder: run_arguments("waveshare-1.3", folder) for folder in folders}
    times: dict[Path, list[float]] = {folder: [] for folder in folders}
    for _ in progress("saves", range(rounds)):
        # Turn about, so that a busy spell weighs on all.
        for folder in folders:
            times[folder].append(time_to_first_frame(commands[folder]).work)
    return [median(times[folder]) for folder in folders]


def _bytes_for_a_move(folder: Path, count: int) -> int:
    """Save a player with `count` games set aside. Returns what one more move then writes."""
    keeper = Keeper(Player.new(Game.numbered(4, 1)), today=lambda: None)
    for number in range(count):
        keeper.make_turn((DEAL,))
        keeper.begin(Deal(4, number + 2), Fate.SET_ASIDE)
    with closing(Store(folder)) as store:
        store.save_now(keeper.player)
        before = _bytes_written()
        keeper.make_turn((DEAL,))
        store.save_now(keeper.player)
        return _bytes_written() - before


def _bytes_written() -> int:
    """The bytes that this whole process has written, as the kernel counts them."""
    lines = Path("/proc/self/io").read_text().splitlines()
    counters = dict(line.split(":") for line in lines)
    return int(counters["wchar"])
