"""Which search runs, if any: the player's question first, then what can be prepared."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from spider_device.coach.findings import all_in_sight
from spider_device.coach.jobs import Answer, Answered, BrokeOff, Job, Prove, Reported, Solve
from spider_device.coach.solver import Solution
from spider_device.coach.worker import Searcher, Task, Worker
from spider_device.engine import Table
from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.days import number_of
from spider_device.player.dealing import Kind
from spider_device.player.keeper import Keeper
from spider_device.player.options import Level
from spider_device.ui.events import Event, Shown, Waited
from spider_device.ui.session import Session

_DEALS_AHEAD = 3
_MOST_FAILURES = 3
# Seconds until the screen says that it is searching, and between its later steps.
_FIRST_TICK, _TICK, _TICK_ON_EINK = 0.5, 0.5, 6.0


class Pace(NamedTuple):
    """Seconds for each kind of search. 0 leaves it out."""

    question: float
    finish: float
    deal: float
    daily: float


# Deals get so long that hard ones are not weeded out, even on a Pi.
REAL_TIME, SCRIPTED = Pace(60, 30, 600, 120), Pace(10, 0.5, 0, 3)


class Searches:
    def __init__(self, session: Session, keeper: Keeper) -> None:
        self._session, self._keeper, self._pace = session, keeper, SCRIPTED
        self.searcher = Searcher()
        self.running: Task | None = None
        self._question: Task | None = None
        self._asked_at = self._next_tick = 0.0
        self._failures = 0
        self._examined: Table | None = None

    def use_a_worker(self, wake: Callable[[], None]) -> None:
        self.searcher, self._pace = Worker(wake), REAL_TIME

    def ask(self, job: Job[Answer], now: float) -> None:
        if not (self._question and self._question.job == job):
            self._question = Task(job, self._pace.question, deque())
            self._asked_at, self._next_tick = now, now + _FIRST_TICK

    def stop_question(self) -> None:
        self._question = None

    def deadline(self) -> float | None:
        return self._next_tick if self._question else None

    def next_event(self, now: float) -> Event | None:
        """Starts whatever should be running, and gives what the screen in front is to be told."""
        while task := self._run(self._question or self._preparation()):
            if not task.replies:
                break
            reply = task.replies.popleft()
            asked = task is self._question
            if not isinstance(reply, Reported):
                self._failures = self._failures + 1 if isinstance(reply, BrokeOff) else 0
                self.running = self._question = None
            if asked:
                return reply
            if isinstance(reply, Answered) and self._prepared(task.job, reply.answer):
                return Shown()
        if self._question and now >= self._next_tick:
            self._next_tick = now + (_TICK_ON_EINK if self._session.device.eink else _TICK)
            return Waited((now - self._asked_at) / self._question.seconds)
        return None

    def _run(self, task: Task | None) -> Task | None:
        if task is not self.running:
            self.searcher.stop()
            self.running = task
            if task:
                self.searcher.start(task)
        return task

    def _preparation(self) -> Task | None:
        session, table = self._session, self._session.game.table
        job: Job[Answer]
        if self._failures >= _MOST_FAILURES:
            return None
        if all_in_sight(table) and table not in session.findings.line and table != self._examined:
            job, seconds = Solve(table), self._pace.finish
        elif daily := self._daily_to_prove():
            job, seconds = daily, self._pace.daily
        elif self._pace.deal and (deal := self._deal_to_prove()):
            job, seconds = deal, self._pace.deal
        else:
            return None
        return (
            self.running
            if self.running and self.running.job == job
            else Task(job, seconds, deque())
        )

    def _daily_to_prove(self) -> Prove | None:
        """The one being played, and with a worker, today's while the menu offers it."""
        session, played = self._session, self._session.player.current
        game, suits = played.game, session.screen.offers_today
        deals = []
        if played.daily and not played.proven and game.number:
            deals.append((game.suits, game.number))
        if suits and self._pace.deal and (today := session.today):
            deals.append((suits, number_of(today)))
        return next((Prove(*deal) for deal in deals if deal not in session.findings.daily), None)

    def _deal_to_prove(self) -> Prove | None:
        """A number is kept until it has had its whole time, or the easy ones would be favoured."""
        player, first = self._session.player, self._session.game.suits
        level, deals = player.options.level, player.deals
        if level == "any" and not player.options.winnable:
            return None
        # Grading takes far more of the battery than proving.
        for suits in (first, *SUIT_COUNTS * (level == "any")):
            if len(deals.ready.get(Kind(suits, level), ())) < _DEALS_AHEAD:
                return Prove(suits, deals.fresh, level)
        return None

    def _prepared(self, job: Job[Answer], solution: Answer) -> bool:
        """Whether a screen may show it."""
        assert isinstance(solution, Solution)
        session, won = self._session, solution.result == "won"
        if isinstance(job, Solve):
            self._examined = job.table
            if won:
                session.findings.remember_win(job.table, solution.moves)
            return True
        assert isinstance(job, Prove)
        if job.number == session.player.deals.fresh:
            self._keeper.tried_fresh_deal(Kind(job.suits, Level(job.level)), fits=won)
            return False
        session.findings.daily[job.suits, job.number] = won
        if won:
            self._keeper.proved(job.suits, job.number)
        return won
