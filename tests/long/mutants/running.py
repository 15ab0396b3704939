"""Tries one mutant against its tests, until one of them fails."""

import itertools
import os
import signal
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import pytest

from tests.long.mutants.forks import Ending, in_a_fork, run_pytest

# Most mutants fall to the first few tests, so those run before the other files are collected.
_FIRST_TESTS, _FIRST_SECONDS = 6, 1.5
# Time for the imports, or for filling the caches that an earlier test had filled when traced.
_SPARE_SECONDS = 8


class Result(NamedTuple):
    """What became of a mutant."""

    ending: Ending
    # The test that caught it. None if it survived, or broke an import.
    test: str | None
    # How many tests there was no time for.
    untried: int = 0


class Trials:
    """Tries mutants in a copy of the project, with so many seconds of tests for each."""

    def __init__(self, copy, seconds, allowed):
        self._copy, self._seconds, self._allowed = copy, seconds, allowed
        # Whether a test passes with no mutant, for each one that has failed with one.
        self._sound = {}
        # Bytecode is told apart by its source's size and second, so each mutant gets its own.
        self._stamps = itertools.count(1_000_000_000)

    @property
    def unsound(self):
        """The tests that fail with no mutant too, and so catch nothing."""
        return [test for test, passed in self._sound.items() if not passed]

    def result_of(self, mutant, tests):
        """Run these tests in order with the mutant in place, and return the `Result`."""
        while True:
            tests = [test for test in tests if self._sound.get(test, True)]
            chosen = self._within(tests, self._allowed)
            with self._in_place(mutant):
                first = self._within(chosen[:_FIRST_TESTS], _FIRST_SECONDS)
                ending, test = self._run(first)
                if ending is Ending.PASSED:
                    ending, test = self._run(chosen[len(first) :])
            if ending is Ending.PASSED:
                return Result(ending, None, len(tests) - len(chosen))
            if test is None or self._is_sound(test):
                return Result(ending, test)

    def _within(self, tests, allowed):
        """Return as many of the first tests as begin within these seconds."""
        starts = itertools.accumulate((self._seconds[test] for test in tests), initial=0)
        return [test for test, start in zip(tests, starts, strict=False) if start < allowed]

    def _is_sound(self, test):
        if test not in self._sound:
            self._sound[test] = self._run([test])[0] is Ending.PASSED
        return self._sound[test]

    @contextmanager
    def _in_place(self, mutant):
        file = self._copy / mutant.path
        original = file.rename(file.with_suffix(".original"))
        file.write_text(mutant.source(), "utf-8")
        os.utime(file, (stamp := next(self._stamps), stamp))
        try:
            yield
        finally:
            original.replace(file)

    def _run(self, tests):
        """Return how these tests ended, and the last one that began."""
        if not tests:
            return Ending.PASSED, None
        last = self._copy.parent / "last-test"
        last.write_text("")
        ending = in_a_fork(self._copy, partial(_try, tests, self._seconds, last))
        return ending, last.read_text("utf-8") or None


class _Trying:
    """A pytest plugin that runs these tests in this order, and exits at the first failure."""

    def __init__(self, tests, seconds, last):
        self.tests, self.seconds, self.last = tests, seconds, last

    def pytest_collection_modifyitems(self, items):
        by_name = {item.nodeid: item for item in items}
        wanted = [by_name[test] for test in self.tests if test in by_name]
        # A mutant may have renamed a test, by changing one of its parameters.
        gone = {test.partition("[")[0] for test in self.tests if test not in by_name}
        items[:] = wanted + [item for item in items if item.nodeid.partition("[")[0] in gone]

    def pytest_runtest_logstart(self, nodeid):
        self.last.write_text(nodeid, "utf-8")
        _die_if_slower_than(self.seconds.get(nodeid, 0))

    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)

    def pytest_collectreport(self, report):
        if report.failed:
            os._exit(1)


def _try(tests, seconds, last):
    _die_if_slower_than(_SPARE_SECONDS)
    files = dict.fromkeys(test.partition("::")[0] for test in tests)
    # A failure ends the process. Whatever else pytest dislikes, such as no tests, is no catch.
    run_pytest(list(files), _Trying(tests, seconds, last))
    return True


def _die_if_slower_than(usual_seconds):
    """Set the timers that end a hung test: a short one for a loop, and a long one for a wait."""
    signal.setitimer(signal.ITIMER_PROF, _SPARE_SECONDS + 3 * usual_seconds)
    signal.setitimer(signal.ITIMER_REAL, 40 + 30 * usual_seconds)
