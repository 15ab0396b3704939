"""Hints: the first moves of the best lines, each with its reason."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from spider_device.coach.judgement import Judge
from spider_device.coach.lines import best_lines
from spider_device.coach.piles import UNSEEN, Cost, Pile, interning, numbers
from spider_device.coach.reasons import reason
from spider_device.coach.shape import burial, disorder
from spider_device.coach.sight import Sight, look_at
from spider_device.engine import Game
from spider_device.engine.table import DEAL, Move, Play

# Moves to look at, by suit count. It is not a time, so that every machine gives the same hint.
_BUDGET = {1: 18_000, 2: 12_000, 4: 12_000}
# The lower, the deeper the search goes before it widens. More suits need longer lines.
_QUEUE_STEP, _DIGGING_STEP = {1: 25, 2: 13, 4: 7}, 12
_MOST_HINTS = 5


class Hint(NamedTuple):
    move: Play
    # A text key under [hint], and the number of moves until it comes true.
    reason: str
    moves: int = 1


def hints(sight: Sight) -> list[Hint]:
    """The best first. Empty when there is nothing to advise."""
    budget = _BUDGET[sight.suits] * (1 if sight.rows else 2)
    found, turns = _search(sight, disorder, budget, _QUEUE_STEP[sight.suits])
    if sight.rows:
        return [*found, Hint(DEAL, "deal_anyway" if found else "deal")]
    return found if turns else _dig(sight, budget) or found


def _dig(sight: Sight, budget: int) -> list[Hint]:
    """Empty columns give so many ways to tidy that a buried card may be missed: try each column.

    A search that has found a card finds it again after the next move, so this can't go in circles.
    """
    columns = zip(sight.face_up, sight.face_down, strict=True)
    aims = sorted({(down, numbers(cards)[0]) for cards, down in columns if down})
    for aim in aims:
        found, turns = _search(sight, partial(burial, aim), budget // len(aims), _DIGGING_STEP)
        if turns:
            return found
    return []


def _search(sight: Sight, cost: Cost, budget: int, step: int) -> tuple[list[Hint], bool]:
    """The hints, and whether the best one leads to a card turning up."""
    with interning(cost) as piles:
        columns = [
            piles.get((UNSEEN,) * down + numbers(cards), down)
            for cards, down in zip(sight.face_up, sight.face_down, strict=True)
        ]
        lines, turns = best_lines(piles, columns, Judge(sight.suits, sight.rows), budget, step)
        lines = _soundest_first(columns, lines)[:_MOST_HINTS]
        return [Hint(line[0], *reason(piles, columns, line)) for line in lines], turns


def follow(game: Game) -> Iterator[Hint]:
    """Plays the best hint until there is none."""
    while found := hints(look_at(game.table)):
        game.play(found[0].move)
        yield found[0]


def _soundest_first(columns: Sequence[Pile], lines: list[list[Move]]) -> list[list[Move]]:
    """When it is time to turn a card: build in one suit, then dig where most are hidden."""

    def soundness(line: list[Move]) -> tuple[bool, int] | None:
        source, target, count = line[0]
        given, onto = columns[source], columns[target].cards
        if not (given.down and onto and count == len(given.cards) - given.down):
            return None
        return onto[-1] == given.cards[-count] + 1, given.down

    if not lines or not soundness(lines[0]):
        return lines
    # Only a move that is planned anyway, or is an either-or: any other may spoil the plan.
    plan, first = {move[:2] for move in lines[0]}, lines[0][0]
    rivals = [
        line
        for line in lines
        if line[0][:2] in plan or line[0].source == first.source or line[0].target == first.target
    ]
    soundest = max(rivals, key=lambda line: soundness(line) or (False, 0))
    return [soundest, *(line for line in lines if line is not soundest)]
