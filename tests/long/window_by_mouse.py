"""Wins a game by mouse alone in the real window: `python -m tests.long.window_by_mouse [BOARD]`.

It needs Xvfb and xdotool. A second app is given the same gestures, and says where the cards are.
"""

import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from spider_device.app.pointer import DragFrom, TapAt
from spider_device.engine import DEAL, Game
from spider_device.simulator.layout import arrange
from spider_device.storage.store import Store
from spider_device.ui import choices
from spider_device.ui.views import STOCK, Spot
from tests.rigs.helpers import Handheld, won_game
from tests.rigs.real_window import own_screen, playing, xdotool

# Longer than a double click.
PAUSE = 0.55
# Of the big table.
SIZE = "1600x900"


class Hand:
    def __init__(self, mirror, window):
        self.mirror, self.window, self.counts = mirror, window, Counter()
        geometry = xdotool("getwindowgeometry", "--shell", self.window)
        values = dict(line.split("=") for line in geometry.split())
        self.layout = arrange(mirror.board, (int(values["WIDTH"]), int(values["HEIGHT"])))

    def play(self, move):
        if move == DEAL:
            self.click(self.find(Spot(STOCK)))
            return
        table = self.mirror.session.game.table
        card = Spot(move.source, len(table.columns[move.source]) - move.count)
        start, end = self.find(card), self.find(Spot(move.target))
        alike = [each for each in table.legal_moves() if each != DEAL and each[::2] == move[::2]]
        if not start:
            sys.exit(f"{card} has no place, so the mouse can't make {move}")
        elif choices.best_of(table, alike) == move and len(self.mirror.session.game.moves) % 2:
            self.click(start)
        else:
            self.drag(start, end)

    def find(self, spot):
        boxes = [place.box for place in self.mirror.places() if place.target == spot]
        return boxes and (boxes[0].x + boxes[0].width // 2, boxes[0].y + boxes[0].height // 2)

    def click(self, point):
        time.sleep(PAUSE)
        xdotool(*self.to(point), "click", 1)
        self.mirror.handle(TapAt(*point))
        self.counts["clicks"] += 1

    def drag(self, start, end):
        halfway = [(a + b) // 2 for a, b in zip(start, end, strict=True)]
        xdotool(*self.to(start), "mousedown", 1, *self.to(halfway), "sleep", 0.05)
        xdotool(*self.to(end), "mouseup", 1)
        self.mirror.handle(DragFrom(*start, *end))
        self.counts["drags"] += 1

    def to(self, point):
        panel, scale = self.layout.panel, self.layout.scale
        x, y = panel.x + point[0] * scale, panel.y + point[1] * scale
        return "mousemove", "--window", self.window, x, y


def main(board="gamepi20"):
    won = won_game(1)
    mirror = Handheld(
        f"{board} {SIZE}" if board == "desktop" else board, Game.numbered(1, won.number)
    ).app
    with tempfile.TemporaryDirectory() as name, own_screen():
        folder = Path(name)
        deal = ["--board", board, "--suits", 1, "--number", won.number]
        deal += ["--size", SIZE] if board == "desktop" else []
        with playing(folder, *deal) as (_, window):
            hand = Hand(mirror, window)
            for move in won.moves:
                hand.play(move)
            time.sleep(2 * PAUSE)
        with closing(Store(folder)) as store:
            played = store.player.current.game
    print(f"{board}: won {played.won}, in {len(played.moves)} moves: {dict(hand.counts)}")
    return not (played.won and played.moves == won.moves)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
