"""A game on the core's own piles, in which no card has a place until it is seen.

Each card that turns up or is dealt is the next of a shuffled pack. That is as fair as a real deal,
and much quicker to play than the engine's tables.
"""

import random

from spider_device.coach import hints
from spider_device.coach.core.costs import Disorder
from spider_device.coach.core.judge import Judge, features, unseen_features
from spider_device.coach.core.lines import Line, Search
from spider_device.coach.core.parts import Sums
from spider_device.coach.core.piles import Pile, Piles
from spider_device.coach.plans import Step
from spider_device.coach.sight import Sight

# Without a stock, a search that gains nothing loses the game. So it gets this many times the
# budget, and if that fails, a last try with more, which splits runs in every way.
_NO_STOCK, _LAST_TRY = 2, 6


class BlindGame:
    """A game from a position, whose unseen cards are shuffled anew."""

    def __init__(self, sight: Sight, sums: Sums, randomness: random.Random) -> None:
        self._piles, self._suits = Piles(Disorder()), sums.suits
        self.columns, self.rows = sight.columns(self._piles), sight.rows
        (unseen,) = sight.numbers(sight.unseen)
        pack = list(unseen)
        randomness.shuffle(pack)
        self._pack = bytes(pack)
        self._judge = Judge(sums, self.rows, self._pack)

    @property
    def is_won(self) -> bool:
        return not self.rows and not any(pile.height for pile in self.columns)

    def progress(self) -> float:
        """Return how far the game has come, from 0 to 1: by cards seen, and by cards cleared."""
        left = sum(pile.height for pile in self.columns) + 10 * self.rows
        return 1 - (len(self._pack) / 44 + left / 104) / 2

    def lines(self, budget: int) -> list[Line]:
        """Search, and return the best line for each first move. The very first has no move."""
        if self.rows:
            return self._search(budget)
        lines = self._search(_NO_STOCK * budget)
        if any(line.value > lines[0].value for line in lines):
            return lines
        return self._search(_LAST_TRY * budget, splits_runs=True)

    def _search(self, budget: int, *, splits_runs: bool = False) -> list[Line]:
        step = hints.QUEUE_STEP[self._suits]
        search = Search(self._piles, self._judge, step, splits_runs=splits_runs)
        search.run(self.columns, budget, _go_on)
        return search.lines

    def after(self, line: list[Step]) -> list[Pile]:
        """Return the columns at the end of a line, with the cards that it uncovers still unseen."""
        columns = self.columns
        for step in line:
            columns = self._piles.after(columns, *step)
        return columns

    def codes(self, columns: list[Pile]) -> list[int]:
        """Return all the features of a position that a line leads to."""
        codes = unseen_features(self.rows, self._pack, self._suits)
        for pile in columns:
            codes += features(pile)
        return codes

    def go_to(self, columns: list[Pile], *, deals: bool = False) -> None:
        """Go to the end of a line, deal if asked to, and turn up each card that lies free."""
        if deals:
            columns = self._piles.dealt(columns, self._draw(10))
            self.rows -= 1
        self.columns = [
            pile
            if pile.run or not pile.height
            else self._piles.column(bytes(pile.down) + self._draw(1), pile.down)
            for pile in columns
        ]
        self._judge.expect(self.rows, self._pack)

    def _draw(self, count: int) -> bytes:
        """Take cards from the pack: rows from one end, so that rival lines get the same rows."""
        pack = self._pack
        drawn, self._pack = (pack[:count], pack[count:]) if count > 1 else (pack[-1:], pack[:-1])
        return drawn


def _go_on() -> None:
    """Never stop a search."""
