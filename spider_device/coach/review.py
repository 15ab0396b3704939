"""A game, reviewed from its face-up cards: the chance of winning, bad luck and mistakes."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from spider_device.coach import hints, network
from spider_device.coach.core.costs import Disorder
from spider_device.coach.plans import Hint
from spider_device.coach.sight import Sight, look_at
from spider_device.engine import DEAL, Move, Table
from spider_device.engine.game import Turn, after_turn

# Mistakes to name, and suspects to try with the coach's whole budget.
_NAMED, _TRIED = 3, 8
# A smaller drop in the network's log-odds is a matter of taste.
_LEAST_DROP = 0.06
_LEAST_BAD_LUCK = 0.05


class Drop(NamedTuple):
    # The turn's number, from 1.
    turn: int
    # The chance of winning that was lost, and what was left.
    cost: float
    left: float
    # For a mistake: the coach's plan from the same position. Bad luck has none.
    better: Hint | None = None


class Review(NamedTuple):
    # For the start, and after each turn.
    chances: tuple[float, ...] = ()
    # Each has the costliest first.
    bad_luck: tuple[Drop, ...] = ()
    mistakes: tuple[Drop, ...] = ()


def review(start: Table, turns: Sequence[Turn]) -> Iterator[Review]:
    """Ever fuller reviews. The last is the whole."""
    game = _Game(start, turns)
    chances: list[float] = []
    for sight in game.sights:
        chances.append(game.chance(sight))
        yield Review(tuple(chances))
    luck, suspects = [], []
    for at, turn in enumerate(turns):
        sight, left = game.sights[at], chances[at + 1]
        before, after = game.outlook(sight), game.outlook(game.sights[at + 1])
        if game.shows_a_card(at):
            # What the choice was worth before the card was seen. The rest is luck.
            after = _rating(sight, turn, hints.CHANCE_BUDGET)
            expected = min(_chance(sight, after), chances[at])
            luck.append(Drop(at + 1, round(expected - left, 4), left))
        if chances[at] and (drop := game.drop(at, before, after, dead_end=not left)):
            suspects.append(drop)
        yield Review(tuple(chances))
    luck = _costliest_first([drop for drop in luck if drop.cost >= _LEAST_BAD_LUCK])
    found, tried = Review(tuple(chances), tuple(luck)), 0
    for suspect in _costliest_first(suspects):
        yield found
        at, named = suspect.turn - 1, found.mistakes
        if tried == _TRIED or (len(named) == _NAMED and 2 * suspect.cost < named[-1].cost):
            break
        if game.was_advised(at):
            continue
        tried += 1
        if mistake := game.mistake(at, dead_end=not chances[at + 1]):
            found = found._replace(mistakes=tuple(_costliest_first([*named, mistake])[:_NAMED]))
    yield found


class _Game:
    def __init__(self, start: Table, turns: Sequence[Turn]) -> None:
        tables = accumulate(turns, after_turn, initial=start)
        self.sights, self._turns = list(map(look_at, tables)), turns
        self.outlook = cache(hints.outlook)
        self.chance = cache(lambda sight: hints.chance(sight, self.outlook))
        self._hint = cache(lambda sight: next(iter(hints.hints(sight, most=1)), None))

    def shows_a_card(self, at: int) -> bool:
        before, after = self.sights[at : at + 2]
        return (before.face_down, before.rows) != (after.face_down, after.rows)

    def was_advised(self, at: int) -> bool:
        """By a fresh hint, or by plans that were followed since a card was last shown."""
        if (hint := self._hint(self.sights[at])) and hint.move == self._turns[at][0]:
            return True
        place = next((each + 1 for each in reversed(range(at)) if self.shows_a_card(each)), 0)
        while place < at and (hint := self._hint(self.sights[place])):
            for move in hint.plan:
                if self._turns[place] != (move,):
                    return False
                if place == at:
                    return True
                place += 1
        return False

    def mistake(self, at: int, *, dead_end: bool) -> Drop | None:
        sight, hint = self.sights[at], self._hint(self.sights[at])
        if not hint:
            return None
        # The plan is part of the way already, so what follows it needs less search.
        better = _rating(sight, hint.plan, hints.BUDGET[sight.suits] // 4)
        chosen = _rating(sight, self._turns[at], hints.BUDGET[sight.suits] // 2)
        drop = self.drop(at, better, chosen, dead_end=dead_end)
        return drop and drop._replace(better=hint)

    def drop(self, at: int, better: float, chosen: float, *, dead_end: bool) -> Drop | None:
        """What the choice cost, from the log-odds with it and without. None if it is no matter."""
        sight, is_fatal = self.sights[at], dead_end and not self.shows_a_card(at)
        if DEAL in self._turns[at]:
            # No later move can make up for a deal, so any loss by one is real. The network has
            # never dealt while a move would turn a card, and is no judge of that.
            matters = better > chosen or _gains_at_once(sight)
        else:
            matters = better - chosen > _LEAST_DROP
        if not (matters or is_fatal):
            return None
        left = 0 if is_fatal else _chance(sight, chosen)
        return Drop(at + 1, max(round(_chance(sight, better) - left, 6), 1e-6), left)


def _rating(sight: Sight, turn: Turn, budget: int) -> float:
    """The log-odds after these moves and the best that can follow, with no new card seen."""
    steps = [move for move in turn if isinstance(move, Move)]
    sums, step = network.for_play(sight.suits), hints.QUEUE_STEP[sight.suits]
    found = hints.search(sight, sums, Disorder(), 0 if DEAL in turn else budget, step, steps)
    lines = (found.standing, *found.lines)
    return max(hints.log_odds(sight, [*steps, *line.end.moves()]) for line in lines)


def _gains_at_once(sight: Sight) -> bool:
    return hints.search(sight, network.for_play(sight.suits), Disorder(), 1, 0).gains


def _chance(sight: Sight, log_odds: float) -> float:
    return network.shipped(sight.suits).chance(log_odds, sight.rows)


def _costliest_first(drops: list[Drop]) -> list[Drop]:
    return sorted(drops, key=lambda drop: -drop.cost)
