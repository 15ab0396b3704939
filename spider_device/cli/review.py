"""`review`: a game's chances, its mistakes, and its last winnable position."""

import json
from argparse import Namespace
from collections.abc import Sequence

from PIL import Image

from spider_device import text
from spider_device.cli.pictures import check_writable, save_png
from spider_device.cli.records import load_game
from spider_device.coach.jobs import Budget, ReviewGame, Rewind
from spider_device.coach.review import Moment, Review
from spider_device.engine import Game
from spider_device.engine.records import write_rules
from spider_device.errors import UserError
from spider_device.render.renderer import Renderer
from spider_device.ui.screens.coach.summary import accuracy_row, graph, listed, winnable_label
from spider_device.ui.screens.coach.wording import fault_words, gain_words
from spider_device.ui.views import Footer, MenuView, Row

MAX_MOVES = 5000
_MISTAKES_PRINTED = 3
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
    answer = {
        "chances": found.chances,
        "mistakes": [_mistake(game, moment) for moment in found.mistakes[:_MISTAKES_PRINTED]],
        "last_winnable": last,
        "bad_luck": _as_data(found.bad_luck),
        "good_luck": _as_data(found.good_luck),
        "good_moves": _as_data(found.good_moves),
        "accuracy": found.accuracy,
        "verdicts": found.verdicts,
        "skills": {kind: skill._asdict() for kind, skill in found.skills.items()},
    }
    print(json.dumps(answer | write_rules(game)))


def _as_data(moments: Sequence[Moment]) -> list[dict[str, object]]:
    return [{"move": moment.turn, "cost": moment.size} for moment in moments]


def _mistake(game: Game, moment: Moment) -> dict[str, object]:
    """Return one mistake as `review` prints it."""
    words, table, why = text.load("en"), game.tables[moment.turn - 1], moment.why
    assert why
    return {
        "move": moment.turn,
        "better": why.better,
        "cost": moment.size,
        "why": f"{fault_words(words, table, why)} {gain_words(words, table, why)}",
        "kind": why.kind,
    }


def _picture(game: Game, found: Review, last: int | None) -> Image.Image:
    """Return the review as the largest colour panel shows it. `last` is the last winnable turn."""
    words = text.load(text.locale_language())
    rows = [accuracy_row(found.accuracy or 0, words), *(each.row(words) for each in listed(found))]
    if last is not None and not game.won:
        rows.append(Row(winnable_label(last, game, words)))
    drawn = graph(game, found, last)
    view = MenuView(words("review.title"), Footer(), tuple(rows), graph=drawn)
    return Renderer(480, 320, mono=False, pixel_mm=0.15).draw(view)
