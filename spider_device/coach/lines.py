"""The search behind hints: best first, from the face-up cards.

A card that turns up stays unknown and blocks its column, and the line goes on around it. So a line
that is sure to turn three cards beats one that turns a card and spoils the rest.

Following the best line always ends. A position's place in the queue, and a line's value, depend
only on the cards and on the line's length, and the budget counts each position once. So after the
line's first move, the search expands nothing before the line's end that it did not expand before,
and finds that end again, one move nearer. The best value therefore rises with every move, until a
card turns up, a run is finished or a row is dealt. Keep those rules, and values must be integers.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Any

from spider_device.coach.judgement import Judge, worth
from spider_device.coach.piles import Pile, Piles
from spider_device.engine.cards import KING
from spider_device.engine.table import Move

# A move's length before and after a card has turned: what can wait is better done knowing the card.
_SEEING, _BLIND = 3, 1
# What length costs in a line's value, against worth.
_VALUE_STEP = 14
# These outweigh the network: make all useful moves before dealing.
_WON, _TURNS_A_CARD, _JOIN_LEFT_UNMADE = 10**9, 10**7, 10**5

# The first move, the way before the last move, and the last move. None is no move at all.
_Way = Any


def best_lines(
    piles: Piles, start: list[Pile], judge: Judge, budget: int, queue_step: int
) -> tuple[list[list[Move]], bool]:
    """For each first move, its best line, if that beats standing still. The best comes first.

    Also whether that one turns a card. `queue_step` is what length costs in the queue, against the
    piles' own costs.
    """
    key = sum(pile.key for pile in start)
    # Cost, key, length, whether a card has turned, the columns before the last move, the two that
    # it changed, and the way.
    queue: list[tuple[Any, ...]] = [(0, key, 0, False, start, start[0], start[0], None)]
    lengths, counted = {key: 0}, set()
    best: dict[tuple[int, int, int] | None, tuple[int, _Way]] = {}
    nothing = (-_WON, None)
    while queue:
        cost, key, length, turned, columns, rest, more, way = heappop(queue)
        if lengths[key] < length:
            continue
        new = key not in counted
        if new and budget <= 0:
            break
        counted.add(key)
        first = None
        if way:
            first, _, (source, target, _) = way
            columns = columns.copy()
            columns[source], columns[target] = rest, more
        by_rank: list[tuple[int, ...]] = [()] * (KING + 2)
        for index, pile in enumerate(columns):
            by_rank[pile.rank] += (index,)
        empty = tuple(index for index in by_rank[0] if not columns[index].cards)
        sums = judge.sums(columns)
        value = _WON if len(empty) == len(columns) else worth(sums, turned) + _TURNS_A_CARD * turned
        value -= _VALUE_STEP * length
        to_beat = best.get(first, nothing)[0]
        if value > to_beat and not turned and _can_join(piles, columns):
            value -= _JOIN_LEFT_UNMADE
        if value > to_beat:
            best[first] = (value, way)
        step = _BLIND if turned else _SEEING
        work, length, cost, empty = 3, length + step, cost + queue_step * step, empty[:1]
        for source, pile in enumerate(columns):
            lifts = pile.lifts or piles.lifts(pile)
            for rank, count, name, rest in lifts:
                targets = by_rank[rank]
                if empty and count == len(lifts) and count < len(pile.cards):
                    targets += empty
                for target in targets:
                    work += 1
                    onto = columns[target]
                    more = onto.plus.get(name) or piles.add(onto, name)
                    reached = key + rest.key - pile.key + more.key - onto.key
                    if lengths.get(reached, _WON) <= length:
                        continue
                    lengths[reached] = length
                    move = (source, target, count)
                    further = (first or move, way, move)
                    after = cost + rest.cost - pile.cost + more.cost - onto.cost
                    turns = rest.down < pile.down or more.down < onto.down
                    if turns:
                        # Judged at once, since the queue may never get to it.
                        then = sums + judge[rest] - judge[pile] + judge[more] - judge[onto]
                        value = worth(then, True) + _TURNS_A_CARD - _VALUE_STEP * length
                        if value > best.get(further[0], nothing)[0]:
                            best[further[0]] = (value, further)
                    blind = turned or turns
                    heappush(queue, (after, reached, length, blind, columns, rest, more, further))
        budget -= work * new
    standing = best.pop(None)[0]
    ranked = sorted(best.values(), key=lambda end: -end[0])
    lines = [_line(way) for value, way in ranked if value > standing]
    return lines, bool(lines) and ranked[0][0] > _TURNS_A_CARD // 2


def _can_join(piles: Piles, columns: Sequence[Pile]) -> bool:
    """Whether a whole run can go onto its own suit."""
    free = {pile.cards[-1] for pile in columns if pile.rank}
    return any(
        pile.cards[-1] + len(pile.lifts or piles.lifts(pile)) in free
        for pile in columns
        if pile.rank
    )


def _line(way: _Way) -> list[Move]:
    line = []
    while way:
        _, way, move = way
        line.append(Move(*move))
    return line[::-1]
