"""A game, reviewed from its face-up cards: the chance of winning, and what moved it.

Each turn is split in two. The choice takes the chance from where it was to what the turn is worth
before any new card is seen. Luck takes it from there to where it is afterwards.
"""

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from spider_device.coach import chances, hints
from spider_device.coach.grading import Mark
from spider_device.coach.obvious import obvious_move
from spider_device.coach.sight import look_at
from spider_device.coach.skills import UNTESTED, Skills
from spider_device.coach.verdicts import best_hint, judge
from spider_device.coach.why import Why
from spider_device.engine import Table
from spider_device.engine.game import Turn, after_turn
from spider_device.engine.table import Play

# The least change in the chance of winning that is named. A smaller is often none when played out.
LEAST_COST = 0.05
# A move is a good one if the obvious one would have cost this much.
_LEAST_CREDIT = 0.08
# How many mistakes and good moves are named, and how many of each get a long search.
_NAMED = 3
_MISTAKES_TRIED, _GOOD_MOVES_TRIED = 6, 3
# Accuracy is counted in log-odds, which a slip costs as much of in a lucky game as in a lost one.
# A smaller slip is a matter of taste, and no single one counts for more than the greatest.
_LEAST_SLIP, _GREATEST_SLIP = 0.1, 1.5
# The accuracy falls by a factor of e for each such mean slip.
_SLIP_SCALE = 0.2
# A short search finds slips in the coach's own moves too. So many are looked into, unless so many
# of them turn out to be the player's own.
_SLIPS_TRIED, _OWN_SLIPS_TRIED = 8, 2


class Moment(NamedTuple):
    """A turn's choice or its luck, with the chance of winning without it and with it."""

    # The turn's number, from 1.
    turn: int
    before: float
    after: float
    # Only for a mistake: what was wrong with it.
    why: Why | None = None
    # Only for a good move: the obvious one. `before` is then the chance that it would have left.
    obvious: Play | None = None

    @property
    def size(self) -> float:
        """How much the chance of winning changed, either way."""
        return round(abs(self.after - self.before), 4)


class Review(NamedTuple):
    """What is known of a game so far. Each kind of moment has the largest first."""

    # The chance of winning at the start, and after each turn.
    chances: tuple[float, ...] = ()
    mistakes: tuple[Moment, ...] = ()
    good_moves: tuple[Moment, ...] = ()
    bad_luck: tuple[Moment, ...] = ()
    good_luck: tuple[Moment, ...] = ()
    # From 0 to 100, once the review is whole.
    accuracy: int | None = None
    # One for each turn, once the review is whole.
    verdicts: tuple[Mark, ...] = ()
    skills: Skills = UNTESTED


def review(start: Table, turns: Sequence[Turn]) -> Iterator[Review]:
    """Yield ever fuller reviews, with little work between two of them. The last is the whole."""
    reviewer = _Reviewer(start, turns)
    yield from reviewer.find_chances()
    yield from reviewer.part_choice_from_luck()
    yield from reviewer.find_mistakes()
    yield from reviewer.find_good_moves()
    yield from reviewer.find_accuracy()
    wrong = {mistake.turn - 1 for mistake in reviewer.found.mistakes}
    marks = (Mark.MISTAKE if at in wrong else Mark.GOOD for at in range(len(turns)))
    yield reviewer.found._replace(verdicts=tuple(marks))


class _Reviewer:
    """Reviews one game in stages, each of which yields `found` as it goes.

    A turn is named by its index, `at`. That is also the index of the sight before it.
    """

    def __init__(self, start: Table, turns: Sequence[Turn]) -> None:
        self._turns = turns
        self._sights = [look_at(table) for table in accumulate(turns, after_turn, initial=start)]
        self._prospect = cache(chances.prospect)
        # For each turn, what its choice did.
        self._choices: list[Moment] = []
        self.found = Review()

    def find_chances(self) -> Iterator[Review]:
        """Find the chance of winning at the start, and after each turn."""
        for sight in self._sights:
            self.found = Review((*self.found.chances, self._prospect(sight).chance))
            yield self.found

    def part_choice_from_luck(self) -> Iterator[Review]:
        """Split each turn's change of the chance into its choice and its luck."""
        luck = []
        for at, turn in enumerate(self._turns):
            before, after = self.found.chances[at : at + 2]
            chosen = after
            if self._shows_a_card(at):
                chosen = min(chances.after_choosing(self._sights[at], turn).chance, before)
                luck.append(Moment(at + 1, chosen, after))
            self._choices.append(Moment(at + 1, before, chosen))
            yield self.found
        self.found = self.found._replace(
            bad_luck=_largest_first(each for each in luck if each.after < each.before),
            good_luck=_largest_first(each for each in luck if each.after > each.before),
        )

    def find_mistakes(self) -> Iterator[Review]:
        """Name the costliest choices that a long search finds costly too."""
        suspects = _largest_first(each for each in self._choices if each.after < each.before)
        for suspect in suspects[:_MISTAKES_TRIED]:
            at = suspect.turn - 1
            if (yield from self._was_advised(at)):
                continue
            loss, why = judge(self._sights[at], self._turns[at])
            if loss >= LEAST_COST:
                mistakes = (*self.found.mistakes, suspect._replace(why=why))
                self.found = self.found._replace(mistakes=mistakes)
            if len(self.found.mistakes) == _NAMED:
                return

    def find_good_moves(self) -> Iterator[Review]:
        """Name the choices that lost nothing, where the obvious move would have lost much."""
        hopefuls = []
        for at, choice in enumerate(self._choices):
            sight = self._sights[at]
            obvious = obvious_move(sight)
            is_sound = choice.after > choice.before - LEAST_COST / 2
            if obvious and obvious not in self._turns[at] and is_sound and self._is_fresh(at):
                left = chances.after_choosing(sight, (obvious,)).chance
                hopefuls.append(Moment(at + 1, left, choice.after, obvious=obvious))
                yield self.found
        rises = (each for each in hopefuls if each.after - each.before >= _LEAST_CREDIT)
        good = []
        for hopeful in _largest_first(rises)[:_GOOD_MOVES_TRIED]:
            assert hopeful.obvious
            sight = self._sights[hopeful.turn - 1]
            budget = hints.BUDGET[sight.suits] // 2
            left = chances.after_choosing(sight, (hopeful.obvious,), budget).chance
            if hopeful.after - left >= _LEAST_CREDIT:
                good.append(hopeful._replace(before=left))
            yield self.found
        self.found = self.found._replace(good_moves=_largest_first(good))

    def find_accuracy(self) -> Iterator[Review]:
        """Find the accuracy, from the mean slip of the choices that the coach did not advise."""
        # In a game that is proved lost, no move is better than another.
        slips = {choice.turn - 1: _slip(choice) for choice in self._choices if choice.before}
        own = 0
        for at in sorted(slips, key=lambda at: slips[at], reverse=True)[:_SLIPS_TRIED]:
            if not slips[at] or own == _OWN_SLIPS_TRIED:
                break
            if (yield from self._was_advised(at)):
                slips[at] = 0
            else:
                own += 1
        mean = sum(slips.values()) / max(len(slips), 1)
        self.found = self.found._replace(accuracy=round(100 * math.exp(-mean / _SLIP_SCALE)))

    def _shows_a_card(self, at: int) -> bool:
        before, after = self._sights[at], self._sights[at + 1]
        return before.face_down != after.face_down or before.rows != after.rows

    def _is_fresh(self, at: int) -> bool:
        """Return whether the turn is the first to pass over its obvious move.

        A plan of several moves then earns only one credit.
        """
        if at == 0 or self._shows_a_card(at - 1):
            return True
        return obvious_move(self._sights[at]) != obvious_move(self._sights[at - 1])

    def _was_advised(self, at: int) -> Generator[Review, None, bool]:
        """Return whether the hints would have given this turn.

        A fresh hint counts, and so do plans that were followed since a card was last shown. That
        can take many hints, so it yields before each.
        """
        yield self.found
        hint = best_hint(self._sights[at])
        if hint and hint.move == self._turns[at][0]:
            return True
        index = at
        while index > 0 and not self._shows_a_card(index - 1):
            index -= 1
        while index < at and (hint := best_hint(self._sights[index])):
            yield self.found
            for move in hint.plan:
                if self._turns[index] != (move,):
                    return False
                if index == at:
                    return True
                index += 1
        return False


def _slip(choice: Moment) -> float:
    """Return what a choice takes from the accuracy."""
    if not choice.after:
        # A dead end costs what there was left to lose.
        return min(choice.before / LEAST_COST, 1) * _GREATEST_SLIP
    lost = _log_odds(choice.before) - _log_odds(choice.after)
    return min(lost, _GREATEST_SLIP) if lost > _LEAST_SLIP else 0


def _log_odds(chance: float) -> float:
    chance = min(chance, 0.999)
    return math.log(chance / (1 - chance))


def _largest_first(moments: Iterable[Moment]) -> tuple[Moment, ...]:
    """Return the moments that are large enough to name, the largest first."""
    large = (moment for moment in moments if moment.size >= LEAST_COST)
    return tuple(sorted(large, key=lambda moment: moment.size, reverse=True))
