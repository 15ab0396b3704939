"""A game, reviewed from its face-up cards: the chance of winning, and what moved it.

Each turn is split in two. The choice takes the chance from where it was to what the turn is worth
before any new card is seen. Luck takes it from there to where it is afterwards.
"""

from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from spider_device.coach import chances, grading, hints
from spider_device.coach.choices import Choice
from spider_device.coach.detours import straightened
from spider_device.coach.grading import LEAST_COST, Decision, Grade
from spider_device.coach.idle import Idle, why_idle
from spider_device.coach.obvious import obvious_move
from spider_device.coach.resuming import remembered
from spider_device.coach.sight import look_at
from spider_device.coach.skills import UNTESTED, Kind, Skills
from spider_device.coach.verdicts import best_hint, is_borne_out, judge
from spider_device.coach.why import Why
from spider_device.engine import Game, Table
from spider_device.engine.game import Turn, after_turn
from spider_device.engine.table import Play, hide_the_same, hides_cards

# A move is a good one if the obvious one would have cost this much.
_LEAST_CREDIT = 0.08
# How many good moves and slips get a long search, the largest first. Few games have more slips.
_GOOD_MOVES_TRIED, _SLIPS_TRIED = 3, 60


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
    # From 0 to 100. None until the review is whole, and in a game of too few decisions.
    accuracy: int | None = None
    # One for each turn, once the review is whole.
    verdicts: tuple[Grade, ...] = ()
    skills: Skills = UNTESTED
    # The number of each turn that missed a skill, with that skill.
    misses: tuple[tuple[int, Kind], ...] = ()
    # The number of each idle turn, with the reason.
    idle: tuple[tuple[int, Idle], ...] = ()


def review(start: Table, turns: Sequence[Turn], hinted: Collection[int] = ()) -> Iterator[Review]:
    """Yield ever fuller reviews, with little work between two of them. The last is the whole.

    `hinted` has the indexes of the turns that the coach had shown.
    """
    reviewer = _Reviewer(start, turns, hinted)
    yield from reviewer.find_chances()
    yield from reviewer.part_choice_from_luck()
    yield from reviewer.find_mistakes()
    yield from reviewer.find_good_moves()
    yield reviewer.summed_up()


def whole_review(game: Game) -> Review:
    """Return the review of all a game's turns, none of them hinted, in one go."""
    *_, whole = review(game.start, game.history.turns)
    return whole


class _Reviewer:
    """Reviews one game in stages, each of which yields `_found` as it goes.

    All but the graph is found in the game without its detours, so that those change nothing.
    """

    def __init__(self, start: Table, turns: Sequence[Turn], hinted: Collection[int]) -> None:
        self._turns, self._hinted = turns, hinted
        self._tables = list(accumulate(turns, after_turn, initial=start))
        self._prospect = cache(remembered(chances.prospect))
        self._after_choosing = remembered(chances.after_choosing)
        self._judge, self._best_hint = remembered(judge), remembered(best_hint)
        self._is_borne_out = remembered(is_borne_out)
        # One for each turn that is no part of a detour.
        self._choices: list[Choice] = []
        # The player's own, by their place in `_choices`.
        self._decisions: dict[int, Decision] = {}
        self._found = Review()

    def find_chances(self) -> Iterator[Review]:
        """Find the chance of winning at the start, and after each turn."""
        for table in self._tables:
            self._found = Review((*self._found.chances, self._prospect(look_at(table)).chance))
            yield self._found

    def part_choice_from_luck(self) -> Iterator[Review]:
        """Split each turn's change of the chance into its choice and its luck."""
        luck = []
        for kept in straightened(self._tables[0], self._turns):
            sight, after = look_at(kept.before), self._prospect(look_at(kept.after))
            chosen = self._after_choosing(sight, kept.turn) if kept.shows_a_card else after
            choice = Choice(kept, sight, self._prospect(sight), chosen)
            if kept.shows_a_card:
                luck.append(Moment(kept.at + 1, choice.chance_left, after.chance))
            self._choices.append(choice)
            yield self._found
        self._found = self._found._replace(
            bad_luck=_largest_first(each for each in luck if each.after < each.before),
            good_luck=_largest_first(each for each in luck if each.after > each.before),
        )

    def find_mistakes(self) -> Iterator[Review]:
        """Judge each decision, and look longer at those that seem to lose."""
        decisions = self._decisions
        for place, choice in enumerate(self._choices):
            if self._is_the_players_own(choice):
                decisions[place] = choice.at_first_sight()
                yield self._found
        slips = [place for place in decisions if decisions[place].slip]
        slips.sort(key=lambda place: (self._choices[place].cost, decisions[place].slip))
        mistakes = []
        for place in reversed(slips[-_SLIPS_TRIED:]):
            if (yield from self._was_advised(place)):
                decisions[place] = Decision(is_best=True, tested=decisions[place].tested)
            elif mistake := self._as_mistake(self._choices[place]):
                decisions[place] = decisions[place]._replace(cost=mistake.size)
                why = mistake.why and mistake.why._replace(missed=decisions[place].missed)
                mistakes.append(mistake._replace(why=why))
        self._decisions = {
            place: decision
            for place, decision in decisions.items()
            if decision.slip or self._is_a_new_step(place, decision)
        }
        self._found = self._found._replace(mistakes=_largest_first(mistakes))

    def find_good_moves(self) -> Iterator[Review]:
        """Name the decisions that lost nothing, where the obvious move would have lost much."""
        hopefuls = {}
        for place, decision in self._decisions.items():
            choice = self._choices[place]
            obvious = obvious_move(choice.sight)
            is_sound = not decision.slip and choice.cost < LEAST_COST / 2
            if obvious and obvious not in choice.kept.turn and is_sound and self._is_fresh(place):
                left = self._after_choosing(choice.sight, (obvious,)).chance
                if choice.chance_left - left >= _LEAST_CREDIT:
                    hopeful = Moment(choice.kept.at + 1, left, choice.chance_left, obvious=obvious)
                    hopefuls[hopeful] = choice.sight
                yield self._found
        good = []
        for hopeful in _largest_first(hopefuls)[:_GOOD_MOVES_TRIED]:
            assert hopeful.obvious
            sight = hopefuls[hopeful]
            budget = hints.BUDGET[sight.suits] // 2
            left = self._after_choosing(sight, (hopeful.obvious,), budget).chance
            is_as_played = sight == look_at(self._tables[hopeful.turn - 1])
            if is_as_played and hopeful.after - left >= _LEAST_CREDIT:
                good.append(hopeful._replace(before=left))
            yield self._found
        self._found = self._found._replace(good_moves=_largest_first(good))

    def summed_up(self) -> Review:
        """Return the whole review, with its verdicts, its accuracy and its skills."""
        by_turn = {self._choices[at].kept.at + 1: each for at, each in self._decisions.items()}
        turns, decisions = range(1, len(self._turns) + 1), list(by_turn.values())
        verdicts = tuple(by_turn[n].grade if n in by_turn else Grade.IDLE for n in turns)
        return self._found._replace(
            verdicts=verdicts,
            idle=tuple(why_idle(verdicts, self._choices, self._hinted)),
            accuracy=grading.accuracy(decisions),
            skills=grading.skills(decisions),
            misses=tuple((turn, each.missed) for turn, each in by_turn.items() if each.missed),
        )

    def _is_the_players_own(self, choice: Choice) -> bool:
        """Return whether the player chose this turn, and something hung on it."""
        # With every card in sight, the game itself proves the win. The solver may have played it.
        is_finishing = self._tables[-1].won and not hides_cards(choice.kept.before)
        return not (choice.kept.at in self._hinted or is_finishing or choice.decides_nothing)

    def _is_a_new_step(self, place: int, decision: Decision) -> bool:
        """Return whether a move that loses nothing gets somewhere, and carries on no plan."""
        choice = self._choices[place]
        if place and choice.follows_from(self._choices[place - 1]):
            return False
        return decision.is_best or choice.looks_useful

    def _as_mistake(self, choice: Choice) -> Moment | None:
        """Return the choice as a mistake, if a closer look finds it costly too."""
        if round(choice.cost, 4) < LEAST_COST:
            return None
        at, turn = choice.kept.at, choice.kept.turn
        before, after = choice.best.chance, choice.chance_left
        verdict = self._judge(choice.sight, turn)
        if not self._is_borne_out(choice.kept.before, turn, verdict, before, after):
            return None
        if (as_played := look_at(self._tables[at])) != choice.sight:
            # Made in the middle of a detour. The better plan has to fit the table as it was.
            verdict = self._judge(as_played, turn)
        return verdict.why and Moment(at + 1, before, after, verdict.why)

    def _is_fresh(self, place: int) -> bool:
        """Return whether the turn is the first to pass over its obvious move.

        A plan of several moves then earns only one credit.
        """
        if place == 0 or self._choices[place - 1].kept.shows_a_card:
            return True
        earlier, choice = self._choices[place - 1 : place + 1]
        return obvious_move(choice.sight) != obvious_move(earlier.sight)

    def _was_advised(self, place: int) -> Generator[Review, None, bool]:
        """Return whether the hints would have given this turn.

        A fresh hint counts, and so do plans that were followed since a card was last shown. That
        can take many hints, so it yields before each.
        """
        choice = self._choices[place]
        yield self._found
        hint = self._best_hint(choice.sight)
        if hint and hint.move == choice.kept.turn[0]:
            return True
        direct = [(each.kept.before, each.kept.turn) for each in self._choices[: place + 1]]
        # Two plans can together make a detour, so the turns as they were played count too.
        played = list(zip(self._tables, self._turns[: choice.kept.at + 1], strict=False))
        if (yield from self._follows_plans(direct)):
            return True
        return played != direct and (yield from self._follows_plans(played))

    def _follows_plans(self, steps: Sequence[tuple[Table, Turn]]) -> Generator[Review, None, bool]:
        """Return whether all the turns since a card was last shown were the hints' own."""
        last_table = steps[-1][0]
        left = [(table, turn) for table, turn in steps if hide_the_same(table, last_table)]
        while left and (hint := self._best_hint(look_at(left[0][0]))):
            yield self._found
            if any(turn != (move,) for (_, turn), move in zip(left, hint.plan, strict=False)):
                return False
            del left[: len(hint.plan)]
        return not left


def _largest_first(moments: Iterable[Moment]) -> tuple[Moment, ...]:
    """Return the moments that are large enough to name, the largest first."""
    large = (moment for moment in moments if moment.size >= LEAST_COST)
    return tuple(sorted(large, key=lambda moment: moment.size, reverse=True))
