"""A quiz for a judge: positions with rival lines, each played out many times. It takes seconds.

A judge loses what the best rival wins more often than its own choice does. So that luck is not
taken for a loss, the best is picked by one half of the playouts, and measured by the other.
"""

import json
import math
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, stdev
from typing import NamedTuple

from spider_device.coach import chances, network
from spider_device.coach.core import sizes
from spider_device.coach.core.lines import Line
from spider_device.coach.sight import Sight, look_at
from spider_device.engine import DEAL, Game, Move, Table, read_record, write_record
from spider_device.engine.game import Turn, after_turn
from spider_device.engine.table import Play

from . import selfplay
from .blind import BlindGame

FILE = Path(__file__).with_name("quiz.jsonl")
# So many rivals are taken, one from every so many plans. Neighbours are mostly much the same.
_RIVALS, _APART = 3, 2
# Beyond these log-odds, either way, no choice matters much.
_OPEN = 2
_BUDGET = 20_000
_PLAYOUTS = selfplay.Style(budget=2000, sure=3)
_PHASES = {"5 rows left": (5,), "4 or 3": (4, 3), "2 or 1": (2, 1), "no stock": (0,)}


class Question(NamedTuple):
    """A position, its rival lines, and how each did."""

    game: Game
    # Each ends with a card about to turn, a run finished, or the deal.
    rivals: list[Turn]
    # For each rival, its share of wins in the even playouts, and in the odd.
    shares: list[tuple[float, float]]

    def loss(self, choice: int) -> float:
        """Return the share of wins that this rival loses against the best."""
        halves: list[tuple[float, ...]] = list(zip(*self.shares, strict=True))
        return mean(
            measuring[picking.index(max(picking))] - measuring[choice]
            for picking, measuring in (halves, halves[::-1])
        )

    def choice(self) -> int:
        """Return the index of the rival that the network rates highest."""
        sight = look_at(self.game.table)
        ratings = [chances.rating(_end(sight, rival)) for rival in self.rivals]
        return ratings.index(max(ratings))


def make(suits: int, playouts: int, numbered_seed: tuple[int, str]) -> str:
    """Return a question as a line of the file. The phases take turns, by its number."""
    number, seed = numbered_seed
    randomness, rows = random.Random(seed), list(_PHASES.values())[number % len(_PHASES)]
    while True:
        start = selfplay.shuffled(suits, f"{seed} {randomness.random()}")
        if choices := [each for each in _choices(start) if look_at(each[0]).rows in rows]:
            break
    table, rivals = randomness.choice(choices)
    shares = [_shares(look_at(table), rival, playouts, seed) for rival in rivals]
    record = write_record(Game(table, suits)) | {"rivals": rivals, "shares": shares}
    return json.dumps(record, separators=(",", ":"))


def read(path: Path) -> list[Question]:
    questions = []
    for line in path.read_bytes().splitlines():
        facts = json.loads(line)
        rivals = [tuple(map(_play, rival)) for rival in facts["rivals"]]
        questions.append(Question(read_record(line), rivals, facts["shares"]))
    return questions


def report(questions: Sequence[Question]) -> Iterator[str]:
    """Yield a line for each phase, and one for all: the mean loss in points, with its error."""
    losses = [(look_at(each.game.table).rows, 100 * each.loss(each.choice())) for each in questions]
    for name, its_rows in (_PHASES | {"all": tuple(range(6))}).items():
        its = [loss for rows, loss in losses if rows in its_rows]
        if len(its) > 1:
            error = stdev(its) / math.sqrt(len(its))
            yield f"{name}: {len(its)} positions, loses {mean(its):.2f} ± {error:.2f} points"


def _choices(table: Table) -> Iterator[tuple[Table, list[Turn]]]:
    """Play a game by the search, and yield each open position that has rivals, with them."""
    while not table.won:
        sight = look_at(table)
        game = BlindGame(sight, network.sums(sight.suits), random.Random(0))
        lines = selfplay.rivals(game, game.lines(_BUDGET))
        if not (lines[0].gains() or sight.rows):
            return
        # The first rival is the best, and the others lie ever further below it.
        rivals = [_turn(line) for line in lines[: _APART * _RIVALS : _APART]]
        if len(rivals) == _RIVALS and abs(lines[0].worth) < _OPEN * sizes.SCALE:
            yield table, rivals
        table = after_turn(table, rivals[0])


def _play(written: str | list[int]) -> Play:
    return DEAL if isinstance(written, str) else Move(*written)


def _turn(line: Line) -> Turn:
    moves = tuple(Move(*step) for step in line.end.moves())
    return moves if line.gains() else (*moves, DEAL)


def _end(sight: Sight, rival: Turn) -> Sight:
    return sight.moved(*(move for move in rival if move != DEAL))


def _shares(sight: Sight, rival: Turn, playouts: int, seed: str) -> tuple[float, ...]:
    """Play a rival out. All rivals get the same shuffles of the unseen cards."""
    wins = []
    for number in range(playouts):
        randomness = random.Random(f"{seed} {number}")
        game = BlindGame(_end(sight, rival), network.sums(sight.suits), randomness)
        game.go_to(game.columns, deals=DEAL in rival)
        wins.append(selfplay.play(game, _PLAYOUTS, randomness).won)
    return tuple(round(mean(wins[half::2]), 3) for half in (0, 1))
