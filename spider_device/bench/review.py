"""The review: its time, and whether it finds a planted blunder and spares the coach's own moves."""

import random
import time
from statistics import median

from spider_device.bench.report import Plan, Report, progress
from spider_device.coach import hints
from spider_device.coach.review import review
from spider_device.engine import DEAL, Game, Table

# The moves that are reviewed.
_MOVES = 150


def measure(plan: Plan) -> Report:
    rows = []
    for suits in plan.suits:
        times, blamed, found = [], 0, []
        for number in progress(f"review, {suits}", plan.deals):
            game = _by_hints(Game.numbered(suits, number))
            blamed += bool(_mistakes(game))
            if planted := plant_a_blunder(game, random.Random(number)):
                _by_hints(game)
                start = time.process_time()
                found.append(planted in _mistakes(game))
                times.append(time.process_time() - start)
        seconds = f"{median(times):.1f} s, at most {max(times):.1f}" if times else "-"
        rows.append([str(suits), f"{sum(found)} of {len(found)}", str(blamed), seconds])
    head = ("Suits", "Blunders named", "Games by hints with a mistake", "Time, without the solver")
    return Report(f"The first {_MOVES} moves. Targets: 9 of 10, none, and 5 s", head, rows)


def plant_a_blunder(game: Game, chance: random.Random) -> int | None:
    """Go back to a position with a card to turn, and deal instead. Gives that move's number.

    Where it can, it takes one with an empty column too.
    """
    tables = game.tables
    chances = [at for at, table in enumerate(tables) if table.stock and _can_turn(table)]
    if not chances:
        return None
    at = chance.choice([at for at in chances if not all(tables[at].columns)] or chances)
    while game.history.played > at:
        game.undo()
    game.play(DEAL)
    return at + 1


def _can_turn(table: Table) -> bool:
    after = (table.play(move) for move in table.legal_moves() if move != DEAL)
    return any(each.face_down != table.face_down for each in after)


def _by_hints(game: Game) -> Game:
    for _ in hints.follow(game):
        if len(game.moves) >= _MOVES:
            break
    return game


def _mistakes(game: Game) -> list[int]:
    line, played = game.history
    *_, whole = review(game.start, line[:played])
    return [mistake.turn for mistake in whole.mistakes]
