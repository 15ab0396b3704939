"""The model of the player's record: what the statistics and the list of games must be."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple

from tests.model.played import Played

UNMOVED_KEPT, RECENT_KEPT, HISTORY_KEPT = 5, 10, 200
MOST_HINTED_FOR_A_BEST = 10


class Result(NamedTuple):
    """A game as it stood when it was counted."""

    game: Played
    day: date | None
    scoring: str

    @property
    def word(self):
        if not self.game.table.won:
            return "lost"
        return "assisted" if self.game.assisted else "won"


@dataclass
class Model:
    """Every field is immutable, so a shallow copy keeps a state."""

    current: Played
    # None while the clock can't be believed.
    today: date | None
    scoring: str = "timed"
    rules: str = "house"
    # The games set aside, and the results. Each has the latest first.
    aside: tuple = ()
    results: tuple = ()
    # The deals that have won their day. A day has one for each suit count.
    won_deals: frozenset = frozenset()
    # How many of the oldest results were there when the bests were last cleared.
    cleared: int = 0

    def move(self, game):
        """The present game has moved on or back to this. Only a win that counts wins its day."""
        self.current = game
        if game.table.won and not game.counted:
            wins_its_day = self._day_has_come()
            self._count()
            if wins_its_day:
                self.won_deals |= {game.deal}

    def note_day(self):
        """For a game that is dealt, or that the program starts with. The date may be lost later."""
        if self._day_has_come():
            self.current = self.current._replace(day_has_come=True)

    def give_up_for(self, deal, rules=None):
        """A game that the player has moved in is lost. Gives the game that was given up."""
        if self.current.moved:
            self._count()
        given_up, self.current = self.current, Played(deal, rules or self.rules)
        self.note_day()
        return given_up

    def set_aside_for_deal(self, deal, rules=None):
        self._set_aside_for(Played(deal, rules or self.rules))
        self.note_day()

    def make_way_for(self, game):
        """For a day's deal, or to try again from a review. Only a game in progress is kept."""
        if self.current.in_progress:
            self._set_aside_for(game)
        self.current = game

    def take_up(self, index):
        game = self.aside[index]
        self.aside = self.aside[:index] + self.aside[index + 1 :]
        self._set_aside_for(game)
        self.note_day()

    def open_day(self, deal):
        """From the calendar. A game of that deal that still counts goes on where it was."""
        if self.current.is_begun_as(deal):
            return
        begun = [game.is_begun_as(deal) for game in self.aside]
        if any(begun):
            self.take_up(begun.index(True))
        else:
            self.make_way_for(Played(deal, self.rules))
            self.note_day()

    def reset(self):
        self.results, self.won_deals, self.cleared = (), frozenset(), 0

    def clear_bests(self):
        self.cleared = len(self.results)

    def _set_aside_for(self, game):
        """An unfinished game is kept. Of those with no move in them, only the latest few are."""
        games = self.aside if self.current.table.won else (self.current, *self.aside)
        kept = []
        for other in games:
            is_a_copy = (other.deal, other.rules) == (game.deal, game.rules) and not game.line
            has_room = sum(not earlier.moved for earlier in kept) < UNMOVED_KEPT
            if other.moved or (has_room and not is_a_copy):
                kept.append(other)
        self.current, self.aside = game, tuple(kept)

    def _day_has_come(self):
        """With no date, a day has come if it, or a later one, is known to have come."""
        day = self.current.deal.day
        if not day or self.current.counted:
            return False
        if self.today:
            return day <= self.today
        known = self.days + [result.day for result in self.history if result.day]
        return self.current.day_has_come or any(day <= other for other in known)

    def _count(self):
        """A game counts once, and not at all if its deal has won its day already."""
        game = self.current._replace(counted=True)
        if not self.current.counted and game.deal not in self.won_deals:
            self.results = (Result(game, self.today, self.scoring), *self.results)
        self.current = game

    @property
    def recent(self):
        return self.results[:RECENT_KEPT]

    @property
    def history(self):
        return self.results[:HISTORY_KEPT]

    @property
    def days(self):
        return sorted({deal.day for deal in self.won_deals})

    @property
    def streak(self):
        """Days won in a row, back from today, or from yesterday if today is not won."""
        if not self.today:
            return 0
        days, count = self.days, 0
        last = self.today if self.today in days else self.today - timedelta(days=1)
        while last - timedelta(days=count) in days:
            count += 1
        return count

    def tally(self, suits):
        """The statistics for a suit count. Assisted wins and much hinted ones set no bests."""
        everything = [result.game for result in reversed(self.results)]
        games = [game for game in everything if game.deal.suits == suits]
        cleared = sum(game.deal.suits == suits for game in everything[: self.cleared])
        wins = [game for game in games if game.table.won]
        unaided = [game for game in wins if not game.assisted]
        own = [
            game
            for game in games[cleared:]
            if game.table.won and not game.assisted and game.hinted <= MOST_HINTED_FOR_A_BEST
        ]
        streaks = list(accumulate(games, lambda n, game: n + 1 if game.table.won else 0, initial=0))
        return {
            "played": len(games),
            "won": len(wins),
            "assisted": len(wins) - len(unaided),
            "without_hints": sum(not game.hinted for game in unaided),
            "without_undo": sum(not game.undone for game in unaided),
            "streak": streaks[-1],
            "best_streak": max(streaks[cleared:]),
            "best_time": min((game.seconds for game in own), default=None),
            "fewest_moves": min((game.moves for game in own), default=None),
            "best_timed_score": max((game.score("timed") for game in own), default=None),
            "best_standard_score": max((game.score("standard") for game in own), default=None),
            "best_classic_score": max((game.score("classic") for game in own), default=None),
        }
