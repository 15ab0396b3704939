"""The one owner of the player's record.

Games begin, end, are set aside, taken up, restarted and counted here, and nowhere else. The rules
are those under Records and Days in docs/reference.md.
"""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

from spider_device.engine import Game, Table
from spider_device.engine.game import Turn
from spider_device.engine.table import Play, hides_cards
from spider_device.player.changes import Fate
from spider_device.player.days import Days, day_of
from spider_device.player.dealing import Deal, Kind
from spider_device.player.history import GAMES_KEPT, RECENT_GAMES, Outcome, PastGame, SkillCounts
from spider_device.player.lines import Line, shared_turns, steps_between
from spider_device.player.packing import pack
from spider_device.player.played import PlayedGame, played_line
from spider_device.player.player import NO_TALLIES, Player
from spider_device.player.reviews import REVIEWS_KEPT, PastReview
from spider_device.player.stored import Mark, StoredGame, fingerprint
from spider_device.player.training import FirstTry, OwnMistake

# Games with no move in them hold no work, so only the latest few are kept.
MOST_UNSTARTED_ASIDE = 5


class Keeper:
    """Holds the player's record, and makes every change to it."""

    def __init__(self, player: Player, today: Callable[[], date | None]) -> None:
        """Keep this player. `today` gives their date, or None while the device has none."""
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

    def make_turn(self, turn: Turn, *, is_finish: bool = False) -> None:
        """Play a turn. Unless it is part of "Finish it", the moves that were shown are hinted."""
        before = self._game.table
        self._game.play(*turn)
        if is_finish:
            self._mark(hinted=self._current.hinted.after_finishing(before, turn))
        else:
            self._count_hinted(before, (turn,))
        self._moved()

    def undo(self, turns: int = 1) -> Turn:
        """Take back so many turns. Return their moves, in the order in which they were made."""
        moves: Turn = ()
        for _ in range(turns):
            moves = self._game.undo() + moves
        self._mark(undone=True)
        self._moved()
        return moves

    def redo(self) -> Turn:
        before, turn = self._game.table, self._game.redo()
        self._count_hinted(before, (turn,))
        self._moved()
        return turn

    def add_time(self, seconds: float) -> None:
        # Rounded, so that ten times 0.1 makes a whole second.
        self._game.seconds = round(self._game.seconds + seconds, 6)

    def restart(self) -> None:
        """Clear the table, the clock and the score. The furthest line is kept, with its cost."""
        played, game = self._current, self._game
        lines = played.lines.after_restart(
            played_line(game),
            seconds=None if played.untimed else game.seconds,
            steps=None if played.uncharged else game.steps,
        )
        game.restart()
        self._mark(lines=lines, undone=True, untimed=False, uncharged=False)
        self._moved()

    def go_to(self, line: Line, turns: int) -> None:
        """Go to the position after so many turns of a line. The rest of it can be redone."""
        game = self._game
        present, start, end = game.history.turns, played_line(game), line[:turns]
        fork = shared_turns(start, end)
        # Going there costs what the shortest way there would, by undoing and moving.
        undos, onward = len(start) - fork, steps_between(end[:fork], end)
        if line != present:
            onward = self._pay_for_earlier_attempt(end, onward)
            self._mark(lines=self._current.lines.after_leaving(present, line))
        if undos:
            self._mark(undone=True)
        steps = game.steps + undos + onward
        for _ in range(undos):
            game.undo()
        self._count_hinted(game.table, end[fork:])
        for turn in line[fork:]:
            game.play(*turn)
        for _ in range(len(line) - turns):
            game.undo()
        game.steps = steps
        self._moved()

    def advised(self, table: Table, move: Play) -> None:
        """Note that the coach has shown this move on this table."""
        self._mark(hinted=self._current.hinted.after_showing(table, move))

    def warned(self, better: Play) -> None:
        """Note that the coach has offered to take the last turn back, and shown this move."""
        self._mark(hinted=self._current.hinted.after_warning(self._game, better))

    def helped(self, game: Game, table: Table) -> None:
        """Mark a game as assisted by the solver, unless all of this table's cards are in sight."""
        if not hides_cards(table):
            return
        if game is self._game:
            self._mark(assisted=True)
        else:
            self._helped_in_review = game

    def _pay_for_earlier_attempt(self, end: Line, steps: int) -> int:
        """Put the time of a line from before a restart back on the clock, if this is one.

        Return the steps to charge for reaching `end` along it. For any other line, that is `steps`.
        """
        lines = self._current.lines
        attempt = lines.unpaid
        if attempt is None:
            return steps
        self.add_time(attempt.seconds or 0)
        self._mark(untimed=attempt.seconds is None, uncharged=attempt.steps is None)
        if attempt.steps is None:
            return steps
        return attempt.steps + steps_between(lines.furthest[: attempt.turns], end)

    def _count_hinted(self, start: Table, turns: Line) -> None:
        """Add the moves of these turns that the coach had shown to the count of hinted moves."""
        moves = (move for turn in turns for move in turn)
        self._mark(hinted=self._current.hinted.after_playing(start, moves))

    def _moved(self) -> None:
        """Bring the lines and the marks up to date after the table has changed, and count a win."""
        game = self._game
        lines = self._current.lines.after_playing(played_line(game), game.table)
        hinted = self._current.hinted.after_moving(game)
        self._mark(lines=lines, hinted=hinted, touched=True, bests=())
        if game.won:
            self._count()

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
        self.note_the_day()

    def reopen(self, ended: PlayedGame) -> None:
        """Put an ended game back on the table, from its review. It is not counted again."""
        assisted = ended.assisted or ended.game is self._helped_in_review
        self._replace_game(ended._replace(counted=True, assisted=assisted), Fate.MAKE_WAY)

    def forget(self, stored: StoredGame) -> None:
        """Drop a stored game from the record."""
        self._change(
            aside=tuple(game for game in self.player.aside if game is not stored),
            ended=tuple(game for game in self.player.ended if game is not stored),
        )

    def take_in(self, earlier: Player) -> None:
        """Add a record that was stored, but could not be read when this one began from nothing."""
        self.player = self.player.following(earlier)
        self._set_aside(earlier.current)

    def _replace_game(self, new: PlayedGame, present: Fate) -> None:
        """Put a game on the table, and count, set aside or drop the present one by its fate."""
        old = self._current
        if old.touched and (present is Fate.GIVE_UP or old.game.won):
            self._count()
            self._keep_for_review()
        if present is Fate.SET_ASIDE or (present is Fate.MAKE_WAY and old.in_progress):
            self._set_aside(old)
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
        if played.counted:
            return
        day, its_date = self._day_that_has_come(), day_of(game.number)
        self._mark(counted=True, daily=day is not None)
        if its_date and self.player.days.is_won_with(its_date, game.suits):
            return
        before = self.player.tallies[game.suits]
        tally = before.with_win(played) if game.won else before.with_loss()
        self._change(tallies={**self.player.tallies, game.suits: tally})
        self._mark(bests=tally.bests_since(before))
        self._add_to_history()
        if day and game.won:
            self._change(days=self.player.days.with_wins(game.suits, day))

    def _add_to_history(self) -> None:
        """Put the game on the table first in the history, and store its moves for a review."""
        player, played, game = self.player, self._current, self._game
        result = Outcome.LOST
        if game.won:
            result = Outcome.ASSISTED if played.assisted else Outcome.WON
        past = PastGame(
            game.suits,
            game.number,
            result,
            winnable=played.proven or game.won,
            serial=self._next_serial(),
            day=self._today(),
            seconds=int(game.seconds),
            moves=len(game.moves),
            score=game.score(player.options.scoring),
            scoring=player.options.scoring,
            rules=game.rules,
            hinted=played.hinted.moves,
        )
        history, tallies = (past, *player.history), dict(player.tallies)
        for old in history[GAMES_KEPT:]:
            times = tallies[old.suits].earlier_times.with_games([old])
            tallies[old.suits] = tallies[old.suits]._replace(earlier_times=times)
        self._change(history=history[:GAMES_KEPT], tallies=tallies)
        self._store_as_ended(past.serial)

    def _keep_for_review(self) -> None:
        """Keep the game on the table as the last game, unless counting it has just done so."""
        last = self.player.last_ended
        if not (last and last.fingerprint == fingerprint(pack(self._current))):
            self._store_as_ended(self._next_serial())

    def _next_serial(self) -> int:
        serials = [game.serial for game in self.player.ended]
        return max(serials + [game.serial for game in self.player.history], default=0) + 1

    def _store_as_ended(self, serial: int) -> None:
        """Store the game on the table as the last one that has ended."""
        self._change(
            ended=(StoredGame.of(pack(self._current), serial, ended=True), *self.player.ended)
        )
        self._drop_old_moves()

    def _drop_old_moves(self) -> None:
        """Drop the ended games that no menu leads to and no review waits for, and their reviews."""
        player = self.player
        due = (game for game in player.history if game.skills is None)
        wanted = {game.serial for game in (*player.history[:RECENT_GAMES], *player.recent, *due)}
        wanted |= {game.serial for game in player.ended[:1]}
        ended = tuple(game for game in player.ended if game.serial in wanted)
        kept = {game.fingerprint for game in ended}
        reviews = tuple(
            each for each in player.reviews if each.fingerprint in kept or not each.whole
        )
        self._change(ended=ended, reviews=reviews[:REVIEWS_KEPT])

    def reviewed(
        self, game: StoredGame, accuracy: int | None, skills: SkillCounts, whole: str
    ) -> None:
        """Keep the review of an ended game. Only its first one goes into the history."""

        def filled_in(past: PastGame) -> PastGame:
            if past.serial != game.serial or past.skills is not None:
                return past
            # An accuracy from an older save stays as the player has seen it.
            first = accuracy if past.accuracy is None else past.accuracy
            return past._replace(accuracy=first, skills=skills)

        player = self.player
        others = tuple(each for each in player.reviews if each.fingerprint != game.fingerprint)
        new = (PastReview(game.fingerprint, accuracy, whole),) if whole else ()
        self._change(history=tuple(map(filled_in, player.history)), reviews=new + others)
        self._drop_old_moves()

    def clear_bests(self) -> None:
        tallies = {suits: tally.without_bests() for suits, tally in self.player.tallies.items()}
        self._change(tallies=tallies)
        self._mark(bests=())

    def reset_statistics(self) -> None:
        self._change(tallies=NO_TALLIES, history=(), ended=(), days=Days(), reviews=())

    # Training

    def trying_puzzle(self, first_try: FirstTry) -> None:
        self._change(first_try=first_try)

    def tried_puzzle(self, number: int, rating: int, kind: str, *, solved: bool) -> None:
        training = self.player.training.after_puzzle(number, rating, kind, solved=solved)
        self._change(training=training, first_try=FirstTry())

    def tried_mistake(self, mistake: OwnMistake, *, solved: bool) -> None:
        self._change(training=self.player.training.after_mistake(mistake, solved=solved))

    def found_mistakes(self, mistakes: Iterable[OwnMistake]) -> None:
        self._change(training=self.player.training.with_mistakes(mistakes))

    # Days

    def note_the_day(self) -> None:
        """Mark the game on the table as a day's deal, if it is one, however it was opened."""
        if self._day_that_has_come():
            self._mark(daily=True)

    def _day_that_has_come(self) -> date | None:
        """Return the day that the game on the table can win. Only one that still counts has any."""
        day = day_of(self._game.number)
        if day is None or day < self.player.days.first or self._current.counted:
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
        """Note whether the next fresh number has proved a winnable deal of this kind."""
        self._change(deals=self.player.deals.tried(kind, fits=fits))

    def proved(self, suits: int, number: int, rules: str) -> None:
        """Mark the game on the table as proven winnable, if it is this deal."""
        if (suits, number, rules) == (self._game.suits, self._game.number, self._game.rules):
            self._mark(proven=True)

    def _change(self, **fields: Any) -> None:
        self.player = self.player._replace(**fields)

    def _mark(self, **fields: Any) -> None:
        """Change fields of the game on the table."""
        self._change(current=self._current._replace(**fields))
