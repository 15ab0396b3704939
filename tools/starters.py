"""Proves and grades the deals that a new device starts with: python -m tools.starters"""

from functools import partial
from multiprocessing import Pool
from pathlib import Path

from spider_device.coach.jobs import Budget, Prove
from spider_device.engine.deals import SUIT_COUNTS
from spider_device.engine.table import CLASSIC
from spider_device.player import dealing
from spider_device.player.options import Level

# The deals that are offered at any level, less those that are not proven.
_ANY = range(1001, 3001)
# The deals of each level are the first that fit it among these. Earlier releases used those below,
# and a player must not get one of them again, or at another level.
_GRADED = range(4501, 10_000)
_OF_EACH_LEVEL = 20
_BUDGET = Budget(seconds=3, stop=lambda: False, report=lambda _: None)


def _fits(suits: int, level: Level, number: int) -> bool:
    """Return whether a deal is of this level, and winnable.

    A classic win holds under both rules.
    """
    jobs = {Prove(suits, number, rules=CLASSIC)}
    if level is not Level.ANY:
        jobs.add(Prove(suits, number, level))
    return all(job.run(_BUDGET).result == "won" for job in jobs)


def _section(suits: int) -> str:
    """Return the file's TOML table for one suit count."""
    unproven = [number for number in _ANY if not _fits(suits, Level.ANY, number)]
    lines = ["", f"[{suits}]", f"unproven = {unproven}"]
    for level in (Level.EASY, Level.NORMAL, Level.HARD):
        fitting = filter(partial(_fits, suits, level), _GRADED)
        lines.append(f"{level} = {[next(fitting) for _ in range(_OF_EACH_LEVEL)]}")
    return "\n".join(lines)


def main() -> None:
    head = f"# Written by tools/starters.py.\n\nany = {[_ANY[0], _ANY[-1]]}"
    with Pool() as pool:
        # Four suits take longest, so they are begun first.
        sections = pool.map(_section, reversed(SUIT_COUNTS), chunksize=1)
    path = Path(dealing.__file__).with_name("starters.toml")
    path.write_text("\n".join([head, *reversed(sections), ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
