"""`solve`, `hint` and `autoplay`."""

import json
from argparse import Namespace

from spider_device import text
from spider_device.cli.records import load_game
from spider_device.coach import hints, solver
from spider_device.coach.sight import look_at
from spider_device.engine import Game, write_record
from spider_device.engine.records import MAX_MOVES
from spider_device.errors import UserError


def solve(args: Namespace) -> None:
    game = load_game(args.file)
    solution = solver.solve(game.table, args.seconds)
    for move in solution.moves:
        game.play(move)
    _print_record(game, solution.result)


def hint(args: Namespace) -> None:
    game, words = load_game(args.file), text.load("en")
    found = hints.hints(look_at(game.table))
    if found:
        move, reason = found[0].move, words(f"hint.{found[0].reason}", n=found[0].moves)
    else:
        key = "hint.none" if game.table.legal_moves() else "notice.no_moves"
        move, reason = None, words("hint.won" if game.won else key)
    print(json.dumps({"move": move, "reason": reason[0].lower() + reason[1:]}))


def autoplay(args: Namespace) -> None:
    game = load_game(args.file)
    for _ in hints.follow(game):
        pass
    _print_record(game, "won" if game.won else "stuck")


def _print_record(game: Game, result: str) -> None:
    if len(game.moves) > MAX_MOVES:
        raise UserError(
            f"with the moves added, the record is over the limit of {MAX_MOVES:,}; "
            "give the position that `spider-device replay` prints instead"
        )
    print(json.dumps(write_record(game) | {"result": result}))
