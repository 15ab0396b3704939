"""Wins a game through `run`, as a process on mock pins: by the buttons, and on each touch chip.

python -m tests.long.whole_games
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from spider_device.bench.pressing import presses_for
from spider_device.buttons import DOUBLE_SECONDS
from spider_device.engine import DEAL, Game
from spider_device.engine.records import write_record
from spider_device.storage.reading import read_folder
from spider_device.ui.views import STOCK, Spot
from tests.rigs.helpers import Handheld, eventually, middle, spawn, won_game
from tests.rigs.standins.touch_models import MODELS

BOARDS = {"": "gamepi20", "xpt2046": "ili9341", "stmpe610": "pitft-2.8", "ft6206": "pitft-2.8"}


def touch_for(mirror, move):
    boxes = {place.target: place.box for place in reversed(mirror.app.places())}
    if move == DEAL:
        return middle(boxes[Spot(STOCK)])
    length = len(mirror.game.table.columns[move.source])
    # The target decides how many cards go, so one inside a folded run need not be hit.
    card = boxes.get(Spot(move.source, length - move.count), boxes[Spot(move.source, length - 1)])
    return f"{middle(card)},{middle(boxes[Spot(move.target)])}"


def pins_for(mirror, move):
    pins = {button: pin for pin, button in mirror.app.board.button_at.items()}
    pressed = []
    for press in presses_for(mirror.session.controls, mirror.session.pad, move):
        mirror.app.handle(press)
        pressed.append(str(pins[press.button]))
    return " ".join(pressed)


def win(chip, folder, last=None):
    """Makes so many of the last moves, or all. With no chip, by the buttons. Gives the log."""
    won, board = won_game(1), BOARDS[chip]
    first = len(won.moves) - last if last else 0
    mirror = Handheld(board, Game(won.tables[first], 1))
    (folder / "game.json").write_text(json.dumps(write_record(mirror.game)))
    calibration = f"[touch]\ncalibration = {MODELS[chip][0].CALIBRATION}" if chip else ""
    (folder / "config.toml").write_text(f'board = "{board}"\n{calibration}')
    env = {"STANDIN_BOARD": board, "STANDIN_FOLDER": str(folder), "STANDIN_TOUCH": chip}
    env |= {"GPIOZERO_PIN_FACTORY": "mock", "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin"}
    files = ("--config", folder / "config.toml", "--game", folder / "game.json")

    def saved_table():
        player = read_folder(folder / "saves").player
        return player and player.current.game.table

    with spawn("run", *files, "--state-dir", folder / "saves", env=env) as process:
        try:
            eventually(saved_table)
            for move in won.moves[first:]:
                # A second deal any sooner would be taken for a slip.
                time.sleep(DOUBLE_SECONDS * (move == DEAL))
                (folder / "keys").write_text((touch_for if chip else pins_for)(mirror, move))
                if chip:
                    mirror.play(move)
                eventually(lambda: saved_table() == mirror.game.table, seconds=10)
        finally:
            process.terminate()
        log = process.communicate()[1]
    assert (process.returncode, saved_table().won) == (0, True)
    return log


if __name__ == "__main__":
    for name in sys.argv[1:] or BOARDS:
        with tempfile.TemporaryDirectory() as temporary:
            print(f"won by {name or 'the buttons'}", win(name, Path(temporary)), flush=True)
