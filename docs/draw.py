"""Draws the pictures in the docs. From the project's root: python docs/draw.py"""

from pathlib import Path

from spider_device.app import scenes
from spider_device.boards.config import load_board, names
from spider_device.cli.pictures import save_png

IMAGES = Path(__file__).parent / "images"

for name in names():
    app = scenes.stage("middle", load_board(name), "en")
    save_png(app.renderer.draw(app.session.screen.view()), str(IMAGES / f"{name}.png"))
