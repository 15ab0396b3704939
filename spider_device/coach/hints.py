"""Hints: a best-first search from the face-up cards, up to the next card turned.

Following them always ends. A position's place in the queue depends only on its cards and on the
number of moves to it, and the budget counts each position once. So after the first move of the best
line, the search expands nothing before that line's end that it did not expand before, and finds
that end again, one move nearer. The best value therefore rises with every hint, until a card turns
up, a run is finished or a row is dealt. Keep those two rules, and values must be whole numbers.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any, NamedTuple

from spider_device.coach.judgement import Judge
from spider_device.coach.piles import UNSEEN, Pile, Piles, interning, numbers
from spider_device.coach.reasons import reason
from spider_device.coach.sight import Sight, look_at
from spider_device.engine import Game
from spider_device.engine.cards import KING
from spider_device.engine.table import DEAL, Move, Play

# Moves to look at, by suit count. It is not a time, so that every machine gives the same hint.
_BUDGET = {1: 40_000, 2: 26_000, 4: 26_000}
_MOST_HINTS = 5


class Hint(NamedTuple):
    move: Play
    # A text key under [hint], and the number of moves until it comes true.
    reason: str
    moves: int = 1


def hints(sight: Sight) -> list[Hint]:
    """The best first. Empty when there is nothing to advise."""
    judge = Judge(sight)
    with interning(judge.column) as piles:
        columns = [
            piles.get((UNSEEN,) * down + numbers(cards), down)
            for cards, down in zip(sight.face_up, sight.face_down, strict=True)
        ]
        budget = _BUDGET[sight.suits] * (1 if sight.rows else 2)
        lines = _best_lines(piles, columns, judge, budget)[:_MOST_HINTS]
        found = [Hint(line[0], *reason(piles, columns, line)) for line in lines]
    return [*found, Hint(DEAL, "deal_anyway" if found else "deal")] if sight.rows else found


def follow(game: Game) -> Iterator[Hint]:
    """Plays the best hint until there is none."""
    while found := hints(look_at(game.table)):
        game.play(found[0].move)
        yield found[0]


def _best_lines(piles: Piles, start: list[Pile], judge: Judge, budget: int) -> list[list[Move]]:
    """For each first move, its best line, if that beats standing still."""
    key = sum(pile.key for pile in start)
    # Cost, key, depth, the columns before the move, the move, and the way to them.
    queue: list[tuple[Any, ...]] = [(0, key, 0, start, 0, 0, 0, start[0], start[0], None)]
    depths, counted, step = {key: 0}, set(), judge.step
    best: dict[tuple[int, int, int] | None, tuple[int, int, Any]] = {}
    while queue:
        cost, key, depth, before, source, target, count, rest, more, way = heappop(queue)
        if depths[key] < depth:
            continue
        new = key not in counted
        if new and budget <= 0:
            break
        counted.add(key)
        columns = before.copy()
        columns[source], columns[target] = rest, more
        first = way[0] if way else (source, target, count) if depth else None
        way = (first, way, source, target, count) if depth else None
        by_rank: list[tuple[int, ...]] = [()] * (KING + 2)
        for index, pile in enumerate(columns):
            by_rank[pile.rank] += (index,)
            if pile.lifts is None:
                piles.lifts(pile)
        bare = by_rank[0]
        empty = tuple(index for index in bare if not columns[index].cards) if bare else ()
        turns = len(bare) > len(empty)
        value = cost - round((judge.turning if turns else judge.resting)(columns, len(empty)))
        if first not in best or value < best[first][0]:
            best[first] = (value, depth, way)
        work, depth, cost, empty = 3, depth + 1, cost + step, empty[:1]
        for source, pile in enumerate(() if turns else columns):
            lifts = pile.lifts
            for rank, count, name, rest in lifts:
                targets = by_rank[rank]
                if empty and count == len(lifts) and count < len(pile.cards):
                    targets += empty
                for target in targets:
                    work += 1
                    onto = columns[target]
                    more = onto.plus.get(name) or piles.add(onto, name)
                    reached = key + rest.key - pile.key + more.key - onto.key
                    if depths.get(reached, 999) > depth:
                        depths[reached] = depth
                        after = cost + rest.cost - pile.cost + more.cost - onto.cost
                        entry = (
                            after,
                            reached,
                            depth,
                            columns,
                            source,
                            target,
                            count,
                            rest,
                            more,
                            way,
                        )
                        heappush(queue, entry)
        budget -= work * new
    standing = best.pop(None)[0]
    ranked = sorted(best.values(), key=lambda end: end[:2])
    return [_line(way) for value, _, way in ranked if value < standing]


def _line(way: Any) -> list[Move]:
    line = []
    while way:
        _, way, *move = way
        line.append(Move(*move))
    return line[::-1]
