"""Slips of the hand in the real window: `python -m tests.long.window_slips [BOARD...]`.

It needs Xvfb and xdotool. Each slip is made in a new window, and judged by the game that is saved.
"""

import sys
import tempfile
import time
from pathlib import Path

from spider_device.simulator.layout import arrange
from spider_device.storage.reading import read_folder
from spider_device.ui.views import STOCK, Spot
from tests.rigs.helpers import TESTS, Handheld, case
from tests.rigs.real_window import own_screen, playing, xdotool

SIZE = "1280x720"
WIN, SEVEN = "one-move-left", "two-cards-in-a-column"
# Long enough for any animation, and for e-ink.
SEEN = "sleep 8"
# What is done, on which game, and what must be true of the saved one.
SLIPS = {
    "Space as the cards fly": (WIN, "{ace} click 1 sleep 0.2 key space", lambda game: game.won),
    "Space twice": (WIN, "{ace} click 1 sleep 0.2 key --delay 150 space space", lambda g: g.won),
    "Esc on the win": (WIN, f"{{ace}} click 1 {SEEN} key Escape", lambda game: game.won),
    "Enter on the win, once seen": (WIN, f"{{ace}} click 1 {SEEN} key Return", lambda g: g.number),
    "Esc in mid-drag": (
        "",
        "key d sleep 2 {card} mousedown 1 {stock} sleep 0.2 key Escape sleep 0.2 mouseup 1",
        lambda game: len(game.moves) == 1,
    ),
    "A slow double click": (
        SEVEN,
        "{seven} mousedown 1 mouseup 1 sleep 0.44 mousedown 1 mouseup 1",
        lambda game: len(game.moves) == 1,
    ),
    "Ctrl+N and Enter": ("", "key ctrl+n Return", lambda game: game.number != 1),
}
SPOTS = {"ace": Spot(1, 0), "seven": Spot(6, 1), "card": Spot(9, 5), "stock": Spot(STOCK)}


def ways_to_the_spots(board, name, window):
    """xdotool's words that take the pointer to each spot that this game has."""
    mirror = Handheld(f"{board} {SIZE}" if board == "desktop" else board, name and case(name))
    if not name:
        mirror.play("deal")
    geometry = dict(x.split("=") for x in xdotool("getwindowgeometry", "--shell", window).split())
    layout = arrange(mirror.app.board, (int(geometry["WIDTH"]), int(geometry["HEIGHT"])))
    boxes, ways = {place.target: place.box for place in mirror.app.places()}, {}
    for word, spot in SPOTS.items():
        if box := boxes.get(spot):
            x = layout.panel.x + (box.x + box.width // 2) * layout.scale
            y = layout.panel.y + (box.y + min(box.height, box.width) // 4) * layout.scale
            ways[word] = f"mousemove --window {window} {x} {y}"
    return ways


def saved_after(board, name, words):
    game = ["--game", TESTS / "cases" / f"{name}.json"] if name else ["--suits", 4, "--number", 1]
    size = ["--size", SIZE] if board == "desktop" else []
    with tempfile.TemporaryDirectory() as folder:
        with playing(Path(folder), "--board", board, *size, *game) as (_, window):
            xdotool("sleep", 0.5, *words.format(**ways_to_the_spots(board, name, window)).split())
            time.sleep(0.7)
        return read_folder(Path(folder)).player.current.game


def main(*boards):
    wrong = 0
    with own_screen():
        for board in boards or ("desktop", "gamepi20", "epaper-2.7"):
            for slip, (name, words, is_right) in SLIPS.items():
                right = is_right(saved_after(board, name, words))
                print(f"{'ok' if right else 'WRONG':5} {board}: {slip}", flush=True)
                wrong += not right
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
