"""Short ways to write a position and a line of moves."""

from spider_device.engine import DEAL, Move
from tests.rigs.helpers import table


def moves(line):
    """Return the moves of a line such as "0>1 2>3x2 deal"."""
    steps = [word.replace(">", "x").split("x") for word in line.split()]
    return [DEAL if step == ["deal"] else Move(*map(int, [*step, 1][:3])) for step in steps]


def position(columns, rows=1):
    """Return a table with these columns, between commas. The others hold a king that can't move."""
    return table(*[*columns.split(","), *["2C | KC"] * 10][:10], stock="AC " * 10 * rows)
