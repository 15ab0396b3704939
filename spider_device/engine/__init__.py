"""The rules of Spider: headless, and on the standard library alone."""

from spider_device.engine.deals import deal
from spider_device.engine.game import Game
from spider_device.engine.records import RecordError, read_record, write_record
from spider_device.engine.table import DEAL, IllegalMove, Move, Table

__all__ = [
    "DEAL",
    "Game",
    "IllegalMove",
    "Move",
    "RecordError",
    "Table",
    "deal",
    "read_record",
    "write_record",
]
