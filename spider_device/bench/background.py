"""What a press and a hint take while the worker reviews a game, with everything on one core."""

import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from spider_device.app.app import App
from spider_device.app.host import Host
from spider_device.app.quiet import QuietReview
from spider_device.bench import players
from spider_device.bench.report import Plan, Report, progress
from spider_device.bench.rig import playing, show
from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.coach.jobs import Advise
from spider_device.coach.sight import look_at
from spider_device.engine import Game
from spider_device.player.changes import Fate, ResetStatistics, SetOption

_HEAD = ("Suits", "Review", "Press", "With a review", "Hint", "With a review", "Worker's peak")
_BOARD = "gamepi20"
_BETWEEN_PRESSES = 0.05
_PRESSES_ALONE = 10
# Hints are asked for so many moves into a game.
_MOVES_IN = 20


class _Times(NamedTuple):
    """The seconds of each press, and of each hint."""

    presses: list[float]
    hints: list[float]


def measure(plan: Plan) -> Report:
    with _one_core():
        rows = [_suits_row(suits, plan) for suits in plan.suits]
    title = f"The median press and the mean hint, on one core, over {len(plan.deals)} games"
    return Report(title, _HEAD, rows)


def _suits_row(suits: int, plan: Plan) -> list[str]:
    """Time each game's hint twice: alone, and at some point of a review. The points are spread."""
    games = [players.casual(Game.numbered(suits, number, plan.rules)) for number in plan.deals]
    bell, alone, busy = threading.Event(), _Times([], []), _Times([], [])
    with (
        playing(load_board(_BOARD), Game.numbered(suits, 1), host=Host(wake=bell.set)) as app,
        closing(app.searches),
    ):
        app.carry_out([SetOption("winnable", False)])
        player = _Player(app, bell)
        # The first hint starts the worker.
        player.time_hint(games[0])
        seconds, peak = player.time_review(players.greedy(Game(games[0].start, suits)))
        for at, game in enumerate(progress(f"background, {suits}", games)):
            alone.presses.extend(player.time_press() for _ in range(_PRESSES_ALONE))
            alone.hints.append(player.time_hint(game))
            player.give_up(game)
            ask_at = time.monotonic() + seconds * (at + 0.5) / len(games)
            while player.has_a_review_running and time.monotonic() < ask_at:
                busy.presses.append(player.time_press())
            if player.has_a_review_running:
                busy.hints.append(player.time_hint(game))
            else:
                # This review was over too soon, so the game gives no pair of hints.
                alone.hints.pop()
    pairs = len(busy.hints)
    usual_press, usual_hint = median(alone.presses), sum(alone.hints) / max(pairs, 1)
    return [
        str(suits),
        f"{seconds:.1f} s",
        f"{1000 * usual_press:.1f} ms",
        f"{median(busy.presses) / usual_press:.2f} times" if busy.presses else "-",
        f"{1000 * usual_hint:.0f} ms",
        f"{sum(busy.hints) / sum(alone.hints):.2f} times ({pairs} pairs)" if pairs else "-",
        f"{peak / 1e6:.0f} MB",
    ]


class _Player:
    """Plays the app in real time, and times what it does. `bell` rings at the worker's replies."""

    def __init__(self, app: App, bell: threading.Event) -> None:
        self._app, self._bell = app, bell

    @property
    def has_a_review_running(self) -> bool:
        running = self._app.searches.running
        return bool(running and isinstance(running.job, QuietReview))

    def give_up(self, game: Game) -> None:
        """Play this game's deal as it was played, and give it up, so that its review begins."""
        keeper = self._app.keeper
        keeper.begin(Game(game.start, game.suits), Fate.GIVE_UP)
        for turn in game.history.turns:
            keeper.make_turn(turn)
        keeper.begin(Game(game.start, game.suits), Fate.GIVE_UP)
        show(self._app)

    def time_press(self) -> float:
        time.sleep(_BETWEEN_PRESSES)
        began = time.perf_counter()
        show(self._app, Press("right"))
        return time.perf_counter() - began

    def time_hint(self, game: Game) -> float:
        """Time a hint early in this game, from question to answer. Then drop any due review."""
        searches, tables = self._app.searches, game.tables
        job = Advise(look_at(tables[min(_MOVES_IN, len(tables) - 1)]))
        began = time.perf_counter()
        searches.ask(job, self._app.idle.now)
        while searches.next_event(self._app.idle.now) is None:
            self._bell.wait()
            self._bell.clear()
        seconds = time.perf_counter() - began
        self._app.carry_out([ResetStatistics()])
        return seconds

    def time_review(self, game: Game) -> tuple[float, int]:
        """Return the seconds of this game's review, and the most bytes that the worker has held."""
        self.give_up(game)
        began, peak = time.perf_counter(), 0
        while self.has_a_review_running:
            time.sleep(_BETWEEN_PRESSES)
            peak = max(peak, self._workers_peak())
            show(self._app)
        return time.perf_counter() - began, peak

    def _workers_peak(self) -> int:
        process = getattr(self._app.searches.searcher, "process", None)
        status = Path(f"/proc/{process.pid}/status").read_text() if process else ""
        found = re.search(r"VmHWM:\s*(\d+) kB", status)
        return int(found[1]) * 1024 if found else 0


@contextmanager
def _one_core() -> Iterator[None]:
    """Keep this thread, and the threads and processes that it starts, on one core for a while."""
    assert sys.platform == "linux"
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
