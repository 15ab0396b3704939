"""The one owner of the player's record.

Games begin, end, are set aside, taken up, restarted and counted here, and nowhere else. The rules
are those under Statistics and The deal of the day in docs/playing.md.
"""

from collections.abc import Callable
from datetime import date
from typing import Any

from spider_device.engine import Game, Table
from spider_device.engine.game import Turn, count_moves_of_cards
from spider_device.engine.table import hides_cards
from spider_device.player.changes import Fate
from spider_device.player.days import Days, day_of
from spider_device.player.dealing import Deal, Kind
from spider_device.player.history import GAMES_KEPT, RECENT_GAMES, Outcome, PastGame
from spider_device.player.lines import Line, shared_turns
from spider_device.player.packing import pack
from spider_device.player.played import PlayedGame, played_line
from spider_device.player.player import NO_TALLIES, Player
from spider_device.player.reviews import REVIEWS_KEPT, PastReview
from spider_device.player.stored import Mark, StoredGame, checksum, fingerprint

# Games with no move in them hold no work, so only the latest few are kept.
MOST_UNSTARTED_ASIDE = 5


class Keeper:
    def __init__(self, player: Player, today: Callable[[], date | None]) -> None:
        """`today` gives the player's date, or None while the device doesn't know it."""
        self.player = player
        self._today = today
        # The latest ended game that the solver helped with in its review. It may be played on.
        self._helped_in_review: Game | None = None

    @property
    def _current(self) -> PlayedGame:
        return self.player.current

    @property
    def _game(self) -> Game:
        return self.player.current.game

    # Playing

    def make_turn(self, turn: Turn) -> None:
        self._game.play(*turn)
        self._moved()

    def undo(self, turns: int = 1) -> Turn:
        """Take back so many turns. Gives their moves, in the order in which they were made."""
        moves: Turn = ()
        for _ in range(turns):
            moves = self._game.undo() + moves
        self._mark(undone=True)
        self._moved()
        return moves

    def redo(self) -> Turn:
        turn = self._game.redo()
        self._moved()
        return turn

    def add_time(self, seconds: float) -> None:
        # Rounded, so that ten times 0.1 makes a whole second.
        self._game.seconds = round(self._game.seconds + seconds, 6)

    def restart(self) -> None:
        """Clear the table and the clock. The furthest line is kept, and owes the clock its time."""
        seconds = None if self._current.untimed else self._game.seconds
        self._game.restart()
        self._mark(lines=self._current.lines.after_restart(seconds), undone=True, untimed=False)
        self._moved()

    def go_to(self, line: Line, turns: int) -> None:
        """Stand so many turns along a line. The rest of it can be redone."""
        game = self._game
        present, played = game.history
        if line != present:
            self._bring_back_time()
            self._mark(lines=self._current.lines.after_leaving(present, line))
        kept = min(shared_turns(present, line), played)
        fork = min(kept, turns)
        if fork < played:
            self._mark(undone=True)
        # It costs what the shortest way there would, by undoing and moving.
        steps = game.steps + played - fork + sum(map(count_moves_of_cards, line[fork:turns]))
        for _ in range(played - kept):
            game.undo()
        for turn in line[kept:]:
            game.play(*turn)
        for _ in range(len(line) - turns):
            game.undo()
        game.steps = steps
        self._moved()

    def helped(self, game: Game, table: Table) -> None:
        """The solver's word on a table is assistance, unless all of its cards are in sight."""
        if not hides_cards(table):
            return
        if game is self._game:
            self._mark(assisted=True)
        else:
            self._helped_in_review = game

    def _bring_back_time(self) -> None:
        """Moves from before a restart come back with the time that they took."""
        owed = self._current.lines.seconds_owed
        if owed is None:
            self._mark(untimed=True)
        else:
            self.add_time(owed)

    def _moved(self) -> None:
        game = self._game
        lines = self._current.lines.after_playing(played_line(game), game.table)
        self._mark(lines=lines, touched=True, bests=())
        if game.won:
            # In this order, since a day that is won already is not counted.
            self._count()
            self._win_the_day()

    # From one game to another

    def begin(self, wanted: Deal | Kind | Game, present: Fate) -> None:
        """Put a deal, the next random one of a kind, or a game from a record on the table."""
        if isinstance(wanted, Kind):
            draw = self.player.draw(wanted)
            self._change(deals=draw.rest)
            wanted = draw.deal
        new = PlayedGame.opened(wanted) if isinstance(wanted, Game) else PlayedGame.dealt(wanted)
        self._replace_game(new, present)
        self.note_the_day()

    def take_up(self, stored: StoredGame, opened: PlayedGame) -> None:
        """Swap the game on the table for one that was set aside."""
        self.forget(stored)
        self._replace_game(opened, Fate.SET_ASIDE)

    def reopen(self, ended: PlayedGame) -> None:
        """Put an ended game back on the table, from its review. It is not counted again."""
        assisted = ended.assisted or ended.game is self._helped_in_review
        self._replace_game(ended._replace(counted=True, assisted=assisted), Fate.MAKE_WAY)

    def forget(self, stored: StoredGame) -> None:
        self._change(
            aside=tuple(game for game in self.player.aside if game is not stored),
            ended=tuple(game for game in self.player.ended if game is not stored),
        )

    def take_in(self, earlier: Player) -> None:
        """Add a record that was stored, but could not be read when this one began from nothing."""
        self.player = self.player.following(earlier)
        self._set_aside(earlier.current)

    def _replace_game(self, new: PlayedGame, present: Fate) -> None:
        if present is Fate.GIVE_UP:
            if self._current.touched:
                self._count()
        elif present is Fate.SET_ASIDE or self._current.in_progress:
            self._set_aside(self._current)
            self._drop_needless_games(new)
        self._change(current=new)

    def _set_aside(self, played: PlayedGame) -> None:
        if not played.game.won:
            aside = self.player.aside
            serial = max((game.serial for game in aside), default=0) + 1
            self._change(aside=(StoredGame.of(pack(played), serial), *aside))

    def _drop_needless_games(self, new: PlayedGame) -> None:
        """Drop an untouched copy of the new game, and the oldest games that were never started."""
        same = fingerprint(pack(new))
        games = [g for g in self.player.aside if Mark.TOUCHED in g.marks or g.fingerprint != same]
        surplus = [game for game in games if not game.in_progress][MOST_UNSTARTED_ASIDE:]
        self._change(aside=tuple(game for game in games if game not in surplus))

    # Counting

    def _count(self) -> None:
        """Count the game on the table, as won or else as lost. No game counts twice."""
        played, game = self._current, self._game
        self._mark(counted=True)
        day = day_of(game.number)
        if played.counted or (day and self.player.days.is_won_with(day, game.suits)):
            return
        before = self.player.tallies[game.suits]
        tally = before.with_win(played) if game.won else before.with_loss()
        self._change(tallies={**self.player.tallies, game.suits: tally})
        self._mark(bests=tally.bests_since(before))
        self._add_to_history()

    def _add_to_history(self) -> None:
        player, played, game = self.player, self._current, self._game
        result = Outcome.LOST
        if game.won:
            result = Outcome.ASSISTED if played.assisted else Outcome.WON
        past = PastGame(
            game.suits,
            game.number,
            result,
            winnable=played.proven or game.won,
            serial=self._keep_for_review() if game.number else 0,
            day=self._today(),
            seconds=int(game.seconds),
            moves=len(game.moves),
            score=game.score(player.options.scoring),
            scoring=player.options.scoring,
            accuracy=self._accuracy_of(played),
            rules=game.rules,
        )
        self._change(history=(past, *player.history)[:GAMES_KEPT])

    def _keep_for_review(self) -> int:
        """Store the game on the table among the ended ones. Gives its serial."""
        player = self.player
        serials = [game.serial for game in player.ended] + [game.serial for game in player.history]
        serial = max(serials, default=0) + 1
        stored = StoredGame.of(pack(self._current), serial, ended=True)
        self._change(ended=(stored, *player.ended)[:RECENT_GAMES])
        return serial

    def reviewed(self, played: PlayedGame, accuracy: int, mistakes: tuple[str, ...]) -> None:
        """Keep what a review has found, in place of an earlier one of the same cards."""
        player, packed = self.player, pack(played)
        cards = {key: value for key, value in packed["opening"].items() if key != "rules"}
        new = PastReview(checksum(cards), fingerprint(packed), accuracy, mistakes)
        others = (review for review in player.reviews if review.cards != new.cards)
        serials = {game.serial for game in player.ended if game.fingerprint == new.fingerprint}
        history = tuple(
            game._replace(accuracy=accuracy) if game.serial in serials else game
            for game in player.history
        )
        self._change(reviews=(new, *others)[:REVIEWS_KEPT], history=history)

    def _accuracy_of(self, played: PlayedGame) -> int | None:
        """That of a game which was reviewed as it stands, as at a dead end before giving up."""
        same = fingerprint(pack(played))
        return next((r.accuracy for r in self.player.reviews if r.fingerprint == same), None)

    def reset_statistics(self) -> None:
        self._change(tallies=NO_TALLIES, history=(), ended=(), days=Days(), reviews=())

    # Days

    def note_the_day(self) -> None:
        """Mark the game on the table as a day's deal, if it is one, however it was opened."""
        if self._day_that_has_come():
            self._mark(daily=True)

    def _win_the_day(self) -> None:
        if day := self._day_that_has_come():
            self._mark(daily=True)
            self._change(days=self.player.days.with_wins(self._game.suits, day))

    def _day_that_has_come(self) -> date | None:
        """The day that the game on the table can win, if any."""
        day = day_of(self._game.number)
        if day is None or not self._current.from_start:
            return None
        if today := self._today():
            has_come = day <= today
        else:
            # With no clock, it has come if it is known to have come before.
            seen = self.player.days.won + [game.day for game in self.player.history if game.day]
            has_come = self._current.daily or any(day <= each for each in seen)
        return day if has_come else None

    # The rest of the record

    def set_option(self, name: str, value: object) -> None:
        self._change(options=self.player.options.changed(name, value))

    def correct_clock(self, seconds: int) -> None:
        self._change(clock_correction=seconds)

    def tried_fresh_deal(self, kind: Kind, *, fits: bool) -> None:
        """The coach has said whether the next fresh number is a winnable deal of this kind."""
        self._change(deals=self.player.deals.tried(kind, fits=fits))

    def proved(self, suits: int, number: int, rules: str) -> None:
        """The solver has won this deal."""
        if (suits, number, rules) == (self._game.suits, self._game.number, self._game.rules):
            self._mark(proven=True)

    def _change(self, **fields: Any) -> None:
        self.player = self.player._replace(**fields)

    def _mark(self, **fields: Any) -> None:
        self._change(current=self._current._replace(**fields))
