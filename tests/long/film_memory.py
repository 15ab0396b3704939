"""The peak memory of a whole game's GIF at the big table: python -m tests.long.film_memory DIR"""

import json
import os
import sys
from pathlib import Path

from PIL import Image

from spider_device.engine import DEAL
from tests.rigs.helpers import spawn, won_game

MOST_MEGABYTES = 150


def peak_megabytes(game, count, *options):
    """Of a script that makes so many of the game's moves, as Linux counts it."""
    moves = game.moves[:count]
    keys = " ".join("deal" if m == DEAL else "move:{},{},{} wait:2".format(*m) for m in moves)
    deal = ("--suits", game.suits, "--number", game.number)
    with spawn("script", "--board", "desktop", *deal, "--keys", keys, *options) as process:
        state = json.loads(process.stdout.read())
        _, status, usage = os.wait4(process.pid, 0)
    assert (status, state["won"]) == (0, moves == game.moves)
    return usage.ru_maxrss * 1024 / 1e6


if __name__ == "__main__":
    won, gif = won_game(4), Path(sys.argv[1], "game.gif")
    print(f"With no GIF: {peak_megabytes(won, len(won.moves)):.0f} MB")
    for made in (len(won.moves) // 10, len(won.moves)):
        peak = peak_megabytes(won, made, "--gif", gif)
        with Image.open(gif) as film:
            print(f"{made} moves, {film.n_frames:,} frames: {peak:.0f} MB", flush=True)
        assert peak <= MOST_MEGABYTES
