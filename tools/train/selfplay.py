"""Games for the trainer, on shuffles of its own, so that every numbered deal stays fresh."""

import math
import random
from array import array
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from spider_device.coach.collector import collector_paused
from spider_device.coach.core import sizes
from spider_device.coach.core.lines import Line
from spider_device.coach.core.parts import Sums
from spider_device.coach.core.piles import Pile
from spider_device.coach.network import Network
from spider_device.coach.sight import look_at
from spider_device.engine import Table, deal

from .blind import BlindGame

# How far below the best line a rival is mostly rated, when one is tried. It is in log-odds.
_RIVALRY = 0.08
# With less than these odds against the best line, no rival is worth trying.
_LEAST_ODDS = 0.001
# The share of games that stop once their end is all but sure. Little is learnt from there.
_STOPPING = 0.8
# In `Lesson.teachers`: the game's own end.
_THE_END = -1


class Style(NamedTuple):
    """How self-play goes."""

    budget: int
    # How often a rival is played in place of the best line.
    exploring: float = 0
    # The log-odds, either way, at which a game's end is all but sure.
    sure: float = math.inf


class Lesson(NamedTuple):
    """A game as the trainer studies it: the positions at the ends of its lines."""

    # The positions' features, one after another, and how many each has.
    codes: "array[int]"
    lengths: "array[int]"
    # For each position, the index of the one that it learns from: the best that was found after
    # it. One that was not played on from has its own index, and so learns nothing.
    teachers: "array[int]"
    won: bool
    progress: float


def shuffled(suits: int, seed: str) -> Table:
    """Return an opening table that follows from the seed, and is no numbered deal."""
    table = deal(suits, 1)
    cards = list(chain(table.stock, *table.columns))
    random.Random(seed).shuffle(cards)
    columns = tuple(tuple(cards.pop() for _ in column) for column in table.columns)
    return table._replace(columns=columns, stock=tuple(cards))


def play_all(net: Network, style: Style, seeds: list[str]) -> list[Lesson]:
    """Play a game from each seed."""
    sums = net.sums()
    return [_play_shuffle(sums, style, seed) for seed in seeds]


def _play_shuffle(sums: Sums, style: Style, seed: str) -> Lesson:
    randomness = random.Random(f"play {seed}")
    game = BlindGame(look_at(shuffled(sums.suits, seed)), sums, randomness)
    return play(game, style, randomness)


@collector_paused()
def play(game: BlindGame, style: Style, randomness: random.Random) -> Lesson:
    """Play a game on to its end.

    Unlike a player, it follows each line to its end, past the cards that turn, which takes fewer
    searches.
    """
    notes = _Notes()
    sure = style.sure * sizes.SCALE if randomness.random() < _STOPPING else math.inf
    while not game.is_won:
        lines = game.lines(style.budget)
        best = max(lines, key=attrgetter("value"))
        end = game.after(best.end.moves())
        if best is not lines[0] and not best.gains():
            # It only tidies. The next search begins at its end, and may get further from there.
            game.columns = end
            continue
        is_stuck, wins = not best.gains(), not any(pile.height for pile in end)
        if not game.rows and (is_stuck or wins):
            return notes.lesson(wins, game.progress())
        notes.add_best(game.codes(end))
        if abs(best.worth) > sure:
            return notes.lesson(best.worth > 0, game.progress())
        explores = randomness.random() < style.exploring
        if explores and (rival := _pick_rival(game, lines, randomness)):
            end = game.after(rival.end.moves())
            notes.add(game.codes(end))
        notes.play_on()
        game.go_to(end, deals=not best.gains())
    return notes.lesson(game.is_won, game.progress())


def rivals(game: BlindGame, lines: list[Line]) -> list[Line]:
    """Return the best line, and then the best of each other plan of its kind.

    Before a deal every move is for good. Otherwise, lines are one plan if they differ only by moves
    that can be taken back once the card has turned.
    """
    ranked = sorted(lines, key=attrgetter("value"), reverse=True)
    gains = ranked[0].gains()
    key_of = _fixed_part if gains else attrgetter("key")
    plans: dict[object, Line] = {}
    for line in ranked:
        if line.gains() == gains:
            plans.setdefault(tuple(sorted(map(key_of, game.after(line.end.moves())))), line)
    return list(plans.values())


def _fixed_part(pile: Pile) -> int:
    """Return the key of a column up to the highest card of its last sequence."""
    while pile.run and pile.below.rank == pile.rank + 1:
        pile = pile.below
    return pile.key


def _pick_rival(game: BlindGame, lines: list[Line], randomness: random.Random) -> Line | None:
    """Return a rival of the best line, likelier the better it is, if any is near."""
    best, *others = rivals(game, lines)
    odds = [math.exp((line.value - best.value) / sizes.SCALE / _RIVALRY) for line in others]
    return randomness.choices(others, odds)[0] if sum(odds) > _LEAST_ODDS else None


class _Notes:
    """A lesson in the making."""

    def __init__(self) -> None:
        self._codes, self._lengths, self._teachers = array("H"), array("H"), array("h")

    def add(self, codes: list[int]) -> None:
        self._teachers.append(len(self._lengths))
        self._codes.fromlist(codes)
        self._lengths.append(len(codes))

    def add_best(self, codes: list[int]) -> None:
        """Add a search's best position, as the teacher of the one that the search came from."""
        if self._teachers:
            self._teachers[-1] = len(self._lengths)
        self.add(codes)

    def play_on(self) -> None:
        """Note that the game goes on from the position added last."""
        self._teachers[-1] = _THE_END

    def lesson(self, won: bool, progress: float) -> Lesson:
        return Lesson(self._codes, self._lengths, self._teachers, won, progress)
