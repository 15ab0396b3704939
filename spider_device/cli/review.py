"""`review`: a game's chances, its mistakes, and its last winnable position."""

import json
from argparse import Namespace

from PIL import Image

from spider_device import text
from spider_device.cli.pictures import check_writable, save_png
from spider_device.cli.records import load_game
from spider_device.coach.jobs import Budget, ReviewGame, Rewind
from spider_device.coach.review import Review
from spider_device.engine import Game
from spider_device.errors import UserError
from spider_device.render.renderer import Renderer
from spider_device.ui.screens.coach.summary import graph, named_drops, winnable_label
from spider_device.ui.views import Footer, MenuView, Row

MAX_MOVES = 5000
_BUDGET = Budget(seconds=2, stop=lambda: False, report=lambda _: None)


def review(args: Namespace) -> None:
    game = load_game(args.file)
    if len(game.moves) > MAX_MOVES:
        raise UserError(f"a review has a limit of {MAX_MOVES:,} moves; give a part of the game")
    if args.png:
        check_writable(args.png)
    found = ReviewGame(game.start, game.history.turns).run(_BUDGET)
    proven = Rewind(game.tables).run(_BUDGET)
    last = proven.turns if proven.solution else None
    if args.png:
        save_png(_picture(game, found, last), args.png)
    mistakes = [
        {"move": drop.turn, "better": drop.better.plan, "cost": drop.cost}
        for drop in found.mistakes
        if drop.better
    ]
    luck = [{"move": drop.turn, "cost": drop.cost} for drop in found.bad_luck]
    answer = {
        "chances": found.chances,
        "mistakes": mistakes,
        "last_winnable": last,
        "bad_luck": luck,
    }
    print(json.dumps(answer))


def _picture(game: Game, found: Review, last: int | None) -> Image.Image:
    """The review as the largest colour panel shows it. `last` is the last winnable turn."""
    words = text.load(text.locale_language())
    rows = [named.row for named in named_drops(game, found, words)]
    if last is not None and not game.won:
        rows.append(Row(winnable_label(last, words)))
    drawn = graph(game, found, last)
    view = MenuView(words("review.title"), Footer(), tuple(rows), graph=drawn)
    return Renderer(480, 320, mono=False, pixel_mm=0.15).draw(view)
