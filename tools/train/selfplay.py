"""Games for the trainer, on shuffles of its own, so that every numbered deal stays fresh."""

import random
from array import array
from itertools import chain
from typing import NamedTuple

from spider_device.coach import hints
from spider_device.coach.core.costs import Disorder
from spider_device.coach.core.judge import features, rows_feature
from spider_device.coach.core.parts import Sums
from spider_device.coach.core.piles import Pile
from spider_device.coach.sight import look_at
from spider_device.engine import DEAL, Move, Table, deal

_MOST_LINES = 160
_CARDS = 104
# What a lost game can earn for the cards that it has cleared, and again for those it has turned.
_CONSOLATION = 0.1


class Played(NamedTuple):
    """A finished game, as the trainer studies it."""

    # The features of the position at the end of each line that was played.
    ends: list["array[int]"]
    won: bool
    # 1 for a win.
    reward: float


def shuffled(suits: int, seed: str) -> Table:
    """Return an opening table that follows from the seed, and is no numbered deal."""
    table = deal(suits, 1)
    cards = list(chain(table.stock, *table.columns))
    random.Random(seed).shuffle(cards)
    columns = tuple(tuple(cards.pop() for _ in column) for column in table.columns)
    return table._replace(columns=columns, stock=tuple(cards))


def play(suits: int, budget: int, weights: "array[int]", seed: str) -> Played:
    """Play one game with these weights.

    Unlike a player, it follows each line to its end, past the cards that turn, which takes fewer
    searches.
    """
    start = table = shuffled(suits, seed)
    sums = Sums(weights)
    ends = []
    for _ in range(_MOST_LINES):
        sight = look_at(table)
        budget_now = budget if sight.rows else 2 * budget
        found = hints.search(sight, sums, Disorder(), budget_now, hints.QUEUE_STEP[suits])
        # The same position as the table, but with the cards that turn still unseen.
        end = found.start
        for step in found.best.end.moves():
            table = table.play(Move(*step))
            end = found.piles.after(end, *step)
        is_stuck = not found.lines and not sight.rows
        if table.won or is_stuck:
            break
        # The next search starts from the end of such a line, so it is not kept twice.
        only_tidies_for_a_deal = found.lines and sight.rows and not found.gains
        if not only_tidies_for_a_deal:
            ends.append(feature_codes(end, sight.rows))
        if not found.lines:
            table = table.play(DEAL)
    return Played(ends, table.won, _reward(start, table))


def feature_codes(columns: list[Pile], rows: int) -> "array[int]":
    """Return all of a position's features."""
    codes = array("H", [rows_feature(rows)])
    for pile in columns:
        codes.extend(features(pile))
    return codes


def _reward(start: Table, end: Table) -> float:
    """Return what a game earns.

    A lost one earns a little for getting far, or four suits would teach too slowly.
    """
    if end.won:
        return 1
    cards_left = len(end.stock) + sum(len(column) for column in end.columns)
    cleared = 1 - cards_left / _CARDS
    turned = 1 - sum(end.face_down) / sum(start.face_down)
    return _CONSOLATION * (cleared + turned)
