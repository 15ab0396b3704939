"""Proves and grades the deals that a new device starts with: python -m tools.starters"""

from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from spider_device.coach.jobs import Budget, Prove
from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player import dealing
from spider_device.player.options import Level

_ANY, _GRADED, _OF_EACH_LEVEL = range(1001, 3001), range(3001, 10_000), 20
_BUDGET = Budget(3, lambda: False, lambda _: None)


def _fits(suits: int, level: str, number: int) -> bool:
    return Prove(suits, number, level).run(_BUDGET).result == "won"


def _lines(suits: int) -> Iterator[str]:
    yield f"\n[{suits}]"
    yield f"unproven = {[number for number in _ANY if not _fits(suits, 'any', number)]}"
    for level in (Level.EASY, Level.NORMAL, Level.HARD):
        fitting = filter(partial(_fits, suits, level), _GRADED)
        yield f"{level} = {[next(fitting) for _ in range(_OF_EACH_LEVEL)]}"


def _section(suits: int) -> str:
    return "\n".join(_lines(suits))


if __name__ == "__main__":
    head = f"# Written by tools/starters.py.\n\nany = {[_ANY[0], _ANY[-1]]}"
    with Pool() as pool:
        sections = pool.map(_section, SUIT_COUNTS[::-1], chunksize=1)[::-1]
    path = Path(dealing.__file__).with_name("starters.toml")
    path.write_text("\n".join([head, *sections, ""]), encoding="utf-8")
