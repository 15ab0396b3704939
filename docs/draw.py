"""Draws the pictures in the docs."""

import io
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path

from spider_device.app.app import App
from spider_device.app.opening import Wish
from spider_device.bench.finger import presses_for
from spider_device.boards.config import load_board, names
from spider_device.cli import main
from spider_device.cli.pictures import save_png
from spider_device.coach.hints import follow
from spider_device.displays.virtual import VirtualDisplay
from spider_device.engine import Game
from spider_device.gallery import scenes
from spider_device.simulator.handheld import portrait

IMAGES = Path(__file__).parent / "images"
BOARD, SUITS, NUMBER = "gamepi20", 2, 1005


def still(board, language, name):
    app = scenes.stage("middle", load_board(board), language)
    picture = app.renderer.draw(app.session.screen.view(), app.session.deck)
    save_png(picture, str(IMAGES / f"{name}.png"))


def window():
    portrait(scenes.stage("middle", load_board(BOARD), "en")).save(IMAGES / "window.png")


def animation():
    wish = Wish(Game.numbered(SUITS, NUMBER))
    app, keys = App(load_board(BOARD), VirtualDisplay(), wish=wish), []
    moves = (move for hint in follow(Game.numbered(SUITS, NUMBER)) for move in hint.plan)
    for move in islice(moves, 36):
        for press in presses_for(app.session.controls, app.session.pad, move):
            app.handle(press)
            keys += [
                "wait:0.15" if press.button in ("left", "right") else "wait:0.35",
                press.button,
            ]
    deal = ["--suits", str(SUITS), "--number", str(NUMBER), "--language", "en"]
    with redirect_stdout(io.StringIO()):
        main(
            [
                "script",
                "--board",
                BOARD,
                *deal,
                "--keys",
                " ".join(keys),
                "--gif",
                str(IMAGES / "play.gif"),
            ]
        )


for name in names():
    still(name, "en", name)
still(BOARD, "nb", "norsk")
window()
animation()
