"""Which search runs, if any: the player's question first, then what can be prepared."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from spider_device.coach.jobs import Job, Prove, Solve
from spider_device.coach.worker import Search, Worker
from spider_device.engine.deals import SUIT_COUNTS
from spider_device.ui import advice
from spider_device.ui.session import Question, Session

_DEALS_AHEAD = 2
_MOST_FAILURES = 3


class Pace(NamedTuple):
    """Seconds for each kind of search. 0 leaves it out."""

    question: float
    finish: float
    deal: float


# Deals get so long that hard ones are not weeded out, even on a Pi.
REAL_TIME, SCRIPTED = Pace(60, 30, 600), Pace(10, 0.5, 0)


class Coaching:
    def __init__(self, session: Session, eink: bool) -> None:
        self._session = session
        self._start: Callable[[Job, float], Search] = Search
        self._pace = SCRIPTED
        self._tick = 6.0 if eink else 0.5
        self._question: Question | None = None
        self.search: Search | None = None
        self._began = 0.0
        self._failures = 0
        self._examined: object = None

    def use_workers(self, wake: Callable[[], None]) -> None:
        self._start, self._pace = partial(Worker, wake=wake), REAL_TIME

    def update(self, now: float) -> bool:
        """True if the screen has something new to show."""
        session, changed = self._session, False
        while True:
            wanted, seconds = self._wanted()
            if wanted is not self._question:
                # Whatever the old search would have said is stale.
                self.close()
                if wanted:
                    self._question, self._began = wanted, now
                    self.search = self._start(wanted.job, seconds)
            if not (wanted and self.search and self.search.done):
                break
            failed, answer = self.search.failed, self.search.answer
            self.close()
            self._failures = self._failures + 1 if failed else 0
            before = session.line
            if asked := wanted is session.question:
                session.question = None
            wanted.answered(None if failed else answer)
            session.screen.review()
            changed |= asked or before is not session.line
        waited = (now - self._began) // self._tick * self._tick if session.question else 0
        changed |= bool(waited) and waited / self._pace.question != session.progress
        session.progress = waited / self._pace.question
        return changed

    def deadline(self, now: float) -> float | None:
        if not self._session.question:
            return None
        return now + self._tick - (now - self._began) % self._tick

    def close(self) -> None:
        if self.search:
            self.search.cancel()
        self.search = self._question = None

    def _wanted(self) -> tuple[Question | None, float]:
        session, running = self._session, self._question
        if session.question:
            return session.question, self._pace.question
        if self._failures >= _MOST_FAILURES:
            return None, 0
        table = session.game.table
        if advice.all_in_sight(table) and table not in session.line and table != self._examined:
            job = Solve(table)
            if not (running and running.job == job):
                running = Question(job, partial(self._finish_examined, job))
            return running, self._pace.finish
        if self._pace.deal and session.player.options.winnable:
            if running and isinstance(running.job, Prove):
                return running, self._pace.deal
            for suits in (session.game.suits, *SUIT_COUNTS):
                if len(session.player.proven[suits]) < _DEALS_AHEAD:
                    deal = Prove(suits, session.device.random_number())
                    return Question(deal, partial(self._deal_examined, deal)), self._pace.deal
        return None, 0

    def _finish_examined(self, job: Solve, solution: Any) -> None:
        self._examined = job.table
        if solution and solution.result == "won":
            advice.remember_line(self._session, solution.moves)

    def _deal_examined(self, job: Prove, proven: Any) -> None:
        if proven:
            self._session.player.proven[job.suits].append(job.number)
