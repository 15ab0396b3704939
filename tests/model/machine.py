"""The steps that Hypothesis chooses from. Each does one thing, in the app and in the model."""

from datetime import date, timedelta

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from tests.model.harness import Harness, step
from tests.model.model import Model
from tests.model.played import Deal, Played, begins_with
from tests.model.wins import WINS, way_to_win

# A Pi with no clock begins in 1970, which the game doesn't believe.
NO_DATE = date(1970, 1, 2)
_NEW_YEAR = [date(2027, 1, 2), date(2027, 1, 1), date(2027, 1, 3), date(2026, 12, 31)]
DATES = st.sampled_from([*_NEW_YEAR, date(2031, 1, 1), NO_DATE])
DEALS = st.sampled_from(list(WINS))
SECONDS = st.sampled_from([40, 7, 0, 200])
# A point of a line, in turns back from its end. The last is further than any line is long.
BACK = st.sampled_from([0, 1, 2, 6, 40, 999])
# One of a list, counted round and round.
INDEX = st.integers(0, 11)
PEEK = st.none() | BACK


def when(condition):
    """A step is only taken while this is true of the model."""
    return precondition(lambda machine: condition(machine.model))


def has_a_known_win(game):
    return game.deal in WINS and game.rules == "house"


def can_be_won(model):
    return has_a_known_win(model.current) and not model.current.table.won


class Machine(Harness):
    @initialize(deal=DEALS, day=DATES)
    def first_start(self, deal, day):
        self.model = Model(Played(deal), today=None)
        self._set_date(day)
        self.driver.start(*deal)
        self.model.note_day()
        self.look()

    @rule(day=DATES)
    def clock_jumps(self, day):
        self._set_date(day)
        self.look_if_due()
        self.counts["step: clock_jumps"] += 1

    @when(lambda model: model.current.deal.day and model.today != model.current.deal.day)
    @rule(early=st.booleans())
    def clock_goes_to_the_deals_day(self, early):
        """Or to the day before it."""
        self.clock_jumps(self.model.current.deal.day - timedelta(days=early))

    @step(deal=st.none() | DEALS)
    def quit_and_start(self, deal):
        """With a deal, as by --suits and --number."""
        self.driver.quit()
        if deal:
            self.driver.start(*deal)
            self.model.set_aside_for_deal(deal)
        else:
            self.driver.start()
            self.model.note_day()

    # Playing.

    @when(lambda model: model.current.table.legal_moves())
    @step(index=INDEX, seconds=SECONDS)
    def any_move(self, index, seconds):
        self._play_any_move(index, seconds)

    @when(can_be_won)
    @step(short_by=st.sampled_from([1, 2, 8, 60, 100]), seconds=SECONDS)
    def play_towards_win(self, short_by, seconds):
        self._play(self._back_to_the_known_win()[:-short_by], seconds)

    @when(can_be_won)
    @step(seconds=SECONDS)
    def win(self, seconds):
        self._play(self._back_to_the_known_win(), seconds)

    @when(lambda model: model.current.moved)
    @step(seconds=SECONDS)
    def wait(self, seconds):
        self._wait(seconds)

    @when(lambda model: model.current.table.legal_moves())
    @step(index=INDEX)
    def see_a_hint(self, index):
        """Its move may be made later, in any way, or never."""
        moves = self.model.current.table.legal_moves()
        self._see_hint(moves[index % len(moves)])

    @when(can_be_won)
    @step(count=st.sampled_from([1, 4, 10, 11]))
    def follow_hints(self, count):
        for move in self._back_to_the_known_win()[:count]:
            self._see_hint(move)
            self._make_moves([move])
            self.note_save()

    # The ways back.

    @when(lambda model: model.current.played)
    @step(turns=st.integers(1, 3))
    def undo(self, turns):
        self._undo_to(max(self.model.current.played - turns, 0))

    @when(lambda model: model.current.played > 1)
    @step(back=BACK, index=INDEX)
    def try_another_line(self, back, index):
        self._undo_to(max(self.model.current.played - 2 - back, 0))
        self._play_any_move(index, seconds=7)

    @when(lambda model: model.current.played < len(model.current.line))
    @step()
    def redo(self):
        self.driver.menu("redo")
        self.model.move(self.model.current.go_to(self.model.current.played + 1))

    @when(lambda model: model.current.played)
    @step()
    def undo_and_redo(self):
        """Of a win too, which then is won a second time."""
        self._undo_to(self.model.current.played - 1)
        self.driver.to_table()
        self.driver.menu("redo")
        self.model.move(self.model.current.go_to(self.model.current.played + 1))

    @when(lambda model: model.current.line)
    @step()
    def restart(self):
        self.driver.menu("new", "restart")
        if self.model.current.in_progress:
            self.driver.choose("yes")
        self.model.move(self.model.current.restart())

    @when(lambda model: model.current.line)
    @step(back=BACK)
    def timeline(self, back):
        game = self.model.current
        turns = max(len(game.line) - back, 0)
        self._play_on_from_timeline(0, turns)
        if turns != game.played:
            self.model.move(game.go_to(turns))

    @when(lambda model: model.current.other_line)
    @step(back=BACK)
    def timeline_to_other_line(self, back):
        """The second lane begins where the two lines part."""
        game, other = self.model.current, self.model.current.other_line
        turns = max(len(other) - back, 0)
        while begins_with(game.line, other[:turns]):
            turns += 1
        self._play_on_from_timeline(1, turns)
        self.model.move(game.go_to_other_line(turns))

    @when(lambda model: model.current.other_line)
    @step()
    def other_line(self):
        game = self.model.current
        self.driver.menu("more", "other_line")
        self.model.move(game.go_to_other_line(len(game.other_line)))

    # Other games.

    @step(deal=DEALS, keep=st.booleans())
    def deal_by_number(self, deal, keep):
        self._type_deal(deal)
        self._leave_game(keep, deal)

    @step(suits=st.sampled_from([1, 2, 4]), keep=st.booleans())
    def deal_at_random(self, suits, keep):
        self._new_game_menu(suits)
        self.driver.choose("random")
        self._leave_game(keep)

    @when(lambda model: model.recent)
    @step(index=INDEX, keep=st.booleans())
    def deal_again(self, index, keep):
        game = self._open_recent(index)
        self.driver.choose("again")
        self._leave_game(keep, game.deal, game.rules)

    @when(lambda model: model.today)
    @step(suits=st.sampled_from([1, 1, 2]), days_ago=st.integers(0, 2))
    def open_day(self, suits, days_ago):
        self._open_day(suits, days_ago)

    @when(lambda model: model.today and Deal.of_day(1, model.today) in WINS)
    @step()
    def win_today(self):
        self._open_day(suits=1, days_ago=0)
        self.driver.to_table()
        if can_be_won(self.model):
            self._play(self._back_to_the_known_win(), seconds=40)

    @when(lambda model: model.aside)
    @step(index=INDEX)
    def take_up(self, index):
        index %= len(self.model.aside)
        self.driver.menu("new", "aside")
        self.driver.choose(self.driver.rows[index])
        self.model.take_up(index)

    # The solver.

    @when(can_be_won)
    @step(question=st.sampled_from(["ask", "show"]), cancel=st.booleans())
    def ask_solver(self, question, cancel):
        """An answer that it has found before is shown at once, and so can't be cancelled."""
        game = self.model.current
        self._solver_menu(question)
        if self.driver.screen == "thinking":
            assert self.driver.is_solving
            if cancel:
                self.driver.press("back")
                self.counts["searches cancelled with nothing shown"] += 1
                return
            self.driver.answer_solve(self._win_from_here())
        self.model.current = game.see_solver(game.played)

    @when(can_be_won)
    @step(back=BACK, progress=st.booleans(), end=st.sampled_from(["cancel", "answer", "break off"]))
    def back_to_winnable(self, back, progress, end):
        game = self.model.current
        turns, moves = _winnable(game, game.played - back)
        self._solver_menu("rewind")
        assert self.driver.is_rewinding
        if progress:
            self.driver.answer_rewind(turns, moves, final=False)
        # The app may hold progress back, where it has promised no assistance.
        is_shown = bool(self.driver.view.note)
        assert is_shown == progress or game.all_in_sight(game.played)
        if is_shown:
            self.model.current = game.see_solver(turns)
            self.note_save()
        if end == "answer":
            self.driver.answer_rewind(turns, moves, final=True)
            self.model.move(game.see_solver(turns).go_to(turns))
        elif end == "break off":
            self.driver.break_off()
        else:
            self.driver.press("back")
            self.counts[
                f"searches cancelled with {'progress' if is_shown else 'nothing'} shown"
            ] += 1

    @when(lambda model: can_be_won(model) and model.current.all_in_sight(model.current.played))
    @step()
    def finish(self):
        """The app looks for a finish unasked. It is one turn, and no assistance."""
        moves = self._win_from_here()
        if moves and self.driver.is_solving:
            self.driver.answer_solve(moves)
        self.driver.menu()
        if moves and "finish" in self.driver.rows:
            self.driver.choose("finish")
            self.model.move(self.model.current.finish(moves))
            self.counts["games finished by the solver"] += 1

    # Reviews.

    @when(lambda model: model.current.line)
    @step(peek=PEEK, again=PEEK)
    def review(self, peek, again):
        self.driver.menu("review")
        self.model.current, turns = self._review(self.model.current, peek, again)
        self.note_save()
        if turns is not None:
            self.driver.choose("luck", "again")
            self.model.move(self.model.current.go_to(turns))

    @when(lambda model: model.recent)
    @step(index=INDEX, peek=PEEK, again=PEEK)
    def review_recent(self, index, peek, again):
        game = self._open_recent(index)
        self.driver.choose("review")
        self._review_ended(game, peek, again)

    @when(lambda model: any(has_a_known_win(result.game) for result in model.recent))
    @step(index=INDEX, again=BACK)
    def win_a_retry(self, index, again):
        known = [at for at, result in enumerate(self.model.recent) if has_a_known_win(result.game)]
        game = self._open_recent(known[index % len(known)])
        self.driver.choose("review")
        self._review_ended(game, None, again)
        if game.line and can_be_won(self.model):
            self.note_save()
            self._play(self._back_to_the_known_win(), seconds=7)
            self.counts["retries won"] += 1

    @when(lambda model: model.current.in_progress and model.current.played)
    @step(deal=DEALS, peek=PEEK, again=PEEK)
    def give_up_and_review(self, deal, peek, again):
        self._type_deal(deal)
        self.driver.choose("review")
        game = self.model.give_up_for(deal)
        self.note_save()
        self._review_ended(game, peek, again)

    # Statistics and options.

    @when(lambda model: model.results or model.won_deals)
    @step()
    def reset(self):
        self.driver.menu("more", "statistics", "reset", "yes")
        self.model.reset()

    @when(lambda model: any(model.tally(suits)["fewest_moves"] for suits in (1, 2)))
    @step()
    def clear_bests(self):
        self.driver.menu("more", "statistics", "clear_bests", "yes")
        self.model.clear_bests()

    @when(lambda model: model.current.in_progress)
    @step()
    def change_scoring(self):
        scoring = {"timed": "standard", "standard": "classic", "classic": "timed"}[
            self.model.scoring
        ]
        self.driver.menu("more", "options")
        self.driver.choose_value("scoring", scoring.title())
        self.model.scoring = scoring

    @when(lambda model: model.rules == "classic" or model.aside)
    @step()
    def change_rules(self):
        self.driver.menu("more", "options", "rules")
        self.model.rules = "house" if self.model.rules == "classic" else "classic"

    # Parts of steps.

    def _set_date(self, day):
        self.driver.set_date(day)
        self.model.today = None if day == NO_DATE else day

    def _wait(self, seconds):
        self.driver.to_table()
        self.driver.wait(seconds)
        self.model.current = self.model.current.wait(seconds)

    def _play(self, moves, seconds):
        """The time passes after the first of the moves, when the clock is sure to run."""
        self._make_moves(moves[:1])
        self._wait(seconds)
        self._make_moves(moves[1:])

    def _play_any_move(self, index, seconds):
        moves = self.model.current.table.legal_moves()
        self._play([moves[index % len(moves)]], seconds)

    def _see_hint(self, move):
        self.driver.to_table()
        self.note_save()
        self.driver.get_hint(move)
        self.model.current = self.model.current.see_hint(move)
        self.note_save()

    def _make_moves(self, moves):
        for move in moves:
            self.driver.move(move)
        if moves:
            self.model.move(self.model.current.play(tuple((move,) for move in moves)))

    def _undo_to(self, turns):
        for _ in range(self.model.current.played - turns):
            self.driver.press("back")
        self.model.move(self.model.current.go_to(turns))

    def _back_to_the_known_win(self):
        """Undoes the turns that stray from it, and gives the moves that are left."""
        game = self.model.current
        turns, moves = _winnable(game, game.played)
        self._undo_to(turns)
        return moves

    def _win_from_here(self):
        """None if the game has strayed from the known win."""
        game = self.model.current
        turns, moves = _winnable(game, game.played)
        return moves if turns == game.played else None

    def _play_on_from_timeline(self, lane, turns):
        self.driver.menu("timeline")
        self.driver.seek(lane, turns)
        self.driver.press("select")

    def _new_game_menu(self, suits):
        self.driver.menu("new")
        self.driver.choose_value("suits", str(suits))

    def _open_day(self, suits, days_ago):
        self._new_game_menu(suits)
        self.driver.choose("calendar" if days_ago else "today")
        if days_ago:
            for button in ["left"] * days_ago + ["select"]:
                self.driver.press(button)
        self.model.open_day(Deal.of_day(suits, self.model.today - timedelta(days=days_ago)))

    def _type_deal(self, deal):
        self._new_game_menu(deal.suits)
        self.driver.choose("number")
        self.driver.type_number(deal.number)

    def _leave_game(self, keep, deal=None, rules=None):
        """Answers "Give up this game?". With no deal given, the app has picked one."""
        asks = self.model.current.in_progress
        if asks:
            self.driver.choose("aside" if keep else "yes")
        deal = deal or Deal(self.driver.game.suits, self.driver.game.number)
        if asks and keep:
            self.model.set_aside_for_deal(deal, rules)
        else:
            self.model.give_up_for(deal, rules)

    def _open_recent(self, index):
        index %= len(self.model.recent)
        self.driver.menu("more", "statistics", "recent", f"game_{index + 1}")
        return self.model.recent[index].game

    def _solver_menu(self, question):
        self.driver.menu()
        if "solver" not in self.driver.rows:
            self.driver.choose("more")
        self.driver.choose("solver", question)

    def _review(self, game, peek, again):
        """Fills in the review in front. Gives the game then, and the turn to try again from.

        With `peek`, the solver shows how long the game was winnable. Both are points of the line.
        """
        length = len(game.line)
        turns = self.driver.answer_review(length, max(length - 1 - (again or 0), 0))
        if peek is not None and has_a_known_win(game) and not game.table_after(length).won:
            if not self.driver.is_rewinding:
                self.driver.choose("winnable", "yes")
            winnable, moves = _winnable(game, length - peek)
            self.driver.answer_rewind(winnable, moves, final=False)
            game = game.see_solver(winnable)
        return game, turns if length and again is not None else None

    def _review_ended(self, game, peek, again):
        game, turns = self._review(game, peek, again)
        if turns is not None:
            self.driver.choose("luck", "again")
            self.model.make_way_for(game.go_to(turns))


def _winnable(game, turns):
    """The latest point on the known win, up to so many turns, and the moves that win from there."""
    return way_to_win(game.deal, game.line[: max(turns, 0)])
