"""Tables written out by hand, for lessons, pictures and tests. The pack is not checked."""

from spider_device.engine.cards import RANKS
from spider_device.engine.table import COLUMNS, Table


def run(suit: str, high: str = "K", low: str = "A") -> str:
    """Return a run in one suit, written as in `table`: run("S", "9", "7") is "9S 8S 7S"."""
    ranks = RANKS[RANKS.index(low) : RANKS.index(high) + 1]
    return " ".join(rank + suit for rank in reversed(ranks))


def table(*columns: str, stock: str = "", finished: str = "") -> Table:
    """Return a table from its columns, from the left. Those left out are empty.

    Face-down cards stand before a bar: "2H 3H | 9S". `finished` has a suit's letter for each run.
    """
    columns += ("",) * (COLUMNS - len(columns))
    cards = tuple(tuple(column.replace("|", " ").split()) for column in columns)
    face_down = tuple(len(column.rpartition("|")[0].split()) for column in columns)
    return Table(cards, face_down, tuple(stock.split()), tuple(finished))
