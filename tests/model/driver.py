"""The real app with a player's hands on it. No other file here knows how the app is built."""

import io
import json
from contextlib import redirect_stdout
from datetime import datetime, time
from functools import lru_cache
from unittest import mock

from spider_device.app.app import App
from spider_device.app.host import Host
from spider_device.app.opening import Wish
from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.cli import arguments, reading
from spider_device.cli.scripting import state
from spider_device.coach import jobs
from spider_device.coach.plans import Hint, Reason
from spider_device.coach.replies import Answered, BrokeOff, Reported
from spider_device.coach.review import Moment, Review
from spider_device.coach.solver import Solution
from spider_device.displays.virtual import VirtualDisplay
from spider_device.engine import DEAL, Table
from spider_device.storage.store import Store
from spider_device.ui.events import Choose, Drag, Scroll, Seek, Tap, Typed
from spider_device.ui.views import Spot

_BOARD = load_board("gamepi20")
# Most of the time would go to replaying the same few games, and a table never changes.
_REMEMBERED_PLAY = lru_cache(maxsize=4096)(Table.play)


class ScriptedSearcher:
    """Holds the search that the app has asked for. The test gives the replies."""

    task = None

    def start(self, task):
        self.task = task

    def stop(self):
        self.task = None


class Driver:
    def __init__(self, folder, stack):
        """The wall clock is its own, and nothing is drawn, until the ExitStack is closed."""
        self._folder, self._app = folder, None
        self._stats_command = arguments.parse(["stats", "--json", "--state-dir", str(folder)])
        self._wall_clock = self._now = 0.0
        self._clock_has_run = False
        stack.enter_context(mock.patch("time.time", lambda: self._wall_clock))
        stack.enter_context(mock.patch("spider_device.app.drawing.Drawing.draw", _draw_nothing))
        stack.enter_context(mock.patch.object(Table, "play", _REMEMBERED_PLAY))
        stack.callback(self.close)

    # The program and its clocks.

    def start(self, suits=None, number=None):
        wish = Wish(suits=suits, number=number, language="en")
        self._store, self._searcher = Store(self._folder), ScriptedSearcher()
        self._app = App(
            _BOARD,
            VirtualDisplay(),
            self._store,
            wish,
            self._now,
            host=Host(searcher=self._searcher),
        )
        self.present()

    def quit(self):
        self._app.save_now()
        self.close()

    def close(self):
        if self._app:
            self._store.close()
            self._app = None

    def present(self):
        """Ends a round of the loop, and waits for its save."""
        self._app.present()
        # The game's clock alone is not worth a write, so a kill could lose some of it.
        if self._clock_has_run:
            self._app.save_now()
            self._clock_has_run = False
        self._store.flush()
        assert self.screen != "error"

    def set_date(self, day):
        self._wall_clock = datetime.combine(day, time(12)).timestamp()

    def wait(self, seconds):
        """A press that changes nothing, and then so long with none."""
        self.press("right")
        self._now += seconds
        self._app.advance(self._now)
        self._clock_has_run = True

    # What can be seen.

    @property
    def screen(self):
        return self._app.session.screen.name

    @property
    def view(self):
        return self._app.session.screen.view()

    @property
    def rows(self):
        return self._app.session.screen.row_keys

    @property
    def game(self):
        return self._app.session.game

    @property
    def state(self):
        return state(self._app)

    def stats(self):
        with redirect_stdout(io.StringIO()) as output:
            reading.stats(self._stats_command)
        return json.loads(output.getvalue())

    # The player's hands.

    def press(self, button):
        self._handle(Press(button))

    def choose(self, *keys):
        for key in keys:
            assert key in self.rows, f"{key} is not among {self.rows}"
            self._handle(Choose(key))

    def choose_value(self, key, value):
        """Changes a setting until its row shows this."""
        for _ in range(4):
            if any((row.key, row.value) == (key, value) for row in self.view.rows):
                return
            self.choose(key)
        raise AssertionError(f"{key} can't be set to {value}")

    def menu(self, *keys):
        """Opens the menu from the table, and spends a second there, which must not count."""
        self.press("menu")
        self._now += 1
        self._app.advance(self._now)
        self.choose(*keys)

    def to_table(self):
        """From any screen. The win's screen stands in for a table that is won."""
        if self.screen not in ("table", "win", "stuck"):
            self.press("menu")
        if self.screen == "stuck":
            self.choose("look")
        assert self.screen in ("table", "win")

    def move(self, move):
        if move == DEAL:
            self.press("deal")
        else:
            source, target, count = move
            card = Spot(source, len(self.game.table.columns[source]) - count)
            self._handle(Drag(card, Spot(target)))

    def type_number(self, number):
        for digit in str(number):
            self._handle(Typed(digit))
        self.press("select")

    def seek(self, lane, turn):
        self._handle(Seek(self.view.bar.points.index((lane, turn))))

    def month_back(self):
        self._handle(Scroll(-1))

    def _handle(self, event):
        self._app.handle(event)
        assert self.screen != "error", f"{event} has led to the error screen"

    # The coach's replies. Each is on the screen, and saved, when the call returns.

    @property
    def is_solving(self):
        return self._is_running(jobs.Solve)

    @property
    def is_rewinding(self):
        return self._is_running(jobs.Rewind)

    def get_hint(self, move):
        """Asks for a hint, which is this move, and puts its cards back."""
        self.press("hint")
        self._reply(jobs.Advise, Answered(jobs.Advice([Hint((move,), Reason.PREPARES)], False)))
        self._handle(Tap(None))

    def answer_solve(self, moves):
        """With these moves to a win, or with None, that it doesn't know."""
        solution = Solution("won", moves) if moves else Solution("unknown")
        self._reply(jobs.Solve, Answered(solution))

    def answer_rewind(self, turns, moves, *, final):
        """That these moves win after so many turns: as its answer, or as progress."""
        found = jobs.Winnable(turns, Solution("won", moves))
        self._reply(jobs.Rewind, Answered(found) if final else Reported(found))

    def answer_review(self, length, turns):
        """Give the review one moment to try again from: bad luck, after so many turns.

        Return those turns. A review that was kept asks for no answer, and has its old moment.
        """
        if self._is_running(jobs.ReviewGame):
            luck = (Moment(turns + 1, before=0.5, after=0.25),) if length else ()
            self._reply(jobs.ReviewGame, Answered(Review((0.5,) * (length + 1), bad_luck=luck)))
        found = self._app.session.screen.found
        assert len(found.chances) == length + 1, "the review is of another line"
        return found.bad_luck[0].turn - 1 if length else 0

    def break_off(self):
        self._reply(jobs.Rewind, BrokeOff())

    def _is_running(self, kind):
        self.present()
        task = self._searcher.task
        return task is not None and isinstance(task.job, kind)

    def _reply(self, kind, reply):
        assert self._is_running(kind), f"the app has not asked for {kind.__name__}"
        self._searcher.task.replies.append(reply)
        self.present()


def _draw_nothing(*_args, **_options):
    pass
