"""`solve`, `hint` and `autoplay`."""

import json
from argparse import Namespace

from spider_device import text
from spider_device.cli.records import load_game
from spider_device.coach import chances, hints, solver
from spider_device.coach.sight import look_at
from spider_device.engine import Game, write_record
from spider_device.engine.records import MAX_MOVES, write_rules
from spider_device.errors import UserError
from spider_device.ui.screens.coach.wording import hint_words


def solve(args: Namespace) -> None:
    game = load_game(args.file)
    solution = solver.solve(game.table, args.seconds)
    for move in solution.moves:
        game.play(move)
    _print_record(game, solution.result)


def hint(args: Namespace) -> None:
    game, words = load_game(args.file), text.load("en")
    sight = look_at(game.table)
    best = next(iter(hints.hints(sight, most=1)), None)
    reason = words(f"hint.{best.reason}", n=len(best.plan)) if best else words(_why_no_hint(game))
    sentence = hint_words(words, game.table, best) if best else reason
    answer = {
        "move": best.move if best else None,
        "reason": reason[0].lower() + reason[1:],
        "plan": best.plan if best else (),
        "goal": best.goal if best else None,
        "chance": chances.chance(sight),
        "words": f"{sentence}.",
    }
    print(json.dumps(answer | write_rules(game)))


def autoplay(args: Namespace) -> None:
    game = load_game(args.file)
    for _ in hints.follow(game):
        pass
    _print_record(game, "won" if game.won else "stuck")


def _why_no_hint(game: Game) -> str:
    """Return the text key that says why there is no hint."""
    if game.won:
        return "hint.won"
    if not game.table.legal_moves():
        return "notice.no_moves"
    if hints.leads_nowhere(look_at(game.table), hints.DEAD_END_BUDGET):
        return "notice.nowhere"
    return "hint.none"


def _print_record(game: Game, result: str) -> None:
    if len(game.moves) > MAX_MOVES:
        raise UserError(
            f"with the moves added, the record is over the limit of {MAX_MOVES:,}; "
            "give the position that `spider-device replay` prints instead"
        )
    print(json.dumps(write_record(game) | {"result": result}))
