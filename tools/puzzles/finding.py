"""Finds the puzzles in one game of a modelled player."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, chain
from typing import NamedTuple

from spider_device.bench import habit_players, players
from spider_device.coach import hints
from spider_device.coach.sight import Sight, suits_in_play
from spider_device.coach.skills import Kind
from spider_device.engine import DEAL, Game, Move, Table
from spider_device.engine.cards import KING, RANKS, SUITS, run_length
from spider_device.engine.game import Turn
from spider_device.engine.table import COLUMNS
from spider_device.puzzles.blind import BlindTable
from spider_device.puzzles.puzzle import Goal, Puzzle
from tools.puzzles import panels
from tools.puzzles.point import are_alike, has_a_point
from tools.puzzles.search import Proof, shortest

# The suit count of deal N is the Nth of these, round and round.
_SUITS = (1, 2, 4)
# How many moves the players who plan look at, by suit count. None is a casual player.
_BUDGETS = {1: (None, 300, 1000, 1000, 3000), 2: (1000, 3000, 6000), 4: (6000, 15_000, 15_000)}
_WHIM = 0.015
# A search of the game's own positions gives up beyond so many.
_MOST_POSITIONS = 2500
# Few puzzles with the goal TIDY are wanted, so only one deal in so many is searched for them.
_TIDY_EVERY = 2
# How many other moves are tried from any one position.
_TRIES = 5
# Each so many tries in one stage of a game count as a move less, so that other stages get theirs.
_TRIES_FOR_A_MOVE = 6
# Which puzzles of a game are kept for each goal, in turn: the longest left, or the shortest.
_LONGEST, _SHORTEST = -1, 0
_ENDS = {
    Goal.CARD: (_LONGEST, _SHORTEST, _LONGEST),
    Goal.COLUMN: (_LONGEST, _SHORTEST, _LONGEST, _LONGEST),
    Goal.RUN: (_LONGEST, _SHORTEST, _LONGEST, _SHORTEST, _LONGEST),
    Goal.TIDY: (_LONGEST, _SHORTEST),
}


class _Straying(NamedTuple):
    """How far to look around a game for harder positions."""

    # How many other moves are tried in all, and how many in a row.
    tries: int
    furthest: int
    # Only a goal that takes so many moves is worth it.
    least_moves: int = 2
    most_positions: int = 5000
    may_turn_cards: bool = True


_NEAR = {
    Goal.CARD: _Straying(20, 3),
    Goal.COLUMN: _Straying(45, 3),
    Goal.RUN: _Straying(45, 3),
    Goal.TIDY: _Straying(0, 0),
}
# The longest puzzles are so rare that they get a second, wider look.
_FAR = _Straying(30, 6, least_moves=8, most_positions=15_000)
# With four suits, a game seldom gets as far as a long way to a column or a run.
_FAR_IN_FOUR_SUITS = _Straying(100, 8, least_moves=6, most_positions=15_000)
# A find's hidden cards are not in their deal's order, so none may turn up.
_FROM_A_FIND = _Straying(120, 5, most_positions=20_000, may_turn_cards=False)


class Find(NamedTuple):
    """A puzzle that has no rating or kind yet, its proof, and the deal that it came from."""

    puzzle: Puzzle
    proof: Proof
    deal: int


class _Candidate(NamedTuple):
    """A goal that is proved in some position. It may have no point."""

    find: Find
    # With its real hidden cards, so that play can go on from it.
    table: Table
    # How many moves it lies off the game that was played.
    strayed: int

    @property
    def within(self) -> int:
        return self.find.puzzle.within

    @property
    def stage(self) -> int:
        """A number that grows with each deal and each finished run."""
        return len(self.table.finished) - len(self.table.stock) // COLUMNS


def finds_in(deal: int) -> Iterator[Find]:
    """Play a numbered deal, and yield a few unlike puzzles for each goal."""
    randomness = random.Random(deal)
    suits = _SUITS[deal % len(_SUITS)]
    game = _played(Game.numbered(suits, deal), randomness.choice(_BUDGETS[suits]))
    search = _GameSearch(deal, suits)
    goals = [goal for goal in Goal if goal is not Goal.TIDY or deal % _TIDY_EVERY == 0]
    for table in dict.fromkeys(accumulate(game.moves, Table.play, initial=game.start)):
        search.try_table(table, goals, _longest_run(table) + randomness.randint(1, 3))
    for goal in goals:
        search.stray(goal, _NEAR[goal], randomness)
        is_rare = suits == max(_SUITS) and goal in (Goal.COLUMN, Goal.RUN)
        search.stray(goal, _FAR_IN_FOUR_SUITS if is_rare else _FAR, randomness)
        yield from search.best(goal)


def longer_than(find: Find) -> list[Find]:
    """Return the longest puzzle that lies a few moves from a find, if that is longer."""
    puzzle = find.puzzle
    search = _GameSearch(find.deal, puzzle.suits)
    start, most = Table(*puzzle.start), _FROM_A_FIND.most_positions
    search.try_table(start, [puzzle.goal], puzzle.length, most=most)
    search.stray(puzzle.goal, _FROM_A_FIND, random.Random(find.deal))
    return [best for best in search.best(puzzle.goal)[:1] if best.puzzle.within > puzzle.within]


class _GameSearch:
    """The goals that have been proved in one game's positions, and in those close to them."""

    def __init__(self, deal: int, suits: int) -> None:
        self._deal, self._suits = deal, suits
        self._candidates: dict[Goal, list[_Candidate]] = {goal: [] for goal in Goal}

    def try_table(
        self,
        table: Table,
        goals: Iterable[Goal],
        length: int,
        strayed: int = 0,
        most: int = _MOST_POSITIONS,
    ) -> None:
        """Search a position. `length` is that of the goal TIDY."""
        if not panels.is_in_sight(table) or suits_in_play(table) != self._suits:
            return
        wanted = [goal for goal in goals if _may_be_reached(table, goal, length)]
        for goal, proof in shortest(table, wanted, length, most).items():
            if len(proof.solution) > 1:
                start, its_length = BlindTable(*table), length if goal is Goal.TIDY else 0
                puzzle = Puzzle(start, self._suits, goal, proof.solution, 0, Kind.OTHER, its_length)
                find = Find(puzzle, proof, self._deal)
                self._candidates[goal].append(_Candidate(find, table, strayed))

    def stray(self, goal: Goal, how: _Straying, randomness: random.Random) -> None:
        """Try other moves that the player might have made, from where the goal is hardest.

        A game itself seldom passes through a long puzzle, but is often a slip or two from one.
        """
        candidates = self._candidates[goal]
        seen = {candidate.table for candidate in candidates}
        tries: Counter[int] = Counter()
        tries_by_stage: Counter[int] = Counter()

        def promise(at: int) -> float:
            candidate = candidates[at]
            return candidate.within - tries_by_stage[candidate.stage] / _TRIES_FOR_A_MOVE

        for _ in range(how.tries):
            near = [
                at
                for at, each in enumerate(candidates)
                if each.strayed < how.furthest and each.within >= how.least_moves
            ]
            at = max((at for at in near if tries[at] < _TRIES), key=promise, default=None)
            if at is None:
                return
            candidate = candidates[at]
            tries[at] += 1
            tries_by_stage[candidate.stage] += 1
            table = candidate.table.play(randomness.choice(candidate.table.legal_moves()))
            turns_a_card = table.face_down != candidate.table.face_down
            if table not in seen and (how.may_turn_cards or not turns_a_card):
                seen.add(table)
                length, strayed = candidate.find.puzzle.length, candidate.strayed + 1
                self.try_table(table, [goal], length, strayed, how.most_positions)

    def best(self, goal: Goal) -> list[Find]:
        """Return a few unlike puzzles with a point, both long and short."""
        finds = [each.find for each in sorted(self._candidates[goal], key=lambda c: c.within)]
        kept: list[Find] = []
        for end in _ENDS[goal]:
            while finds:
                if _is_worth_keeping(find := finds.pop(end), kept):
                    kept.append(find)
                    break
        return kept


def _is_worth_keeping(find: Find, kept: list[Find]) -> bool:
    puzzle = find.puzzle
    return (
        not any(are_alike(puzzle, other.puzzle) for other in kept)
        and has_a_point(puzzle, find.proof)
        and panels.shows_all_it_needs(puzzle)
    )


def _played(game: Game, budget: int | None) -> Game:
    if budget is None:
        return players.casual(game)
    return habit_players.play(game, partial(_plan, budget), whim=_WHIM)


def _plan(budget: int, sight: Sight) -> Turn:
    """Return the search's best line, or else the deal. A hint would take long to shorten it."""
    line = hints.search(sight, budget).best.end.moves()
    return tuple(Move(*move) for move in line) or ((DEAL,) if sight.can_deal else ())


def _may_be_reached(table: Table, goal: Goal, length: int) -> bool:
    """Return whether the cards that a goal needs are there at all."""
    if goal is Goal.CARD:
        return any(table.face_down)
    if goal is Goal.COLUMN:
        return table.face_down.count(0) > table.columns.count(())
    if goal is Goal.TIDY and not (table.stock and _longest_run(table) < length < KING):
        return False
    face_up = set(chain.from_iterable(map(table.face_up, range(COLUMNS))))
    there = " ".join("".join("x" if r + suit in face_up else " " for r in RANKS) for suit in SUITS)
    return "x" * (length if goal is Goal.TIDY else KING) in there


def _longest_run(table: Table) -> int:
    """Return the length of the longest run among the face-up cards, buried or not."""
    columns = map(table.face_up, range(COLUMNS))
    return max(run_length(cards[:end]) for cards in columns for end in range(len(cards) + 1))
