"""The big table: how many ranks it shows, and how large."""

from collections.abc import Sequence
from statistics import median

from spider_device.bench.report import Plan, Report
from spider_device.bench.table import real_games
from spider_device.engine import Table
from spider_device.engine.table import COLUMNS
from spider_device.plane import Size
from spider_device.render.big.geometry import Geometry, Measures

_SIZES = ((480, 320), (1280, 720), (1920, 1080), (3840, 2160))
_HEAD = ("Size", "Face-up cards whose rank is drawn", "Median rank height", "Least")


def measure(plan: Plan) -> Report:
    tables = [table for game in real_games(plan) for table in game.tables]
    rows = [size_row(size, tables) for size in _SIZES]
    return Report(f"The big table, in {len(tables):,} positions", _HEAD, rows)


def size_row(size: Size, tables: Sequence[Table]) -> list[str]:
    geometry, heights, cards = Geometry(Measures(*size).middle), [], 0
    for table in tables:
        for column in range(COLUMNS):
            spread, count = geometry.spread(table, column), len(table.face_up(column))
            heights += [spread.rank_height] * (count if spread.is_legible else 1)
            cards += count
    drawn = f"{len(heights) / cards:.2%}"
    return ["{}x{}".format(*size), drawn, f"{median(heights):.0f} px", f"{min(heights)} px"]
