"""What a move writes and what a start takes, with many games set aside against none."""

import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

from spider_device.bench.report import Plan, Report, progress
from spider_device.bench.startup import run_arguments, time_to_first_frame
from spider_device.engine import DEAL, Game
from spider_device.player.played import PlayedGame
from spider_device.player.player import Player
from spider_device.storage.store import Store


def measure(plan: Plan) -> Report:
    counts = (0, 20 if plan.quick else 1000)
    with tempfile.TemporaryDirectory() as temporary:
        folders = [Path(temporary, str(count)) for count in counts]
        written = list(map(_bytes_for_a_move, folders, counts))
        starts = [run_arguments("waveshare-1.3", folder) for folder in folders]
        # Turn about, so that a busy spell weighs on both.
        rounds = progress("saves", range(2 if plan.quick else 15))
        times = [[time_to_first_frame(start)[0] for start in starts] for _ in rounds]
    seconds = [median(each) for each in zip(*times, strict=True)]
    rows = [
        [
            f"{count:,}",
            f"{size:,} B ({size / written[0]:.2f}x)",
            f"{1000 * start:.0f} ms ({start / seconds[0]:.2f}x)",
        ]
        for count, size, start in zip(counts, written, seconds, strict=True)
    ]
    title = "With games set aside. Targets: 2x for a move, and 1.5x for a start"
    return Report(title, ("Games", "A move writes", "A start takes"), rows)


def _bytes_for_a_move(folder: Path, count: int) -> int:
    player = Player(PlayedGame(Game.numbered(4, 1)))
    for number in range(count):
        player.current.game.play(DEAL)
        player.switch_to(PlayedGame(Game.numbered(4, number + 2)))
    with closing(Store(folder)) as store:
        store.save_now(player)
        before = _bytes_written()
        player.current.game.play(DEAL)
        store.save_now(player)
        return _bytes_written() - before


def _bytes_written() -> int:
    """By this whole process, as the kernel counts them."""
    return int(Path("/proc/self/io").read_text().split("wchar:")[1].split()[0])
