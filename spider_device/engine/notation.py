"""Tables written out by hand, for lessons, pictures and tests. The pack is not checked."""

from spider_device.engine.cards import RANKS
from spider_device.engine.table import COLUMNS, Table


def run(suit: str, high: str = "K", low: str = "A") -> str:
    return " ".join(rank + suit for rank in RANKS[RANKS.index(low) : RANKS.index(high) + 1][::-1])


def table(*columns: str, stock: str = "", finished: str = "") -> Table:
    """Face-down cards stand before a bar: "2H 3H | 9S". Columns left out are empty."""
    columns += ("",) * (COLUMNS - len(columns))
    cards = tuple(tuple(column.replace("|", " ").split()) for column in columns)
    down = tuple(len(column.rpartition("|")[0].split()) for column in columns)
    return Table(cards, down, tuple(stock.split()), tuple(finished))
