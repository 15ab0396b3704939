"""The review: its time, and whether it finds a planted blunder and spares the coach's own moves."""

import random
import time
from collections.abc import Sequence
from statistics import median

from spider_device.bench.report import Plan, Report, progress
from spider_device.coach import hints
from spider_device.coach.review import review
from spider_device.engine import DEAL, Game, Table

# The moves that are reviewed.
_MOVES = 150
_HEAD = ("Suits", "Blunders named", "Games by hints with a mistake", "Time, without the solver")


def measure(plan: Plan) -> Report:
    rows = [_suits_row(suits, plan.deals) for suits in plan.suits]
    return Report(f"The first {_MOVES} moves. Targets: 9 of 10, none, and 5 s", _HEAD, rows)


def _suits_row(suits: int, deals: Sequence[int]) -> list[str]:
    """Each deal is reviewed twice: as the hints play it, and with a blunder planted."""
    wrongly_blamed = blunders_named = 0
    # One for each blunder.
    times = []
    for number in progress(f"review, {suits}", deals):
        game = Game.numbered(suits, number)
        _follow_hints(game)
        if _mistakes(game):
            wrongly_blamed += 1
        blunder = plant_a_blunder(game, random.Random(number))
        if blunder is None:
            continue
        _follow_hints(game)
        start = time.process_time()
        if blunder in _mistakes(game):
            blunders_named += 1
        times.append(time.process_time() - start)
    seconds = f"{median(times):.1f} s, at most {max(times):.1f}" if times else "-"
    return [str(suits), f"{blunders_named} of {len(times)}", str(wrongly_blamed), seconds]


def plant_a_blunder(game: Game, randomness: random.Random) -> int | None:
    """Go back to a table with a card to turn, and deal instead. Returns that turn's number.

    Where it can, it takes a table with an empty column too. With no table to take, it returns None.
    """
    tables = game.tables
    fitting = [played for played, table in enumerate(tables) if table.stock and _can_turn(table)]
    if not fitting:
        return None
    with_an_empty_column = [played for played in fitting if not all(tables[played].columns)]
    played = randomness.choice(with_an_empty_column or fitting)
    while game.history.played > played:
        game.undo()
    game.play(DEAL)
    return played + 1


def _can_turn(table: Table) -> bool:
    """Whether one move can turn up a card."""
    moves = [move for move in table.legal_moves() if move != DEAL]
    return any(table.play(move).face_down != table.face_down for move in moves)


def _follow_hints(game: Game) -> None:
    """Play on by the hints, until the game has enough moves to review."""
    for _ in hints.follow(game):
        if len(game.moves) >= _MOVES:
            break


def _mistakes(game: Game) -> list[int]:
    """The numbers of the turns that the review blames."""
    turns, played = game.history
    *_, whole = review(game.start, turns[:played])
    return [mistake.turn for mistake in whole.mistakes]
