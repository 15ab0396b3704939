"""A game, reviewed from its face-up cards: the chance of winning, bad luck and mistakes."""

from collections.abc import Generator, Iterator, Sequence
from functools import cache, partial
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
# A smaller fall in the chance of winning is not called bad luck.
_LEAST_BAD_LUCK = 0.05
# No mistake is said to cost nothing.
_LEAST_COST = 1e-6


class Drop(NamedTuple):
    """A fall in the chance of winning, by a mistake or by bad luck."""

    # The turn's number, from 1.
    turn: int
    # The chance of winning that was lost, and what was left.
    cost: float
    left: float
    # For a mistake: the coach's plan from the same position. Bad luck has none.
    better: Hint | None = None


class Review(NamedTuple):
    """What is known of a game so far."""

    # For the start, and after each turn.
    chances: tuple[float, ...] = ()
    # Each has the costliest first.
    bad_luck: tuple[Drop, ...] = ()
    mistakes: tuple[Drop, ...] = ()


def review(start: Table, turns: Sequence[Turn]) -> Iterator[Review]:
    """Ever fuller reviews, with little work between two of them. The last is the whole."""
    reviewer = _Reviewer(start, turns)
    yield from reviewer.find_chances()
    yield from reviewer.find_bad_luck_and_suspects()
    yield from reviewer.try_suspects()
    yield reviewer.found


class _Reviewer:
    """Reviews one game in three stages, each of which yields `found` as it goes.

    A turn is named by its index, `at`. That is also the index of the sight before it.
    """

    def __init__(self, start: Table, turns: Sequence[Turn]) -> None:
        self._turns = turns
        self._sights = [look_at(table) for table in accumulate(turns, after_turn, initial=start)]
        self._outlook = cache(hints.outlook)
        self._chance = cache(partial(hints.chance, outlook=self._outlook))
        self._best_hint = cache(_best_hint)
        # The turns that a short search takes for mistakes, the costliest first.
        self._suspects: tuple[Drop, ...] = ()
        self.found = Review()

    def find_chances(self) -> Iterator[Review]:
        for sight in self._sights:
            self.found = Review((*self.found.chances, self._chance(sight)))
            yield self.found

    def find_bad_luck_and_suspects(self) -> Iterator[Review]:
        """Split each turn's fall into what the choice cost, and what a new card did."""
        chances = self.found.chances
        bad_luck, suspects = [], []
        for at, turn in enumerate(self._turns):
            sight, left = self._sights[at], chances[at + 1]
            if self._shows_a_card(at):
                # What the choice was worth before the card was seen. The rest is luck.
                chosen = _rating(sight, turn, hints.CHANCE_BUDGET)
                expected = min(_as_chance(sight, chosen), chances[at])
                fall = round(expected - left, 4)
                if fall >= _LEAST_BAD_LUCK:
                    bad_luck.append(Drop(at + 1, fall, left))
            else:
                chosen = self._outlook(self._sights[at + 1])
            if chances[at] > 0 and (drop := self._drop(at, self._outlook(sight), chosen)):
                suspects.append(drop)
            yield self.found
        self.found = self.found._replace(bad_luck=_costliest_first(bad_luck))
        self._suspects = _costliest_first(suspects)

    def try_suspects(self) -> Iterator[Review]:
        """Try the costliest suspects with a longer search, and name those that stand."""
        tried = 0
        for suspect in self._suspects:
            yield self.found
            if tried == _TRIED or self._is_too_slight(suspect):
                break
            at = suspect.turn - 1
            was_advised = yield from self._was_advised(at)
            if was_advised:
                continue
            tried += 1
            if mistake := self._mistake(at):
                mistakes = _costliest_first([*self.found.mistakes, mistake])
                self.found = self.found._replace(mistakes=mistakes[:_NAMED])

    def _is_too_slight(self, suspect: Drop) -> bool:
        """Whether it would not be named, even if it cost twice what it seems to."""
        named = self.found.mistakes
        return len(named) == _NAMED and 2 * suspect.cost < named[-1].cost

    def _shows_a_card(self, at: int) -> bool:
        before, after = self._sights[at], self._sights[at + 1]
        return before.face_down != after.face_down or before.rows != after.rows

    def _was_advised(self, at: int) -> Generator[Review, None, bool]:
        """Whether a fresh hint gave the turn, or plans followed since a card was last shown.

        That can take many hints, so it yields after each.
        """
        hint = self._best_hint(self._sights[at])
        if hint and hint.move == self._turns[at][0]:
            return True
        index = at
        while index > 0 and not self._shows_a_card(index - 1):
            index -= 1
        while index < at and (hint := self._best_hint(self._sights[index])):
            yield self.found
            for move in hint.plan:
                if self._turns[index] != (move,):
                    return False
                if index == at:
                    return True
                index += 1
        return False

    def _mistake(self, at: int) -> Drop | None:
        """The turn as a mistake, if the coach's plan from the same position does better."""
        sight = self._sights[at]
        hint = self._best_hint(sight)
        if not hint:
            return None
        budget = hints.BUDGET[sight.suits]
        # The plan is part of the way already, so what follows it needs less search.
        better = _rating(sight, hint.plan, budget // 4)
        chosen = _rating(sight, self._turns[at], budget // 2)
        drop = self._drop(at, better, chosen)
        return drop._replace(better=hint) if drop else None

    def _drop(self, at: int, better: float, chosen: float) -> Drop | None:
        """What a turn cost, from the log-odds without it and with it. None if it is no matter."""
        sight = self._sights[at]
        # It led to a dead end, and no new card is to blame.
        is_fatal = self.found.chances[at + 1] == 0 and not self._shows_a_card(at)
        if DEAL in self._turns[at]:
            # No later move can make up for a deal, so any loss by one is real. The network has
            # never dealt while a move would turn a card, and is no judge of that.
            matters = better > chosen or _gains_at_once(sight)
        else:
            matters = better - chosen > _LEAST_DROP
        if not (matters or is_fatal):
            return None
        left = 0 if is_fatal else _as_chance(sight, chosen)
        cost = round(_as_chance(sight, better) - left, 6)
        return Drop(at + 1, max(cost, _LEAST_COST), left)


def _best_hint(sight: Sight) -> Hint | None:
    advice = hints.hints(sight, most=1)
    return advice[0] if advice else None


def _rating(sight: Sight, turn: Turn, budget: int) -> float:
    """The log-odds after these moves and the best that can follow, with no new card seen."""
    steps = [move for move in turn if isinstance(move, Move)]
    if DEAL in turn:
        # Nothing can follow a deal without seeing its cards.
        budget = 0
    sums, step = network.for_play(sight.suits), hints.QUEUE_STEP[sight.suits]
    found = hints.search(sight, sums, Disorder(), budget, step, after=steps)
    lines = (found.standing, *found.lines)
    return max(hints.log_odds(sight, [*steps, *line.end.moves()]) for line in lines)


def _gains_at_once(sight: Sight) -> bool:
    """Whether a single move turns a card or finishes a run."""
    sums = network.for_play(sight.suits)
    return hints.search(sight, sums, Disorder(), budget=1, step=0).gains


def _as_chance(sight: Sight, log_odds: float) -> float:
    return network.shipped(sight.suits).chance(log_odds, sight.rows)


def _costliest_first(drops: list[Drop]) -> tuple[Drop, ...]:
    return tuple(sorted(drops, key=lambda drop: drop.cost, reverse=True))
