"""Games for the trainer, on shuffles of its own, so that every numbered deal stays fresh."""

import random
from array import array
from typing import NamedTuple

from spider_device.coach import hints
from spider_device.coach.core.costs import Disorder
from spider_device.coach.core.judge import features, rows_feature
from spider_device.coach.core.parts import Sums
from spider_device.coach.sight import look_at
from spider_device.engine import DEAL, Move, Table, deal

_MOST_LINES = 160


class Played(NamedTuple):
    # The features of the position at the end of each line that was played.
    ends: list["array[int]"]
    won: bool
    reward: float


def shuffled(suits: int, seed: str) -> Table:
    table = deal(suits, 1)
    cards = list(sum(table.columns, table.stock))
    random.Random(seed).shuffle(cards)
    columns = tuple(tuple(cards.pop() for _ in column) for column in table.columns)
    return table._replace(columns=columns, stock=tuple(cards))


def play(suits: int, budget: int, weights: "array[int]", seed: str) -> Played:
    """It follows each line to its end, past the cards that turn, which takes fewer searches."""
    table, sums, ends = shuffled(suits, seed), Sums(weights), []
    hidden_at_first = sum(table.face_down)
    for _ in range(_MOST_LINES):
        sight = look_at(table)
        moves = budget if sight.rows else 2 * budget
        found = hints.search(sight, sums, Disorder(), moves, hints.QUEUE_STEP[suits])
        end = found.start
        for step in found.best.end.moves():
            table, end = table.play(Move(*step)), found.piles.after(end, *step)
        if table.won or not (found.lines or sight.rows):
            break
        if found.gains or not (found.lines and sight.rows):
            ends.append(array("H", sum(map(features, end), [rows_feature(sight.rows)])))
        if not found.lines:
            table = table.play(DEAL)
    # A lost game earns a little for getting far, or four suits would teach too slowly.
    cleared = 1 - sum(map(len, table.columns), len(table.stock)) / 104
    turned = 1 - sum(table.face_down) / hidden_at_first
    return Played(ends, table.won, 1 if table.won else 0.1 * (cleared + turned))
