"""Winning lines that the solver has found, so that the test can win without searching.

`wins.jsonl` has a game record on each line: three days in a row, a day four years later, and four
numbers that only look like days.
"""

from pathlib import Path

from spider_device.engine import read_record
from tests.model.played import Deal

_RECORDS = Path(__file__).with_name("wins.jsonl").read_bytes().splitlines()
WINS = {Deal(game.suits, game.number): tuple(game.moves) for game in map(read_record, _RECORDS)}


def way_to_win(deal, line):
    """How many of a line's turns follow the known win, and the moves that win from there."""
    turns, moves = 0, WINS[deal]
    for turn in line:
        if moves[: len(turn)] != turn:
            break
        turns, moves = turns + 1, moves[len(turn) :]
    return turns, moves
